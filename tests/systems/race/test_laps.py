import numpy as np
import pytest

from thumbdrive.components import (
    CarFinished,
    Countdown,
    CountdownBeep,
    LapDone,
    Motion,
    Progress,
    Race,
    Standing,
    TrackPosition,
)
from thumbdrive.systems.race import RACE, count_down, count_laps
from thumbdrive.systems.world import World


def crossings(track):
    """Metres along the figure of eight at which it passes through its junction."""
    distance = np.hypot(*track.centre.T)
    half = len(distance) // 2
    return distance[:half].argmin() * track.spacing, (
        half + distance[half:].argmin()
    ) * track.spacing


def test_a_lap_counts_at_the_line_after_going_all_the_way_round(heat, oval):
    race = heat(oval, laps=2)
    race.go_to(oval.length - 0.5)
    assert race.get(Progress).laps == 0
    race.go_to(oval.length + 0.5)
    assert race.get(Progress).laps == 1
    assert [(lap.lap, lap.best) for lap in race.seen(LapDone)] == [(1, True)]
    assert not race.world.single(Race).finished


def test_rocking_over_the_line_gains_no_lap(heat, oval):
    race = heat(oval, laps=3)
    for lap in (0, 1):
        for _ in range(3):
            race.go_to(lap * oval.length + 10)
            race.go_to(lap * oval.length - 10)
        assert race.get(Progress).laps == lap


def test_a_lap_backwards_gains_nothing(heat, oval):
    race = heat(oval)
    race.go_to(-oval.length - 20)
    race.go_to(-oval.length + 20)
    assert race.get(Progress).laps == 0
    assert race.get(Progress).distance < 0


def test_running_wide_on_the_verge_still_counts(heat, oval):
    for offset in (-10.5, 10.5):
        race = heat(oval)
        race.cut(race.spot(-5), race.spot(-5, offset))
        race.go_to(oval.length + 1, offset)
        assert race.get(Progress).laps == 1


def test_cutting_across_the_infield_gains_no_lap_or_place(heat, oval):
    race = heat(oval, ["sport", "sport"])
    race.go_to(60, car=1)
    race.go_to(50)
    race.cut(50 + 0j, 50 + 80j)
    race.wait(0.2)
    assert race.get(Standing).place == 2
    assert race.get(Standing).wrong_way
    race.follow(race.get(TrackPosition).along, oval.length + 10)
    assert race.get(Progress).laps == 0
    assert race.get(Progress).best_lap == 0
    race.follow(10, oval.length + 1)
    assert race.get(Progress).laps == 1


def test_circling_inside_the_walls_gains_nothing(heat, oval):
    race = heat(oval)
    race.cut(race.spot(-5), race.spot(-5, 25))
    race.follow(-5, oval.length + 20, 25)
    assert race.get(Progress).laps == 0
    assert race.get(Progress).furthest < 5


def test_driving_straight_over_a_crossing_keeps_to_the_own_section(heat, eight):
    for offset in (-5, 0, 5):
        race = heat(eight)
        distances = []
        for along in np.arange(-5, eight.length + 2):
            race.put(race.spot(along, offset))
            distances.append(race.get(Progress).distance)
        assert np.diff(distances) == pytest.approx(1, abs=0.3)
        assert race.get(Progress).laps == 1


def test_turning_off_at_a_crossing_gains_no_lap(heat, eight):
    first, second = crossings(eight)
    race = heat(eight)
    race.go_to(first)
    race.follow(second, eight.length + 10)
    assert race.get(Progress).laps == 0
    assert race.get(Progress).distance < first


def test_a_car_that_took_the_wrong_road_can_go_back_and_lose_no_lap(heat, eight):
    first, second = crossings(eight)
    race = heat(eight)
    race.go_to(first)
    race.follow(second, second + 50)
    assert race.get(Progress).astray
    race.follow(second + 50, second)
    race.follow(first, eight.length + 1)
    assert race.get(Progress).laps == 1
    assert not race.get(Progress).astray


@pytest.mark.parametrize("rate", [20, 47, 120])
def test_lap_times_are_interpolated_within_a_tick(heat, oval, rate):
    race, speed = heat(oval, laps=2, rate=rate), 71.3
    start = race.get(Progress).distance
    while not race.get(Progress).finished:
        race.put(race.spot(start + speed * (race.world.tick + 1) / rate))
    first, second = race.seen(LapDone)
    assert first.time == pytest.approx((oval.length - start) / speed, abs=1e-4)
    assert second.time == pytest.approx(oval.length / speed, abs=1e-4)
    assert race.get(Progress).best_lap == second.time
    assert race.get(Progress).finish_time == pytest.approx(first.time + second.time)


