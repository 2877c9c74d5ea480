import cmath
import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thumbdrive import Game, add_hud_button
from thumbdrive.components import (
    CONTROLLERS,
    Blur,
    Box,
    Button,
    ButtonState,
    DisplayList,
    Image,
    JoystickState,
    Motion,
    Pointer,
    Progress,
    SetCanControl,
    SetController,
    SetSettings,
    SetTouchControls,
    Spawn,
    TakeCar,
    Track,
    TrackPosition,
    WheelState,
    Widget,
)
from thumbdrive.systems.ui import press_buttons
from thumbdrive.testing import Rig

PEDALS = {"throttle", "brake", "handbrake", "nitro"}
STEERING = {
    "buttons": {"left", "right"},
    "tilt": set(),
    "wheel": {"wheel"},
    "joystick": {"joystick"},
}


def test_a_button_runs_alone_with_its_own_rates(make_world):
    world = make_world(press_buttons)
    button = world.spawn(Button("horn", sensitivity=60, gravity=12))
    world.step([Pointer("press", button, "window", 1, 0, 0)])
    assert world.get(button, ButtonState).value == pytest.approx(0.5)
    world.step([Pointer("release", button, "window", 1, 0, 0)])
    assert world.get(button, ButtonState).value == pytest.approx(0.4)


@pytest.mark.parametrize("tick_rate", [20, 120, 1000])
def test_buttons_rise_and_fall_at_five_per_second(make_rig, tick_rate):
    rig = make_rig(tick_rate=tick_rate)
    finger = rig.touch("throttle")
    values = []
    for index in range(4):
        if index == 2:
            finger.lift()
        rig.wait(0.1)
        values.append(rig.drive.throttle)
    assert values == [pytest.approx(0.5), 1, pytest.approx(0.5), 0]


def test_a_press_and_release_in_one_tick_counts_for_that_tick(rig):
    rig.touch("throttle").lift()
    rig.step()
    assert rig.drive.throttle == pytest.approx(5 / 120)


def test_the_left_mouse_button_works_a_control_and_the_right_does_not(rig):
    rig.mouse("throttle")
    rig.mouse("brake", button="right")
    rig.wait(0.2)
    assert (rig.drive.throttle, rig.drive.brake) == (1, 0)


@pytest.mark.parametrize(("mode", "expected"), [("toggle", [1, 0]), ("hold", [0, 0])])
def test_the_handbrake_toggles_or_is_held(make_rig, mode, expected):
    rig, values = make_rig(handbrake=mode), []
    for _ in range(2):
        rig.tap("handbrake")
        rig.wait(0.3)
        values.append(rig.drive.handbrake)
    assert values == expected


def test_a_cancelled_press_or_lost_focus_leaves_no_toggle_set(rig):
    rig.touch("handbrake").cancel()
    rig.wait(0.3)
    assert rig.drive.handbrake == 0
    rig.tap("handbrake")
    rig.send(Blur())
    rig.wait(0.3)
    assert rig.drive.handbrake == 0


def test_a_button_keeps_a_finger_that_slides_into_empty_space(rig):
    rig.touch("throttle").move_to(640, -50)
    rig.wait(0.3)
    assert rig.drive.throttle == 1


def test_a_button_is_held_until_its_last_finger_lifts(rig):
    first, second = rig.touch("left"), rig.touch("left")
    first.lift()
    rig.wait(0.3)
    assert rig.drive.steer == -1
    second.lift()
    rig.wait(0.3)
    assert rig.drive.steer == 0


@pytest.mark.parametrize(("index", "name"), list(enumerate(CONTROLLERS)))
def test_each_controller_shows_its_own_controls_by_name_or_index(rig, index, name):
    for choice in (name, index):
        rig.send(SetController(3 - index), SetController(choice))
        rig.step()
        assert set(rig.state["controls"]) == PEDALS | STEERING[name]


