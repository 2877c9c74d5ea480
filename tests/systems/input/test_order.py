"""Events that share a tick take effect in the order that they came."""

import pytest

from thumbdrive.components import (
    Arm,
    EditLayout,
    FinishLayout,
    Lock,
    SetCanControl,
    SetTouchControls,
    Spawn,
    TakeCar,
)


@pytest.fixture
def edited(rig):
    """In the editor, with a finger on the throttle, and where that was."""
    rig.send(EditLayout())
    rig.step(2)
    finger = rig.touch("throttle")
    rig.step()
    return rig, finger, rig.placed("throttle").rect.centre


def test_a_drag_that_ends_just_before_the_editor_is_kept(edited):
    rig, finger, _ = edited
    finger.move_to(600, 400).lift()
    rig.send(FinishLayout())
    rig.step(2)
    assert rig.placed("throttle").rect.centre == pytest.approx((600, 400))


@pytest.mark.parametrize(
    "cancel", [lambda rig: rig.hold("ESCAPE"), lambda rig: rig.send(SetTouchControls(False))]
)
def test_an_edit_that_was_cancelled_cannot_then_be_saved(edited, cancel):
    rig, finger, authored = edited
    finger.move_to(600, 400).lift()
    rig.step()
    cancel(rig)
    rig.send(FinishLayout(), SetTouchControls(True))
    rig.step(2)
    assert rig.placed("throttle").rect.centre == authored


@pytest.mark.parametrize("tap_first", [True, False])
@pytest.mark.parametrize("disarm", [lambda rig: rig.hold("ESCAPE"), lambda rig: rig.send(Arm())])
def test_a_tap_builds_only_if_it_comes_before_the_disarming(rig, disarm, tap_first):
    rig.send(Arm("build"))
    rig.step()
    actions = [lambda rig: rig.touch(400, 500).lift(), disarm]
    for action in actions if tap_first else reversed(actions):
        action(rig)
    rig.step()
    assert (rig.session.state()["props"], rig.state["mode"]) == (tap_first, "drive")


def test_a_lock_stays_with_the_car_that_was_driven_when_it_came(rig):
    first = rig.car
    rig.send(Spawn("other", 20, 0, 90), SetCanControl(False), TakeCar("other"))
    rig.step()
    assert [rig.world.get(car, Lock).game for car in (first, rig.car)] == [True, False]


def test_a_rejected_safe_area_keeps_the_one_just_before_it(rig):
    rig.resize(1280, 720, safe=(40, 20, 1200, 680))
    rig.resize(1280, 720, safe=(2000, 0, 100, 100))
    rig.step()
    assert rig.state["container"] == [40, 20, 1200, 680]


def test_a_press_lands_on_the_layout_that_it_was_aimed_at(rig):
    rig.touch("throttle", id=1)
    rig.resize(1600, 720)
    rig.step()
    assert rig.state["pointers"] == {"1": "throttle"}


def test_a_pedal_ramps_once_in_a_tick_however_many_commands_it_has(rig):
    rig.touch("throttle")
    rig.send(*[SetCanControl(True)] * 3)
    rig.step()
    assert rig.drive.throttle == pytest.approx(5 / 120)
