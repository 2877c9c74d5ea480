"""The parts of the testing kit that the other tests take on trust."""

import subprocess
import sys

import pytest

from thumbdrive import Stage, builtin, pipeline, system
from thumbdrive.components import DriveInput, Join, Label, Pointer, Tap, Widget


def test_every_built_in_system_can_be_imported_and_run_alone(make_world):
    assert set(dir(builtin)) >= {item.name for item in pipeline()}
    for name in dir(builtin):
        world = make_world(getattr(builtin, name))
        world.step()
        world.present()
        world.render()
        assert [item.name for item in world.systems] == [name]


def test_an_unknown_built_in_system_is_an_import_error():
    with pytest.raises(ImportError):
        from thumbdrive.builtin import fly_cars  # noqa: F401


def test_two_rigs_share_nothing(make_rig):
    moving, still = make_rig(), make_rig()
    moving.hold("W")
    for _ in range(30):
        moving.step()
        still.step()
    assert (moving.drive, still.drive) == (DriveInput(throttle=1), DriveInput())


def test_a_rig_alone_runs_only_the_systems_that_it_is_given(make_rig):
    @system(Stage.RULES)
    def mine(world): ...

    assert make_rig(mine, alone=True).world.systems == (mine,)


def test_a_finger_only_queues_until_the_rig_steps(rig):
    rig.touch(600, 500).move_by(5, 6).cancel()
    assert rig.seen(Pointer) == []
    rig.step()
    seen = [(pointer.phase, pointer.x, pointer.y) for pointer in rig.seen(Pointer)]
    assert seen == [("press", 600, 500), ("move", 605, 506), ("cancel", 605, 506)]


@pytest.mark.parametrize("fps", [30, 144, 240])
def test_the_fake_clock_runs_the_same_ticks_at_any_frame_rate(rig, fps):
    rig.wait(0.5, fps=fps)
    assert rig.world.tick == 61


def test_a_pixel_is_where_a_tap_lands_on_the_ground(rig):
    rig.twist(640, 400, 40)
    rig.tap(*rig.pixel(7, 9))
    (tap,) = rig.seen(Tap)
    assert (tap.world_x, tap.world_y) == pytest.approx((7, 9))


def test_each_screen_has_its_own_texts(rig):
    phone = rig.on("phone-1")
    phone.send(Join("Ann"))
    rig.step()
    rig.world.spawn(Widget("hello", screen="phone-1"), Label("Hello"))
    rig.step()
    assert ("Hello" in phone.texts, "Hello" in rig.texts) == (True, False)


def test_the_kit_loads_no_window_library():
    program = """
import sys
from thumbdrive import World, builtin
from thumbdrive.testing import Rig
with Rig(scene="race", rivals=1) as rig:
    rig.wait(0.1, fps=60)
print([name for name in ("arcade", "pyglet") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
