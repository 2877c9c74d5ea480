import pytest
from pytest import approx

from thumbdrive.components import (
    Arm,
    ArmedMode,
    Blur,
    DoubleTap,
    LongPress,
    Pan,
    ScreenReport,
    Tap,
    Widget,
)


@pytest.mark.parametrize(
    ("pointer", "dpi", "roll", "taps"),
    [
        ("touch", 420, 40, 1),
        ("touch", 420, 43, 0),
        ("touch", 160, 16, 1),
        ("touch", 160, 17, 0),
        ("mouse", 420, 6, 1),
        ("mouse", 420, 7, 0),
    ],
)
def test_a_finger_may_roll_by_16_dp_and_still_tap(make_rig, pointer, dpi, roll, taps):
    rig = make_rig(device=ScreenReport(2400, 1080, dpi))
    finger = getattr(rig, pointer)(1200, 800)
    rig.step()
    finger.move_by(roll, 0)
    rig.step()
    finger.lift()
    rig.step()
    assert (len(rig.seen(Tap)), len(rig.seen(Pan))) == (taps, 1 - taps)


def test_a_tap_comes_in_the_tick_of_its_release_and_says_where(rig):
    rig.touch(760, 420).lift()
    rig.step()
    [tap] = rig.seen(Tap)
    assert (tap.owner, tap.x, tap.y) == (rig.screen, 760, 420)
    assert (tap.world_x, tap.world_y) == approx((10, 5))


def test_a_finger_that_strays_and_returns_is_no_tap(rig):
    rig.touch(600, 400).move_by(30, 0).move_by(-30, 0).lift()
    rig.step()
    assert rig.seen(Tap) == []


def test_a_release_far_from_the_press_is_no_tap(rig):
    finger = rig.touch(600, 400)
    finger.x += 30
    finger.lift()
    rig.step()
    assert rig.seen(Tap) == []


def test_a_cancel_is_never_a_tap_or_a_long_press(rig):
    rig.touch(600, 400).cancel()
    finger = rig.touch(700, 400)
    rig.step()
    rig.send(Blur())
    rig.wait(1)
    finger.lift()
    rig.step()
    assert rig.seen(Tap) == rig.seen(LongPress) == []


def test_fingers_that_shared_the_world_neither_tap_nor_long_press(rig):
    first = rig.touch(600, 400)
    rig.touch(700, 400).lift()
    rig.wait(1)
    first.lift()
    rig.step()
    assert rig.seen(Tap) == rig.seen(LongPress) == []


def test_a_thumb_on_a_pedal_does_not_spoil_a_tap(rig):
    rig.touch("throttle")
    rig.tap(600, 500)
    assert len(rig.seen(Tap)) == 1


def test_a_hud_tap_on_its_first_frame_does_not_hit_the_world(rig):
    rig.world.spawn(Widget("hud", (200, 200)))
    rig.touch(640, 360).lift()
    rig.step(2)
    assert rig.seen(Tap) == []
    assert rig.state["selected"] is None


@pytest.mark.parametrize("tick_rate", [20, 120, 1000])
@pytest.mark.parametrize(("early_by", "gesture"), [(1, Tap), (0, LongPress)])
def test_half_a_second_makes_a_long_press_instead(make_rig, tick_rate, early_by, gesture):
    rig = make_rig(tick_rate=tick_rate)
    finger = rig.touch(600, 500)
    rig.step(tick_rate // 2 - early_by)
    finger.lift()
    rig.step()
    assert [type(event) for event in rig.seen(Tap) + rig.seen(LongPress)] == [gesture]


def test_a_long_press_comes_once_while_the_finger_is_still_down(rig):
    rig.touch(600, 500)
    rig.wait(2)
    assert len(rig.seen(LongPress)) == 1


def test_a_slow_click_is_a_tap_and_a_right_click_is_a_long_press(rig):
    mouse = rig.mouse(600, 500)
    rig.wait(1)
    mouse.lift()
    rig.click(700, 500, "right")
    rig.click(800, 500, "middle")
    assert [tap.x for tap in rig.seen(Tap)] == [600]
    assert [press.x for press in rig.seen(LongPress)] == [700]


@pytest.mark.parametrize(("ticks", "apart", "doubles"), [(36, 48, 1), (37, 0, 0), (1, 49, 0)])
def test_a_second_tap_soon_and_near_is_also_a_double_tap(rig, ticks, apart, doubles):
    rig.touch(600, 500).lift()
    rig.step(ticks)
    rig.touch(600 + apart, 500).lift()
    rig.step()
    assert (len(rig.seen(Tap)), len(rig.seen(DoubleTap))) == (2, doubles)


def test_three_taps_in_one_tick_are_three_taps_and_one_double_tap(rig):
    for _ in range(3):
        rig.touch(600, 500, id=1).lift()
    rig.step()
    assert (len(rig.seen(Tap)), len(rig.seen(DoubleTap))) == (3, 1)


def test_a_tap_survives_a_resize_under_the_finger(rig):
    finger = rig.touch(600, 500)
    rig.step()
    rig.resize(1280, 776)
    finger.move_by(0, 56)
    rig.step()
    finger.lift()
    rig.step()
    assert [tap.y for tap in rig.seen(Tap)] == [556]


def test_a_games_own_mode_owns_its_taps_and_is_left_by_a_long_press(rig):
    mode = rig.world.spawn(ArmedMode("paint"))
    rig.send(Arm("paint"))
    rig.tap(640, 360)
    assert [tap.owner for tap in rig.seen(Tap)] == [mode]
    rig.touch(600, 500)
    rig.step(61)
    assert (rig.state["mode"], rig.state["selected"]) == ("drive", None)