@pytest.mark.parametrize("how", ["switch", "master", "disable"])
def test_a_hidden_or_disabled_control_is_zero_at_once_and_loses_its_pointer(rig, how):
    rig.touch("left")
    rig.wait(0.3)
    if how == "disable":
        rig.world.update(rig.widget("left"), Widget, enabled=False)
    else:
        rig.send(SetController("wheel") if how == "switch" else SetTouchControls(False))
    rig.step()
    assert (rig.drive.steer, rig.state["pointers"]) == (0, {})


def test_the_nitro_button_follows_the_seat(rig):
    rig.send(Spawn("old", 20, 0, 0, car="classic"))
    for car, shown in (("old", False), ("player", True)):
        rig.send(TakeCar(car))
        rig.step()
        assert ("nitro" in rig.state["controls"]) is shown


@pytest.fixture
def wheel(make_rig):
    return make_rig(controller="wheel")


def on_rim(rig, degrees, radius=50):
    point = complex(*rig.placed("wheel").rect.centre) + cmath.rect(radius, math.radians(degrees))
    return point.real, point.imag


def sweep(rig, finger, start, stop):
    for degrees in range(start, stop, 15 if stop > start else -15):
        finger.move_to(*on_rim(rig, degrees))
    finger.move_to(*on_rim(rig, stop))
    rig.step()
    return rig.drive.steer


def test_the_wheel_turns_by_the_swept_angle_with_no_jump_at_the_press_or_the_seam(wheel):
    finger = wheel.touch(*on_rim(wheel, 225))
    assert sweep(wheel, finger, 225, 225) == 0
    assert sweep(wheel, finger, 225, 135) == 0.33


def test_the_wheel_stops_at_full_lock_and_turns_back_at_once(wheel):
    finger = wheel.touch(*on_rim(wheel, 0))
    assert sweep(wheel, finger, 0, 400) == -1
    assert sweep(wheel, finger, 400, 373) == -0.9


def test_passing_through_the_hub_turns_nothing(wheel):
    finger = wheel.touch(*on_rim(wheel, 90))
    finger.move_to(*on_rim(wheel, 0, 4)).move_to(*on_rim(wheel, 200, 4))
    assert sweep(wheel, finger, 270, 270) == 0
    assert sweep(wheel, finger, 270, 243) == 0.1


def test_a_released_wheel_returns_at_2000_degrees_a_second(wheel):
    finger = wheel.touch(*on_rim(wheel, 0))
    sweep(wheel, finger, 0, -270)
    finger.lift()
    wheel.step(6)
    assert wheel.world.get(wheel.widget("wheel"), WheelState).angle == pytest.approx(170)
    wheel.step(11)
    assert wheel.drive.steer == 0


def test_the_hub_is_measured_in_dp(wheel):
    wheel.resize(2400, 1080, 480)
    wheel.step()
    wheel.touch(*on_rim(wheel, 0, 14)).move_to(*on_rim(wheel, 90, 14))
    wheel.step()
    assert wheel.drive.steer == 0


@pytest.mark.parametrize("name", ["wheel", "joystick"])
def test_a_lock_zeroes_a_control_that_is_held_still(make_rig, name):
    rig = make_rig(controller=name)
    x, y = rig.placed(name).rect.centre
    rig.touch(x, y + 36).move_to(x + 36, y)
    rig.step(5)
    for free in (False, True):
        rig.send(SetCanControl(free))
        rig.step()
    # The wheel has been centred; the stick is still pushed.
    assert rig.drive.steer == {"wheel": 0, "joystick": 0.5}[name]
    rig.send(SetCanControl(False))
    rig.step()
    assert rig.world.get(rig.widget("joystick"), JoystickState).x == 0


def test_a_resize_under_the_finger_does_not_turn_the_wheel(wheel):
    finger = wheel.touch(*on_rim(wheel, 0))
    wheel.step()
    wheel.resize(1280, 760)
    finger.move_by(0, 40)
    wheel.step()
    assert wheel.drive.steer == 0


