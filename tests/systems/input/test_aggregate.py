import pytest

from thumbdrive import Stage, system
from thumbdrive.components import (
    Blur,
    Countdown,
    Drive,
    DriveInput,
    EditLayout,
    FinishLayout,
    InputSource,
    Join,
    KeyInput,
    Lock,
    Nitro,
    PadAxis,
    PhonesStatus,
    SetCanControl,
    SetController,
    SetSettings,
    SetTiltNeutral,
    Settings,
    Spawn,
    TakeCar,
    TouchInput,
)
from thumbdrive.systems.input import aggregate_input

STEP = 5 / 120


def test_sources_are_added_and_then_clamped(make_world):
    world = make_world(aggregate_input)
    world.spawn(drive := DriveInput(), TouchInput(2.5, 0.7, -1), KeyInput(-1, 0.7))
    world.spawn(other := DriveInput(), KeyInput(-3, handbrake=0.25))
    world.step()
    assert (drive, other) == (DriveInput(1, 1, 0), DriveInput(-1, handbrake=0.25))


def test_nitro_adds_to_throttle_only_on_a_car_that_has_it(make_world):
    world = make_world(aggregate_input)
    world.spawn(boosted := DriveInput(), KeyInput(nitro=0.5), Nitro())
    world.spawn(plain := DriveInput(), KeyInput(nitro=0.5))
    world.step()
    assert (boosted, plain) == (DriveInput(throttle=0.5, nitro=0.5), DriveInput())


def test_a_games_own_source_reaches_only_cars_that_have_it_in_the_same_tick(make_rig):
    class Voice(InputSource):
        pass

    @system(Stage.INTENT, owns=(Voice,))
    def listen(world):
        world.columns(Voice).throttle = 0.5

    rig = make_rig(listen)
    rig.send(Spawn("other", 20, 0, 0))
    rig.world.set(rig.car, Voice())
    rig.step()
    assert [drive.throttle for _, drive in rig.world.each(DriveInput)] == [0.5, 0]


@pytest.mark.parametrize(
    ("key", "channel", "sign"),
    [
        *[(key, "throttle", 1) for key in ("W", "UP")],
        *[(key, "brake", 1) for key in ("S", "DOWN")],
        *[(key, "steer", -1) for key in ("A", "LEFT")],
        *[(key, "steer", 1) for key in ("D", "RIGHT")],
        ("SPACE", "handbrake", 1),
        ("LSHIFT", "nitro", 1),
    ],
)
def test_keys_ramp_as_buttons_do(rig, key, channel, sign):
    rig.hold(key)
    rig.step(12)
    assert getattr(rig.drive, channel) == pytest.approx(0.5 * sign)
    rig.release(key)
    rig.step(6)
    assert getattr(rig.drive, channel) == pytest.approx(0.25 * sign)


def test_input_moves_the_car_in_the_tick_that_it_arrives(rig):
    rig.hold("W")
    rig.release("W")
    rig.step()
    assert rig.drive.throttle == pytest.approx(STEP)
    assert rig.motion.vy > 0


def test_touch_keys_and_pad_all_count_at_once(rig):
    rig.touch("right")
    rig.hold("A")
    rig.send(PadAxis(0, "left_x", -0.575), PadAxis(0, "right_trigger", 0.525))
    rig.wait(0.3)
    assert (rig.drive.steer, rig.drive.throttle) == pytest.approx((-0.5, 0.5))


def test_a_resting_stick_inside_its_dead_zone_does_nothing(rig):
    rig.send(PadAxis(0, "left_x", 0.14), PadAxis(0, "left_trigger", 0.04))
    rig.step()
    assert rig.drive == DriveInput()


def test_auto_throttle_holds_at_one_unless_braking(make_rig):
    rig = make_rig(auto_throttle=True)
    assert rig.drive.throttle == 1
    rig.touch("brake")
    rig.step()
    assert rig.drive.throttle == 0
    rig.send(SetSettings({"auto_throttle": False}), SetController("wheel"))
    rig.step()
    assert rig.drive.throttle == 0


