"""The real window, driven from outside and judged by what it records."""

import json
import subprocess

import pytest

from thumbdrive.components import Screen
from thumbdrive.devices.simulator_layout import lay_out
from thumbdrive.files.devices import load_device

pytest.importorskip("xcffib", reason="these tests drive an X11 window")

PRINT_STATE = "session.listeners.append(lambda world: print(json.dumps(session.state())))"


def keys(game):
    return [(event["key"], event["pressed"]) for event in game.events("key")]


def test_keys_drive_the_car_and_the_recording_replays_to_the_same_state(play):
    game = play(setup=PRINT_STATE)
    game.xdotool("keydown w keydown Right")
    game.until(lambda: game.output[-1]["cars"]["player"]["heading"] < 80)
    game.xdotool("keyup Right keyup w key Escape key Return")
    game.wait_for("key", 8)
    game.close()
    assert keys(game)[:4] == [("W", True), ("RIGHT", True), ("RIGHT", False), ("W", False)]
    assert [name for name, pressed in keys(game)[4:] if pressed] == ["ESCAPE", "ENTER"]
    assert game.state()["cars"]["player"]["y"] > 0
    assert game.state() == game.output[-1]


def test_no_key_sticks_or_goes_dead_across_nitro_or_lost_focus(play):
    game = play()
    game.xdotool("keydown 1 keydown Shift_L keyup 1 keyup Shift_L keydown w")
    game.wait_for("key", 5)
    root = game.xdotool("search --maxdepth 0 --name ^$")
    game.xdotool(f"windowfocus {root} keyup w")
    game.wait_for("blur")
    game.focus()
    game.xdotool("key w")
    game.wait_for("key", 7)
    assert keys(game) == [
        *[("KEY_1", True), ("LSHIFT", True), ("KEY_1", False), ("LSHIFT", False)],
        *[("W", True), ("W", True), ("W", False)],
    ]


def test_the_mouse_hovers_scrolls_and_holds_a_pedal_while_another_button_clicks(play):
    game = play()
    throttle = game.state()["screens"]["window"]["controls"]["throttle"]
    at = {"x": throttle["x"], "y": throttle["y"]}
    game.xdotool(f"mousemove {at['x']:.0f} {479 - at['y']:.0f} click 4 mousedown 1 click 3")
    game.until(lambda: game.state()["screens"]["window"]["drive"]["throttle"] > 0)
    game.xdotool("mouseup 1")
    game.wait_for("up", 2)
    left, right = {"id": -1, "kind": "mouse"}, {"id": -2, "kind": "mouse", "button": "right"}
    assert game.events()[1:] == [
        {"type": "move", **left, **at},
        {"type": "scroll", "notches": 1, **at},
        {"type": "down", **left, **at},
        {"type": "down", **right, **at},
        {"type": "up", **right, **at},
        {"type": "up", **left, **at},
    ]


def test_the_cursor_is_hidden_but_free_during_an_orbit(play):
    import xcffib
    import xcffib.xfixes

    game = play()
    connection = xcffib.connect(game.display)
    xfixes = connection(xcffib.xfixes.key)
    xfixes.QueryVersion(4, 0).reply()

    def cursor_shows():
        return any(xfixes.GetCursorImage().reply().cursor_image)

    game.xdotool("mousemove 400 100 mousedown 3")
    game.wait_for("down")
    assert cursor_shows()
    game.xdotool("mousemove 460 100")
    game.until(lambda: not cursor_shows())
    game.xdotool("mousemove 900 100")
    game.until(lambda: game.events("move")[-1]["x"] == 900)
    game.xdotool("mousemove 460 100 mouseup 3")
    game.until(cursor_shows)
    connection.disconnect()


def test_it_resizes_and_goes_full_screen_and_back(play):
    game = play()
    game.xdotool(f"windowsize {game.window} 640 700")
    game.wait_for("screen", 2)
    for count in 3, 4:
        game.focus()
        game.xdotool("key F11")
        game.wait_for("screen", count)
    sizes = [(event["width"], event["height"]) for event in game.events("screen")]
    assert sizes == [(800, 480), (640, 700), (1600, 1000), (640, 700)]
    assert keys(game) == []


def test_on_a_dense_desktop_the_game_gets_every_pixel(play, need, display):
    xprop = [need("xprop", "x11-utils"), "-display", display, "-root"]
    dense = ["-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"]
    subprocess.run([*xprop, *dense], check=True)
    try:
        game = play()
    finally:
        subprocess.run([*xprop, "-remove", "RESOURCE_MANAGER"], check=True)
    game.xdotool("mousemove 301 200 click 1")
    game.wait_for("up")
    (screen,) = game.events("screen")
    assert (screen["width"], screen["height"], screen["dpi"]) == (1600, 960, 320)
    assert (game.events("up")[0]["x"], game.events("up")[0]["y"]) == (
        301,
        pytest.approx(759, abs=1),
    )


