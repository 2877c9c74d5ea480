"""Pan, pinch and twist: anchors, dead zones, and the ground staying under the fingers."""

import cmath
import itertools
import math

import pytest
from pytest import approx

from thumbdrive import GESTURES, to_world
from thumbdrive.components import (
    CameraRules,
    DeadZones,
    GestureAnchor,
    GestureRules,
    Pan,
    Pinch,
    Pointer,
    Screen,
    ScreenReport,
    Tap,
    Twist,
)

METRES_PER_PIXEL = 60 / 720


@pytest.fixture
def rig(make_rig):
    return make_rig(camera="free")


def ground(rig, finger):
    return to_world(rig.camera, rig.world.get(rig.screen, Screen), finger.x, finger.y)


def two_fingers(rig, span=300):
    fingers = rig.touch(640 - span / 2, 400), rig.touch(640 + span / 2, 400)
    rig.step()
    return fingers


@pytest.mark.parametrize(
    ("pointer", "dpi", "zone"),
    [("touch", 160, 16), ("touch", 96, 16), ("touch", 420, 42), ("mouse", 420, 6)],
)
def test_a_pan_applies_only_what_exceeds_its_dead_zone(make_rig, pointer, dpi, zone):
    rig = make_rig(camera="free", touch_controls=False, device=ScreenReport(1280, 720, dpi))
    finger = getattr(rig, pointer)(600, 400)
    rig.step()
    for _ in range(zone):
        finger.move_by(1, 0)
        rig.step()
    assert rig.camera.x == 0
    finger.move_by(5, 0)
    rig.step()
    assert rig.camera.x == approx(-5 * METRES_PER_PIXEL)


def test_a_dead_zone_stays_open_once_it_has_been_left(rig):
    finger = rig.touch(600, 400)
    rig.step()
    for x in (630, 600, 601):
        finger.move_to(x, 400)
        rig.step()
    assert [pan.dx for pan in rig.seen(Pan)] == approx([14, -30, 1])


def test_lifting_one_finger_after_a_pinch_leaves_the_camera_still(rig):
    left, right = two_fingers(rig)
    left.move_by(-80, 0)
    right.move_by(160, 0)
    rig.step()
    before = rig.camera
    right.lift()
    rig.step()
    assert rig.camera == before
    left.move_by(10, 0)
    rig.step()
    assert rig.camera == before, "the fresh anchor has a fresh dead zone"


@pytest.mark.parametrize("new_id", [0, 1, 7], ids=["lower", "reused", "higher"])
def test_swapping_a_finger_within_a_tick_does_not_flip_the_view(rig, new_id):
    left, _ = two_fingers(rig)
    before = rig.camera
    left.lift()
    rig.touch(1000, 400, id=new_id)
    rig.step(2)
    assert rig.camera == before


def test_a_finger_that_comes_and_goes_within_a_tick_does_not_interrupt_a_pan(rig):
    finger = rig.touch(600, 400)
    rig.step()
    rig.touch(900, 500).lift()
    finger.move_by(26, 0)
    rig.step()
    assert rig.camera.x == approx(-10 * METRES_PER_PIXEL)


def test_the_order_of_a_ticks_events_does_not_matter(make_rig):
    cameras = set()
    for order in itertools.permutations([1, 2, 3]):
        rig = make_rig(camera="free")
        fingers = {id: rig.touch(250 * id, 400, id=id) for id in order}
        rig.step()
        assert rig.world.get(rig.screen, GestureAnchor).ids == (1, 2, 3)
        for id in order:
            fingers[id].move_by(32 * id * id, 16 * id * id)
        rig.step()
        cameras.add(rig.camera)
    assert len(cameras) == 1


@pytest.mark.parametrize(("degrees", "angle"), [(30, -26), (-30, 26), (3.9, 0), (274, 90)])
def test_a_slow_twist_turns_the_view_by_all_but_its_dead_zone(rig, degrees, angle):
    rig.twist(640, 360, degrees, seconds=1)
    assert rig.camera.angle == approx(angle)


