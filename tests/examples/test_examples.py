"""Each example, played."""

import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

from thumbdrive import place_car
from thumbdrive.components import Car, Decal, Motion, Nitro, Progress, SetTouchControls, Wall

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def play(make_rig):
    return lambda name, **options: make_rig(plugins=[EXAMPLES / f"{name}.py"], **options)


def start_a_drift(rig):
    rig.hold("W")
    rig.wait(2)
    rig.hold("D", "SPACE")
    rig.wait(0.5)
    rig.release("W", "D", "SPACE")


def test_a_drift_is_banked_when_it_ends(play):
    rig = play("drift_score")
    start_a_drift(rig)
    assert rig.texts[0].startswith("Drift 0 + ")
    rig.wait(3)
    assert int(rig.texts[0].removeprefix("Drift ")) > 10


def test_a_crash_loses_the_drift(play):
    def score_with(*walls):
        rig = play("drift_score")
        start_a_drift(rig)
        for gap in walls:
            rig.world.spawn(Wall(((-99, rig.motion.y + gap), (99, rig.motion.y + gap))))
        rig.wait(3)
        return int(rig.texts[0].removeprefix("Drift "))

    assert score_with(3.2) < score_with() / 2


def test_a_can_refills_nitro_and_then_takes_a_while_to_come_back(play):
    rig = play("pickup", scene="race", rivals=0)
    nitro, can = rig.world.get(rig.car, Nitro), rig.world.single(Decal)
    tanks = []
    for _ in range(2):
        nitro.tank = 0
        place_car(rig.world, rig.car, can.x, can.y, 0)
        rig.step()
        tanks.append(round(nitro.tank, 1))
    assert tanks == [1, 0]


def test_the_lever_holds_the_throttle_until_the_controls_go_off(play):
    rig = play("custom_control")
    rig.tap("lever")
    rig.wait(0.5)
    assert rig.drive.throttle == 0.5
    rig.send(SetTouchControls(False))
    rig.step(2)
    assert rig.drive.throttle == 0


def test_only_an_armed_tap_teleports(play):
    rig = play("armed_mode")
    rig.tap(*rig.pixel(10, 5))
    assert (rig.motion.x, rig.motion.y) == (0, 0)
    rig.tap("teleport")
    rig.tap(*rig.pixel(-10, 5))
    assert (rig.motion.x, rig.motion.y) == pytest.approx((-10, 5))
    assert rig.state["mode"] == "drive"


def test_the_custom_pilot_gets_round(play):
    rig = play("custom_pilot", scene="race", rivals=1, tick_rate=30)
    progress = rig.world.get(rig.world.named(Car, "rival-1"), Progress)
    while not progress.laps and rig.world.time < 200:
        rig.wait(1)
    assert progress.laps == 1


def test_parking_in_the_bay_leads_to_the_next_level(play):
    rig = play("parking")
    bay = rig.world.single(Decal)
    place_car(rig.world, rig.car, bay.x, bay.y, 90)
    rig.step(2)
    assert any(text.startswith("Parked") for text in rig.texts)
    rig.tap("again")
    assert (rig.session.options.seed, rig.texts) == (1, [])
    assert math.isclose(rig.world.get(rig.car, Motion).y, -9)


def test_reversing_into_the_wall_is_a_scratch(play):
    rig = play("parking")
    rig.touch("brake")
    rig.wait(2)
    assert "Scratched!" in rig.texts


def test_the_plain_view_steers_its_ball_and_drops_a_mark(display):
    program = """
import arcade, plain_view
window = arcade.Window(640, 400, antialiasing=False)
window.show_view(view := plain_view.BallView())
window.dispatch_events()
def frame(event=None, *arguments):
    if event:
        window.dispatch_event(event, *arguments, arcade.MOUSE_BUTTON_LEFT, 0)
    window.dispatch_events()
    view.on_update(0.05)
    view.on_draw()
frame()
for x, y in (120, 84), (300, 300):
    frame("on_mouse_press", x, y)
    frame("on_mouse_release", x, y)
print(round(view.x), round(view.y), len(view.marks))
"""
    environment = os.environ | {"DISPLAY": display}
    environment.pop("ARCADE_HEADLESS", None)
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=EXAMPLES, env=environment, capture_output=True, text=True)
    assert done.stdout == "330 200 1\n", done.stderr