def test_the_inspector_holds_and_steps_the_game_and_leaves_no_mark(play):
    setup = """
session.frame_listeners.append(lambda world: print(session.tick, flush=True))
close = session.close
session.close = lambda: (Path("state").write_text(json.dumps(session.state())), close())
"""
    game = play(setup=setup)
    game.xdotool("keydown w key F3 key F4")

    def held_at():
        last = game.output[-8:]
        return len(last) == 8 and len(set(last)) == 1 and last[0]

    tick = game.until(held_at)
    game.xdotool("key F5 key F5")
    game.until(lambda: held_at() == tick + 2)
    game.xdotool("key F4 keyup w")
    game.wait_for("key", 2)
    game.close()
    assert [event["type"] for event in game.events()] == ["screen", "key", "key"]
    assert game.state() == json.loads((game.folder / "state").read_text())


def test_in_the_simulator_a_pinned_finger_holds_the_throttle_while_keys_tilt_it(play):
    game = play("notch", controller="tilt")
    view = lay_out(load_device("notch"), "landscape_left", Screen(width=800, height=480)).viewport
    throttle = game.state()["screens"]["window"]["controls"]["throttle"]
    x, y = view.to_window(throttle["x"], throttle["y"])
    game.xdotool(f"mousemove {x:.0f} {479 - y:.0f} keydown alt click 1 keyup alt keydown e")
    flat_out = {"steer": 1, "throttle": 1, "brake": 0, "handbrake": 0, "nitro": 0}
    game.until(lambda: game.state()["screens"]["window"]["drive"] == flat_out)
    screen = game.state()["screens"]["window"]
    assert screen["pointers"] == {"-10": "throttle"}
    assert screen["container"] == [120, 60, 2160, 1020]
    game.xdotool("keyup e key o key n key l")
    game.wait_for("screen", 4)
    sizes = [(event["width"], event["height"]) for event in game.events("screen")]
    assert sizes == [(2400, 1080), (1080, 2400), (1080, 2340), (800, 480)]
    assert game.state()["screens"]["window"]["pointers"] == {}


def test_commands_open_the_simulator_and_old_scenes_are_freed_and_quit_ends_it(play):
    setup = """
import gc, weakref
from thumbdrive.components import ChangeScene, Quit, SimulateDevice
from thumbdrive.systems.driving.physics import Physics
script = [SimulateDevice("tablet"), SimulateDevice("toaster"), *[ChangeScene()] * 4, Quit()]
spaces, frames = weakref.WeakSet(), iter(range(10**9))
def direct(world):
    spaces.add(world.single(Physics).space)
    if Path("go").exists() and next(frames) % 4 == 3 and script:
        print(json.dumps([len(spaces), gc.get_freeze_count() > 0]))
        session.post(script.pop(0))
session.frame_listeners.append(direct)
"""
    game = play(setup=setup)
    (game.folder / "go").touch()
    game.wait()
    assert [event["width"] for event in game.events("screen")] == [800, 2048]
    assert game.output == [[1, True]] * 7


def test_a_key_that_goes_down_during_one_frame_moves_the_car_in_the_next(play):
    setup = """
import subprocess, time
from thumbdrive.components import Quit
throttles = []
def press_then_watch(world):
    if Path("go").exists() and len(throttles) < 2:
        throttles.append(session.state()["screens"]["window"]["drive"]["throttle"])
        if len(throttles) == 1:
            subprocess.run(["xdotool", "keydown", "w", "getmouselocation"], capture_output=True)
            time.sleep(0.05)
        else:
            print(json.dumps(throttles))
            session.post(Quit())
session.frame_listeners.append(press_then_watch)
"""
    game = play(setup=setup)
    game.wait_for("end")
    (game.folder / "go").touch()
    game.wait()
    game.xdotool("keyup w")
    ((before, after),) = game.output
    assert before == 0 < after


def test_the_very_first_frame_shows_the_game(launch):
    program = """
import arcade
from thumbdrive import Session, run_window
from thumbdrive.systems.render import render_systems
flip = arcade.Window.flip
arcade.Window.flip = lambda window: (print(sum(arcade.get_pixel(20, 20)[:3])), flip(window))
run_window(Session(extra_systems=render_systems()), size=(400, 300))
"""
    game = launch("-c", program)
    first, *_, later = game.until(lambda: len(game.output) > 2 and game.output)
    assert first == later > 0
