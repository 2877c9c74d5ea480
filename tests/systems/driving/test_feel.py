"""How the demo's cars feel, on keys alone and through the whole pipeline."""

import math
from functools import cache

import pytest

from benchmarks.cars_driver import Style, best_clean_lap, clean_lap
from thumbdrive.components import Ground, Handling, Motion
from thumbdrive.files.reading import shipped
from thumbdrive.files.tracks import load_track

DEMO_CARS = ["sport", "rally", "truck"]


@cache
def lap(track, car="sport", **style):
    return clean_lap(track, car, Style(**style))


@pytest.mark.parametrize(
    ("track", "car"),
    [*((track, "sport") for track in shipped("tracks")), ("canyon", "rally"), ("harbour", "truck")],
)
def test_a_driver_with_slow_reactions_and_only_keys_laps_cleanly(track, car):
    assert load_track(track).length / lap(track, car) > 22


def test_nitro_gains_time_over_a_lap():
    assert lap("crossroads", nitro=True) < lap("crossroads", "sport") - 0.5 < math.inf


def test_drifting_gains_time_over_the_most_daring_clean_lap_without_it():
    assert best_clean_lap("crossroads", drift=True) < best_clean_lap("crossroads") - 0.5 < math.inf


def flying(make_rig, car):
    rig = make_rig(car=car)
    rig.world.update(rig.car, Motion, vy=28.0)
    rig.hold("UP")
    return rig


@pytest.mark.parametrize("car", DEMO_CARS)
def test_one_tap_starts_a_drift_that_tapped_steering_holds_and_letting_go_ends(make_rig, car):
    rig = flying(make_rig, car)
    handling = rig.world.get(rig.car, Handling)
    rig.hold("LEFT", "SPACE")
    rig.wait(0.1)
    rig.release("SPACE")
    rig.wait(0.4)
    for _ in range(5):
        rig.release("LEFT")
        rig.wait(0.15)
        rig.hold("LEFT")
        rig.wait(0.3)
        assert handling.slide > 0.6 and handling.skid > 0.6 and handling.forward > 25
    rig.release("LEFT")
    rig.wait(1.3)
    assert (handling.slide, handling.skid) == (0, 0)


@pytest.mark.parametrize("car", DEMO_CARS)
def test_a_drift_takes_a_hairpin_sooner_tighter_and_faster(make_rig, car):
    def hairpin(*keys):
        rig = flying(make_rig, car)
        rig.hold("LEFT", *keys)
        rig.wait(0.15)
        rig.release(*keys)
        while rig.motion.vx < 0:
            rig.step()
        return rig.world.time, -rig.motion.x, -rig.motion.vy

    (grip_time, grip_width, grip_exit), (time, width, exit_speed) = hairpin(), hairpin("SPACE")
    assert time < grip_time - 0.2 and width < grip_width + 2 and exit_speed > grip_exit + 1


def test_each_car_is_best_at_something(yard):
    def speeds(seconds, drag=1.0):
        cars = {name: yard.car(name, (0, 9 * n), throttle=1) for n, name in enumerate(DEMO_CARS)}
        yard.world.columns(Ground).drag = drag
        yard.run(seconds)
        reached = {name: yard.speed(car) for name, car in cars.items()}
        for car in cars.values():
            yard.world.despawn(car)
        return sorted(reached, key=reached.get, reverse=True)

    assert speeds(1) == ["rally", "sport", "truck"]
    assert speeds(4.5)[0] == "sport"
    assert speeds(9)[0] == "truck"
    assert speeds(6, drag=6) == ["rally", "truck", "sport"]