@pytest.mark.parametrize("name", ["wheel", "joystick"])
def test_a_second_finger_changes_nothing_and_does_not_reach_the_world(make_rig, name):
    rig = make_rig(controller=name)
    x, y = rig.placed(name).rect.centre
    rig.touch(x, y + 40, id=1).move_to(x + 40, y)
    rig.step()
    steer = rig.drive.steer
    second = rig.touch(x - 40, y, id=2).move_to(x, y - 40)
    rig.step()
    assert rig.state["pointers"] == {"1": name, "2": name}
    second.lift()
    rig.step()
    assert rig.drive.steer == steer > 0


def test_the_joystick_is_the_offset_over_half_its_width_cut_to_one(make_rig):
    rig = make_rig(controller="joystick")
    rect, stick = rig.placed("joystick").rect, rig.widget("joystick")
    x, y = rect.centre
    finger = rig.touch(x + rect.width / 4, y)
    rig.step()
    assert rig.drive.steer == 0.5
    finger.move_to(x - 300, y + 400)
    rig.step()
    assert (rig.drive.steer, rig.world.get(stick, JoystickState).y) == pytest.approx((-0.6, 0.8))
    assert rig.drive.throttle == 0
    rig.send(SetSettings({"joystick_drives": True}))
    rig.step()
    assert rig.drive.throttle == pytest.approx(0.8)
    finger.lift()
    rig.step()
    assert (rig.drive.steer, rig.drive.throttle) == (0, 0)


def drawn(rig, kind, name):
    rig.session.present()
    items, centre = rig.world.get(rig.screen, DisplayList).items, rig.placed(name).rect.centre
    return next(i for i in items if isinstance(i, kind) and (i.x, i.y) == pytest.approx(centre))


def test_controls_show_their_ramp_and_their_turn(wheel):
    finger, greens = wheel.touch(*on_rim(wheel, 90)), []
    wheel.touch("throttle")
    for _ in range(3):
        greens.append(drawn(wheel, Box, "throttle").tint[1])
        wheel.wait(0.1)
    sweep(wheel, finger, 90, 0)
    assert greens[0] < greens[1] < greens[2]
    assert drawn(wheel, Image, "wheel").angle == pytest.approx(-90)


def test_a_game_authors_its_layout_and_skin_in_a_file(make_rig, tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        "[skin]\ncontrol = [1, 2, 3, 255]\n[controls.go]\nanchor = 'top'\noffset = [0, -60]\n"
        "size = [80, 50]\nbutton = { action = 'throttle', sensitivity = 120 }\n"
    )
    rig = make_rig(game=Game(controls=file), opacity=1)
    assert drawn(rig, Box, "go").tint == (1, 2, 3, 255)
    rig.touch(640, 660)
    rig.step()
    assert (list(rig.state["controls"]), rig.drive.throttle) == (["go"], 1)


@given(
    st.floats(568, 2000),
    st.floats(320, 1200),
    st.booleans(),
    st.floats(100, 640),
    st.tuples(st.floats(0, 48), st.floats(0, 24)),
    st.sampled_from(CONTROLLERS),
    st.booleans(),
)
def test_default_controls_fit_every_screen(long, short, upright, dpi, insets, controller, mirror):
    dp = max(1, dpi / 160)
    size, inset = (long * dp, short * dp), (insets[0] * dp, insets[1] * dp)
    if upright:
        size, inset = size[::-1], inset[::-1]
    with Rig(controller=controller, mirror=mirror) as rig:
        rig.resize(*size, dpi, (*inset, size[0] - 2 * inset[0], size[1] - 2 * inset[1]))
        buttons = [f"hud{slot}" for slot in range(4)]
        for slot, name in enumerate(buttons):
            add_hud_button(rig.world, "window", name, "ui/pause", None, slot)
        rig.step()
        left, bottom, width, height = rig.state["container"]
        rects = [rig.placed(name).rect for name in (*rig.state["controls"], *buttons)]
    for x, y, w, h in rects:
        assert min(x - left, y - bottom, left + width - x - w, bottom + height - y - h) >= 0
        assert min(w, h) >= 48 * dp - 1e-6
    for (x, y, w, h), (x2, y2, w2, h2) in itertools.combinations(rects, 2):
        assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y


