"""Each thing that a plugin can do."""

import json
import re
import subprocess
import sys

import pytest
from PIL import Image

from thumbdrive.components import Box, Car, ChangeScene, Motion, Prop
from thumbdrive.testing import run_trace


def test_a_system_goes_before_or_after_a_named_one(write, make_rig):
    plugin = write(
        "order.py",
        """
        @system(Stage.DRIVE, before="drive_cars")
        def early(world): pass
        @system(Stage.DRIVE, after="drive_cars")
        def late(world): pass
        SYSTEMS = (late, early)
        """,
    )
    names = [item.name for item in make_rig(plugins=[plugin]).world.systems]
    at = names.index("drive_cars")
    assert names[at - 1 : at + 2] == ["early", "drive_cars", "late"]


def test_a_replacement_takes_over_what_the_original_owned(write, make_rig):
    plugin = write(
        "stuck.py",
        """
        @system(Stage.INTENT, replaces="aggregate_input")
        def half_throttle(world):
            world.columns(DriveInput).throttle = 0.5
        SYSTEMS = (half_throttle,)
        """,
    )
    rig = make_rig(plugins=[plugin])
    rig.hold("W")
    rig.wait(0.5)
    assert rig.drive.throttle == 0.5


def test_setup_runs_each_time_that_a_scene_starts(write, make_rig):
    plugin = write(
        "cone.py",
        """
        def setup(world, scene):
            world.spawn(Prop(f"in {scene.options.scene}", PROP_KINDS["cone"], 900, 900))
        """,
    )
    rig = make_rig(plugins=[plugin])
    assert rig.world.named(Prop, "in sandbox")
    rig.send(ChangeScene("race", {"rivals": 0}))
    rig.step()
    assert rig.world.named(Prop, "in race")


def test_its_widget_sends_its_event_and_its_hud_shows_the_result(write, make_rig):
    plugin = write(
        "horn.py",
        """
        class Honk: pass
        @dataclass
        class Honks:
            count: int = 0
        @system(Stage.RULES)
        def count(world):
            world.resource(Honks).count += len(world.events(Honk))
        @system(Stage.PRESENT)
        def show(world):
            for _, display in world.each(DisplayList):
                display.items.append(Box(0, 0, world.resource(Honks).count, 7))
        def setup(world, scene):
            world.spawn(Widget("horn"), PushButton(Honk()), Label("Horn"))
        SYSTEMS = (count, show)
        """,
    )
    rig = make_rig(plugins=[plugin])
    rig.tap("horn")
    rig.tap("horn")
    assert "Horn" in rig.texts
    assert Box(0, 0, 2, 7) in rig.display


PEDAL = """
    class Pedal(Event, tag="pedal", frozen=True):
        value: float
    class PedalInput(InputSource): pass
    class Device:
        def __init__(self): self.readings = [0.25, 0.75]
        def poll(self): return [Pedal(self.readings.pop(0))] if self.readings else []
    @system(Stage.INTENT, owns=(PedalInput,))
    def read_pedal(world):
        for pedal in world.events(Pedal):
            world.set(world.named(Car, "player"), PedalInput(throttle=pedal.value))
    def attach(session): session.devices.append(Device())
    SYSTEMS, EVENTS = (read_pedal,), (Pedal,)
"""


def test_its_device_feeds_a_car_and_the_recording_replays_without_it(write, make_rig, tmp_path):
    plugin, trace = write("pedal.py", PEDAL), tmp_path / "trace.jsonl"
    rig = make_rig(plugins=[plugin], record=trace)
    rig.wait(0.5, fps=60)
    assert rig.drive.throttle == 0.75
    played = rig.session.state()
    rig.session.close()
    assert run_trace(trace, plugins=[plugin]) == played


def test_its_render_system_draws_in_metres_among_the_layers(write, thumbdrive, tmp_path, display):
    write(
        "disc.py",
        """
        @system(Stage.RENDER, before="draw_cars")
        def draw_disc(world):
            import arcade
            arcade.draw_circle_filled(0, 0, 10, (255, 0, 255))
        SYSTEMS = (draw_disc,)
        """,
    )
    header = '{"format": "thumbdrive-trace", "version": 1, "duration": 0.1}'
    write("still.jsonl", header, imports=False)
    words = "replay still.jsonl --plugin disc.py --screenshot disc.png"
    assert thumbdrive(*words.split(), DISPLAY=display).stderr == ""
    with Image.open(tmp_path / "disc.png") as picture:
        magenta = [picture.getpixel((x, 360))[:3] == (255, 0, 255) for x in (640, 750, 770)]
    assert magenta == [False, True, False]  # the car, the disc, and past 10 m at 12 px a metre