@pytest.mark.parametrize("loss", [Blur(screen="phone-1"), PhonesStatus(away=("phone-1",))])
def test_auto_throttle_lets_go_for_a_lost_phone_until_it_is_touched(rig, loss):
    phone = rig.on("phone-1")
    phone.send(Join("Ann", Settings(touch_controls=True, auto_throttle=True)))
    rig.step(3)
    throttles = [phone.drive.throttle]
    for act in (lambda: rig.send(loss), lambda: phone.tap("left")):
        act()
        rig.step(5)
        throttles.append(phone.drive.throttle)
    assert throttles == [1, 0, 1]


def test_auto_throttle_leaves_an_autopilot_alone(make_rig):
    rigs = [
        make_rig(scene="race", rivals=0, autopilot=True, auto_throttle=on) for on in (False, True)
    ]
    for rig in rigs:
        rig.wait(12)
    assert rigs[0].motion == rigs[1].motion


def test_tilt_steers_by_its_sensitivity_only_while_chosen(rig):
    rig.tilt(0.2)
    rig.step()
    assert rig.drive.steer == 0
    rig.send(SetController(1))
    rig.tilt(0.1)
    rig.step()
    assert rig.drive.steer == pytest.approx(0.25)
    for controller in ("wheel", "tilt"):
        rig.send(SetController(controller))
        rig.step()
        assert rig.drive.steer == 0


def test_tilt_has_a_neutral_pose_and_can_be_inverted(make_rig):
    rig = make_rig(controller="tilt", tilt_invert=True, tilt_sensitivity=2)
    rig.tilt(0.3)
    rig.step()
    rig.send(SetTiltNeutral())
    rig.tilt(0.4)
    rig.step()
    assert rig.drive.steer == pytest.approx(-0.2)


def test_the_master_switch_silences_tilt_and_controls_but_not_keys(make_rig):
    rig = make_rig(controller="tilt", touch_controls=False)
    rig.tilt(0.3)
    rig.touch(*rig.placed("brake").rect.centre, id=1)
    rig.hold("W")
    rig.wait(0.3)
    assert rig.drive == DriveInput(throttle=1)
    assert (rig.state["controls"], rig.state["pointers"]) == ({}, {"1": "world"})


def test_a_scripted_car_holds_each_value_until_given_another(rig):
    rig.send(Spawn("bot", 20, 0, 0), Drive("bot", steer=0.3, throttle=0.6))
    rig.step()
    rig.send(Drive("bot", throttle=0))
    rig.step(5)
    assert rig.world.each(DriveInput)[1][1] == DriveInput(steer=0.3)


def test_input_follows_the_seat_to_another_car(rig):
    rig.hold("W")
    rig.touch("left")
    rig.wait(0.3)
    rig.send(Spawn("bot", 20, 0, 0), TakeCar("bot"))
    rig.step()
    assert [drive for _, drive in rig.world.each(DriveInput)] == [DriveInput(), DriveInput(-1, 1)]


def test_a_lock_zeroes_everything_from_that_tick(make_rig):
    rig = make_rig(auto_throttle=True)
    rig.tap("handbrake")
    rig.touch("left")
    rig.hold("S")
    rig.wait(0.3)
    rig.send(SetCanControl(False), PadAxis(0, "left_x", 1))
    rig.step()
    assert rig.drive == DriveInput()


def test_a_toggle_or_press_does_not_outlast_a_lock(rig):
    rig.tap("handbrake")
    rig.send(SetCanControl(False))
    rig.step()
    rig.tap("nitro")
    rig.send(SetCanControl(True))
    rig.step(5)
    assert rig.drive == DriveInput()


def test_what_is_still_held_at_the_unlock_ramps_from_zero(rig):
    rig.hold("D")
    rig.wait(0.3)
    rig.send(SetCanControl(False))
    rig.touch("throttle")
    rig.wait(0.3)
    rig.send(SetCanControl(True))
    rig.step()
    assert (rig.drive.steer, rig.drive.throttle) == pytest.approx((STEP, STEP))


def test_a_car_is_free_only_when_no_lock_remains(rig):
    lock = rig.world.get(rig.car, Lock)
    countdown = rig.world.spawn(Countdown(100))
    rig.send(SetCanControl(False), EditLayout())
    rig.step()
    for release in (FinishLayout(), SetCanControl(True)):
        rig.send(release)
        rig.step()
        assert not lock.can_control
    rig.world.despawn(countdown)
    rig.step()
    assert lock.can_control
