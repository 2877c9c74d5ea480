import pytest

from thumbdrive.components import (
    CarReset,
    LapDone,
    Motion,
    Progress,
    Rejected,
    RejoinPack,
    ResetCar,
    Standing,
    TrackPosition,
)


def test_a_reset_stands_the_car_on_the_road_facing_onward(heat, oval):
    race = heat(oval)
    race.go_to(50, offset=10)
    race.world.update(race.cars[0], Motion, heading=170, vx=-9, spin=90)
    race.wait(1.2)
    race.step(ResetCar("car-0"))
    assert race.get(Motion).as_dict() == pytest.approx(Motion(47, 0).as_dict(), abs=0.05)
    assert race.get(Progress).distance == pytest.approx(47, abs=0.05)
    assert not race.get(Standing).wrong_way


def test_no_run_of_resets_gains_distance(heat, eight):
    race = heat(eight)
    for along in range(0, int(eight.length), 13):
        race.go_to(along, offset=4)
        before = race.get(Progress).distance
        race.step(ResetCar("car-0"), ResetCar("car-0"))
        race.step()
        assert before - 25 < race.get(Progress).distance < before
        assert race.get(TrackPosition).along == pytest.approx(
            race.get(Progress).distance % eight.length
        )


def test_a_reset_does_not_undo_driving_backwards(heat, oval):
    race = heat(oval)
    race.go_to(10 - oval.length)
    race.step(ResetCar("car-0"))
    assert race.get(Progress).distance == pytest.approx(7 - oval.length, abs=0.1)


def test_after_a_short_cut_a_reset_goes_back_to_where_the_car_left(heat, oval):
    race = heat(oval)
    race.go_to(50)
    race.cut(50 + 0j, 50 + 80j)
    race.step(ResetCar("car-0"))
    assert (race.get(Motion).x, race.get(Progress).distance) == pytest.approx((47, 47), abs=0.1)
    assert not race.get(Progress).astray


def test_a_reset_never_lands_on_another_car(heat, oval):
    race = heat(oval, ["sport"] * 3)
    for car in range(3):
        race.go_to(50, offset=9, car=car)
    race.step(*(ResetCar(f"car-{car}") for car in range(3)))
    a, b, c = (complex(race.get(Motion, car).x, race.get(Motion, car).y) for car in range(3))
    assert min(abs(a - b), abs(b - c), abs(a - c)) > 5


def test_nothing_is_reset_during_the_countdown(heat, oval):
    race = heat(oval, countdown=1)
    race.step(ResetCar("car-0"))
    assert not race.seen(CarReset)


def test_resetting_a_car_that_is_not_there_is_rejected(heat, oval):
    race = heat(oval)
    race.step(ResetCar("nobody"))
    assert "nobody" in race.seen(Rejected)[0].reason


def test_the_reset_key_resets_the_screens_car(make_rig):
    rig = make_rig(scene="race", rivals=0, tick_rate=30)
    rig.wait(3.1)
    rig.motion.heading = 180
    rig.press("R")
    rig.step()
    assert rig.motion.heading == pytest.approx(0, abs=1)


def test_a_car_left_behind_rejoins_behind_the_leader_at_its_speed(heat, oval):
    race = heat(oval, ["sport", "sport"], laps=3)
    race.go_to(80, car=1)
    race.world.update(race.cars[1], Motion, vx=20)
    race.step(RejoinPack("car-0"))
    assert race.get(Progress).distance == pytest.approx(71, abs=0.1)
    assert race.get(Motion).vx == pytest.approx(20, abs=0.1)


def test_a_lap_in_which_a_car_was_carried_sets_no_record(heat, oval):
    race = heat(oval, ["sport", "sport"], laps=4)
    race.go_to(oval.length - 50)
    race.go_to(oval.length + 80, car=1)
    race.step(RejoinPack("car-0", behind="car-1"))
    race.go_to(2 * oval.length + 1)
    assert (race.get(Progress).laps, race.get(Progress).best_lap) == (2, 0)
    race.go_to(3 * oval.length + 1)
    assert [lap.timed for lap in race.seen(LapDone) if lap.car == race.cars[0]] == [
        False,
        False,
        True,
    ]