@pytest.mark.parametrize(("end", "ratio"), [(400, 400 / 216), (100, 100 / 184), (215, 1)])
@pytest.mark.parametrize("seconds", [0, 0.5])
def test_spreading_zooms_in_and_closing_zooms_out(rig, end, ratio, seconds):
    rig.pinch(640, 360, 200, end, seconds)
    assert rig.camera.distance == approx(60 / ratio)


def test_the_ground_stays_under_both_fingers(rig):
    fingers = two_fingers(rig)

    def place(centre, half_span, degrees):
        arm = cmath.rect(half_span, math.radians(degrees))
        for finger, point in zip(fingers, (centre - arm, centre + arm), strict=True):
            finger.move_to(point.real, point.imag)
        rig.step()

    place(700 + 420j, 180, 10)
    held = [ground(rig, finger) for finger in fingers]
    place(400 + 500j, 90, 75)
    assert [ground(rig, finger) for finger in fingers] == [approx(point) for point in held]


def test_a_pinch_at_the_limit_does_not_slide_the_view(rig):
    rig.pinch(900, 500, 40, 600)
    at_limit = rig.camera
    rig.pinch(900, 500, 40, 600)
    assert at_limit.distance == 8
    assert rig.camera == at_limit


def test_a_third_finger_pans_but_neither_pinches_nor_twists(rig):
    two_fingers(rig)
    third = rig.touch(640, 600, id=0)
    rig.step()
    third.move_by(3 * 46, 0)
    rig.step()
    assert rig.camera.x == approx(-30 * METRES_PER_PIXEL)
    assert rig.seen(Pinch) == rig.seen(Twist) == []


def test_fingers_on_one_spot_give_a_finite_view(rig):
    first, second = two_fingers(rig, span=0)
    for x in (700, 640, 500):
        second.move_to(x, first.y)
        rig.step()
    assert 8 <= rig.camera.distance <= 1000
    assert rig.camera.angle == 0


def test_a_resize_keeps_the_finger_and_re_anchors_it(rig):
    finger = rig.touch(600, 400)
    rig.step()
    finger.move_by(40, 0)
    rig.step()
    before = rig.camera
    rig.resize(1280, 776)
    finger.move_by(0, 56)
    rig.step()
    assert rig.camera == before
    finger.move_by(20, 0)
    rig.step()
    assert rig.seen(Pan)[-1].dx == approx(4)


def test_two_fingers_pinch_while_a_thumb_holds_the_throttle(make_rig):
    rig = make_rig()
    rig.touch("throttle")
    rig.pinch(500, 450, 200, 432)
    assert rig.drive.throttle == 1
    assert (rig.camera.distance, rig.camera.mode) == (approx(30), "follow")


def test_the_middle_button_does_nothing(rig):
    mouse = rig.mouse(600, 400, "middle")
    rig.step()
    mouse.move_by(90, 0)
    rig.step()
    assert rig.seen(Pan) == []


def test_a_game_can_change_the_thresholds_and_the_gain(rig):
    rig.world.set(rig.screen, GestureRules(pinch_dead_zone=0))
    rig.world.set(rig.screen, CameraRules(pinch_gain=2))
    rig.pinch(640, 360, 200, 400)
    assert rig.camera.distance == approx(15)


def test_anchor_and_dead_zones_are_published_while_fingers_are_down(rig):
    finger = rig.touch(600, 400)
    rig.step()
    finger.move_by(20, 0)
    rig.step()
    assert rig.world.get(rig.screen, GestureAnchor).origin.centre == 600 + 400j
    assert rig.world.get(rig.screen, DeadZones) == DeadZones(16, 16, 4, panning=True)
    finger.lift()
    rig.step()
    assert not rig.world.each(GestureAnchor) and not rig.world.each(DeadZones)


def test_gestures_need_nothing_but_a_screen(make_world):
    world = make_world(*GESTURES)
    screen = world.spawn(Screen())

    def step(phase, x):
        world.step([Pointer(phase, screen, "window", 1, x, 360)])

    step("press", 640)
    step("release", 640)
    assert world.events(Tap) == [Tap(screen, "window", 640, 360, 0, 0)]
    step("press", 640)
    step("move", 666)
    assert world.events(Pan) == [Pan("window", 10, 0, 666, 360)]