def test_an_exception_names_the_system_and_tick_and_leaves_a_trace(write, thumbdrive):
    write(
        "fragile.py",
        """
        @system(Stage.RULES)
        def snap(world):
            assert world.columns(Handling).forward.max() < 5, "too fast"
        SYSTEMS = (snap,)
        """,
    )
    crash = thumbdrive("play", "--headless", "--rivals", 1, "--plugin", "fragile.py")
    blame = re.search(r"In system snap, at tick \d+\.", crash.stderr)
    assert (crash.returncode, bool(blame)) == (1, True)
    trace = re.search(r"replay (.+\.jsonl)", crash.stderr)[1]
    again = thumbdrive("replay", trace, "--json", "--plugin", "fragile.py")
    assert "too fast" in again.stderr
    assert blame[0] in again.stderr


def test_a_fault_while_drawing_leaves_a_trace_too(write, thumbdrive, display):
    write("smudge.py", "@system(Stage.RENDER)\ndef smudge(world): 1 / 0\nSYSTEMS = (smudge,)")
    crash = thumbdrive("play", "--scene", "sandbox", "--plugin", "smudge.py", DISPLAY=display)
    assert "In system smudge" in crash.stderr
    assert crash.stderr.count("To reproduce this") == 1


@pytest.mark.parametrize("changed", ["mod.py", "parts/__init__.py", "parts/tuning.py"])
def test_a_replay_reports_any_changed_file_of_a_plugin(write, make_rig, caplog, changed):
    write("parts/tuning.py", "GRIP = 1")
    write("parts/__init__.py", "from .tuning import GRIP")
    write("unrelated.py", "")
    plugin = write("mod.py", "import parts\nSYSTEMS = ()")
    trace = plugin.with_name("trace.jsonl")
    make_rig(plugins=[plugin], record=trace).session.close()
    for name in (changed, "unrelated.py"):
        with plugin.parent.joinpath(name).open("a") as file:
            file.write("\n# changed")
    run_trace(trace, plugins=[plugin])
    assert [message.split("'")[1] for message in caplog.messages] == [f"plugin {changed}"]


ARENA = """
    @scene()
    def arena(world, setup):
        seat(world, WINDOW, spawn_car(world, setup.car(), "hero", 5, 6, 0))
"""


@pytest.mark.parametrize("offer", ["SCENES = (arena,)", "GAME = Game(scenes=(arena,))"])
def test_its_scene_plays_records_and_replays(write, thumbdrive, offer):
    write("arena.py", f"{ARENA}    {offer}")
    words = "play --headless --duration 0.1 --scene arena --record run.jsonl --plugin arena.py"
    assert thumbdrive(*words.split()).stdout.startswith("Ran arena")
    replayed = thumbdrive("replay", "run.jsonl", "--json", "--plugin", "arena.py")
    assert (json.loads(replayed.stdout)["cars"]["hero"]["x"], replayed.stderr) == (5, "")


def test_a_rig_plays_the_game_in_a_file(write, make_rig):
    game = write("arena.py", ARENA + "    GAME = Game(scenes=(arena,), start='arena')")
    world = make_rig(plugins=[game]).world
    assert world.get(world.named(Car, "hero"), Motion).y == 6


def test_a_plugin_for_a_running_script_shares_its_classes(write):
    write(
        "game.py",
        """
        class Coin: pass
        GAME = Game(setup=lambda world, _: world.spawn(Coin()))
        if __name__ == "__main__":
            run(GAME)
        """,
    )
    write("mod.py", "from game import Coin\ndef setup(w, _): print('coins', len(w.each(Coin)))")
    words = ["game.py", "--headless", "--duration=0", "--data-dir=saved", "--plugin=mod.py"]
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True)
    assert (done.stdout.splitlines()[:1], done.stderr) == (["coins 1"], "")