def test_a_control_follows_its_anchor_in_dp(rig):
    rig.resize(2400, 1080, 320, (120, 60, 2160, 1020))
    rig.step()
    expected = {"x": 2280 - 96, "y": 60 + 152, "width": 144, "height": 256}
    assert rig.state["controls"]["throttle"] == {**expected, "anchor": "bottom_right"}


def steering_hand(rig, controller):
    """Gives a function that asks for a steering value as a thumb or wrist would."""
    if controller == "tilt":
        return lambda steer: rig.tilt(steer / 2.5)
    if controller == "buttons":
        held = {}

        def press(steer):
            gap = steer - rig.drive.steer
            wanted = "right" if steer > 0 and gap > 0 else "left" if steer < 0 and gap < 0 else None
            for name in [name for name in held if name != wanted]:
                held.pop(name).lift()
            if wanted and wanted not in held:
                held[wanted] = rig.touch(wanted)

        return press
    if controller == "joystick":
        finger, rect = rig.touch("joystick"), rig.placed("joystick").rect
        return lambda steer: finger.move_to(rect.centre[0] + steer * rect.width / 2, rect.centre[1])
    finger, angle = rig.touch(*on_rim(rig, 0)), 0.0

    def turn(steer):
        nonlocal angle
        angle += min(max(270 * steer - angle, -30), 30)
        finger.move_to(*on_rim(rig, -angle))

    return turn


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_each_controller_drives_a_whole_lap(make_rig, controller):
    rig = make_rig(scene="race", rivals=0, laps=1, controller=controller)
    track, steer, pedal = rig.world.single(Track), steering_hand(rig, controller), None
    motion, position = rig.world.get(rig.car, Motion), rig.world.get(rig.car, TrackPosition)
    progress = rig.world.get(rig.car, Progress)
    while not progress.laps and rig.world.time < 120:
        ahead = (position.along + 14) / track.length * len(track.centre)
        x, y = track.centre[int(ahead) % len(track.centre)]
        bearing = math.degrees(math.atan2(y - motion.y, x - motion.x))
        steer(min(max(math.remainder(motion.heading - bearing, 360) / 30, -1), 1))
        slow = math.hypot(motion.vx, motion.vy) < 20
        if slow != bool(pedal):
            pedal = rig.touch("throttle") if slow else pedal.lift()
        rig.step(4)
    assert progress.laps == 1
    assert progress.best_lap < 1.3 * track.length / 20


@pytest.mark.parametrize(("size", "share"), [((468, 1200), 0.75), ((1200, 272), 0.5)])
def test_controls_shrink_together_in_a_container_too_small_for_them(rig, size, share):
    rig.resize(*size, 320)
    rig.step()
    throttle = rig.placed("throttle")
    assert throttle.rect[2:] == pytest.approx((144 * share, 256 * share))
    assert (throttle.rect.y, throttle.scale) == pytest.approx((24 * share, 2 * share))


def test_a_resize_under_the_finger_does_not_move_the_joystick(make_rig):
    rig = make_rig(controller="joystick")
    x, y = rig.placed("joystick").rect.centre
    finger = rig.touch(x + 36, y)
    rig.step()
    rig.resize(1280, 760, safe=(50, 0, 1230, 760))
    finger.move_by(0, 40)
    rig.step(2)
    assert rig.drive.steer == pytest.approx(0.5)
    finger.move_by(-18, 0)
    rig.step()
    assert rig.drive.steer == pytest.approx(0.25)


@pytest.mark.parametrize("later", [False, True])
def test_a_button_that_a_resize_brings_under_a_finger_does_not_take_it(rig, later):
    finger = rig.touch("throttle", id=1)
    rig.step()
    rig.resize(1280 + finger.x - rig.placed("brake").rect.centre[0], 720)
    rig.step(later)
    finger.move_by(1, 0)
    rig.step()
    assert rig.placed("brake").rect.contains(finger.x, finger.y)
    assert rig.state["pointers"] == {"1": "throttle"}