def test_a_slower_lap_leaves_the_best_alone(heat, oval):
    race = heat(oval, laps=0)
    race.go_to(oval.length + 1)
    race.wait(1)
    race.go_to(2 * oval.length + 1)
    first, second = race.seen(LapDone)
    assert (race.get(Progress).best_lap, race.get(Progress).last_lap) == (first.time, second.time)
    assert not second.best
    assert not race.get(Progress).finished


def test_a_photo_finish_in_one_tick_goes_to_the_car_that_crossed_first(heat, oval):
    race = heat(oval, ["sport", "sport"])
    race.go_to(oval.length - 0.6, car=0)
    race.go_to(oval.length - 0.1, car=1)
    race.world.update(race.cars[0], Motion, x=0.9)
    race.put(0.4 + 0j, car=1)
    assert [(end.car, end.place) for end in race.seen(CarFinished)] == [
        (race.cars[1], 1),
        (race.cars[0], 2),
    ]
    assert [race.get(Standing, car).place for car in (0, 1)] == [2, 1]
    assert race.world.single(Race) == Race(1, 0.0, finishers=2, finished=True)


def test_a_finished_car_keeps_its_laps_and_place(heat, oval):
    race = heat(oval, ["sport", "sport"])
    race.go_to(oval.length + 1)
    race.go_to(2 * oval.length + 5, car=1)
    assert race.get(Progress, 1).laps == 1
    assert [race.get(Standing, car).place for car in (0, 1)] == [1, 2]


def test_the_race_ends_when_the_last_car_still_out_is_removed(heat, oval):
    race = heat(oval, ["sport", "sport"])
    race.go_to(oval.length + 1)
    race.world.despawn(race.cars[1])
    race.step()
    assert race.world.single(Race).finished


def test_going_the_wrong_way_is_told_until_the_car_turns_round(heat, oval):
    race = heat(oval)
    race.world.update(race.cars[0], Motion, heading=180, vx=-10)
    race.wait(0.4)
    assert not race.get(Standing).wrong_way
    race.wait(0.7)
    assert race.get(Standing).wrong_way
    race.world.update(race.cars[0], Motion, heading=0, vx=10)
    race.wait(0.2)
    assert not race.get(Standing).wrong_way


def test_backing_out_of_trouble_is_not_the_wrong_way(heat, oval):
    race = heat(oval)
    race.world.update(race.cars[0], Motion, vx=-5)
    race.wait(2)
    assert not race.get(Standing).wrong_way


@pytest.mark.parametrize("rate", [20, 120, 333])
def test_the_countdown_beeps_each_second_and_then_goes(rate):
    beeps = []
    with World(count_down, tick_rate=rate) as world:
        world.spawn(Countdown(3))
        for _ in range(4 * rate):
            world.step()
            beeps += [(beep.number, world.tick) for beep in world.events(CountdownBeep)]
        assert not world.each(Countdown)
    assert beeps == [(3, 1), (2, rate + 1), (1, 2 * rate + 1), (0, 3 * rate)]


def test_the_clock_starts_when_the_countdown_ends(heat, oval):
    race = heat(oval, countdown=1)
    race.wait(0.9)
    assert race.world.single(Race).start is None
    race.wait(0.5)
    assert race.world.single(Race).start == race.get(Progress).lap_start == pytest.approx(1)


def test_laps_are_counted_alone_from_what_a_test_sets(oval):
    with World(count_laps) as world:
        world.spawn(oval, Race(laps=1, start=0.0))
        car = world.spawn(Progress(distance=oval.length - 0.25), TrackPosition(moved=1.0))
        world.step()
        assert world.get(car, Progress).finish_time == pytest.approx(world.dt / 4)


@pytest.mark.parametrize("alone", RACE, ids=lambda item: item.name)
def test_each_system_runs_with_no_cars_and_with_no_track(alone, oval):
    for things in ((), (oval, Race()), (Motion(), Progress(), Standing())):
        with World(alone) as world:
            world.spawn(*things)
            for _ in range(13):
                world.step()
            assert not world.events(LapDone, CarFinished)
