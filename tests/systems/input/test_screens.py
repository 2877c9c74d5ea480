from thumbdrive.components import (
    MAX_SCREENS,
    Arm,
    ChangeScene,
    Drive,
    Leave,
    Player,
    Quit,
    Rejected,
    Screen,
    ScreenReport,
    Seat,
    Seated,
    SetPaused,
    SetSettings,
    Spawn,
    TakeCar,
)


def do(rig, *events):
    rig.send(*events)
    rig.step(2)


def guest(rig, name="Ada"):
    rig.session.join("phone-1", name, "device")
    rig.step(2)
    return rig.on("phone-1")


def reasons(rig):
    return [rejection.reason for rejection in rig.seen(Rejected)]


def test_a_pause_holds_the_cars_until_it_is_lifted(rig):
    rig.hold("W")
    do(rig, SetPaused(True))
    assert rig.motion.vy == 0
    do(rig, SetPaused(False))
    assert rig.motion.vy > 0


def test_a_guest_cannot_pause_restart_or_quit(rig):
    world = rig.world
    do(guest(rig), SetPaused(True), ChangeScene(), Quit())
    assert (world.paused, rig.world, rig.session.finished) == (False, world, False)


def test_joining_again_renames_a_guest(rig):
    guest(rig)
    assert rig.world.get(guest(rig, "Bo").screen, Player) == Player("Bo", 1)


def test_the_window_never_leaves_and_a_guest_who_rejoins_at_once_stays(rig):
    phone = guest(rig)
    phone.send(Leave())
    rig.send(Leave())
    guest(rig)
    assert [screen.name for _, screen in rig.world.each(Screen)] == ["window", "phone-1"]


def test_screens_past_the_limit_are_refused(rig):
    do(rig, *(ScreenReport(600, 400, screen=f"screen-{n}") for n in range(MAX_SCREENS)))
    assert reasons(rig) == ["more than the limit of 32 screens"]


def test_a_report_with_no_size_still_tells_of_the_sensor(rig):
    do(rig, ScreenReport(500, 0, no_tilt="Needs HTTPS"))
    assert rig.world.get(rig.screen, Screen) == Screen(no_tilt="Needs HTTPS")


def test_a_car_is_seated_only_while_a_screen_sits_in_it(rig):
    do(rig, Spawn("other", 20, 0, 0), TakeCar("other"), TakeCar("other"))
    assert ([car for car, _ in rig.world.each(Seated)], reasons(rig)) == ([rig.car], [])
    rig.world.despawn(rig.car)
    rig.step()
    assert rig.world.get(rig.screen, Seat) == Seat()


def test_a_car_cannot_be_taken_from_another_screen(rig):
    do(guest(rig), TakeCar("player"))
    assert reasons(rig) == ["someone else is driving player"]


def test_a_name_that_matches_nothing_is_refused_with_that_name(rig):
    for event in (TakeCar("ghost"), Drive("ghost"), Arm("ghost"), SetSettings({"ghost": 1})):
        do(rig, event)
    assert ["ghost" in reason for reason in reasons(rig)] == [True] * 4
    assert "build, demolish" in reasons(rig)[2]


def test_a_script_can_drive_any_car(rig):
    do(rig, Drive("player", brake=0.5))
    assert rig.drive.brake == 0.5
