import math

import pytest
from pytest import approx

from thumbdrive.components import PROP_KINDS, Paused, Prop, Wall
from thumbdrive.systems.driving import Physics


def add(yard, kind, x, y=0.0, **fields):
    return yard.world.spawn(Prop(f"{kind}-{x}-{y}", PROP_KINDS[kind], x, y, **fields))


def counts(yard):
    space = yard.world.resource(Physics).space
    return len(space.bodies), len(space.shapes)


@pytest.mark.parametrize("kind", ["rock", "barrier", "lamp", "house"])
def test_a_fixed_prop_stops_a_car_and_is_named_in_the_event(yard, kind):
    prop = add(yard, kind, 12, heading=90)
    car = yard.car(velocity=(20, 0), throttle=1)
    yard.run(1)
    assert yard.motion(car).x < 10
    assert (yard.hits[0].car, yard.hits[0].other) == (car, prop)
    assert yard.world.get(prop, Prop).x == 12


def test_scenery_is_driven_through(yard):
    add(yard, "rock", 10, solid=False)
    car = yard.car(velocity=(20, 0), throttle=1)
    yard.run(1)
    assert (yard.motion(car).x, yard.hits) == (approx(20), [])


@pytest.mark.parametrize("kind", ["cone", "hay"])
def test_a_light_prop_is_static_until_hit_then_flies_and_rests_and_can_be_hit_again(yard, kind):
    prop = add(yard, kind, 10)
    car = yard.car(velocity=(20, 0), throttle=1)
    yard.run(0.2)
    assert counts(yard) == (1, 2)
    yard.run(0.2)
    assert counts(yard) == (2, 2)
    assert [(hit.car, hit.other) for hit in yard.hits] == [(car, prop)]
    assert 18 < yard.speed(car) < 20.01
    yard.world.despawn(car)
    yard.run(3)
    rested = yard.world.get(prop, Prop)
    assert rested.x > 17 and counts(yard) == (0, 1)
    yard.run(0.2)
    assert yard.world.get(prop, Prop) is rested
    yard.car(at=(rested.x, rested.y - 5), heading=90, velocity=(0, 20))
    yard.run(0.5)
    assert yard.world.get(prop, Prop).y > rested.y + 3


def test_a_field_of_cones_scatters_and_all_come_to_rest(yard):
    cones = [add(yard, "cone", 10 + x * 0.85, y * 0.85 - 3) for x in range(8) for y in range(8)]
    cars = [yard.car("sport", at=(0, y), velocity=(35, 0), throttle=1) for y in (-1.1, 1.1)]
    yard.run(1)
    assert all(yard.speed(car) > 25 for car in cars)
    for car in cars:
        yard.press(car, throttle=0)
    yard.run(5)
    assert sum(yard.world.get(cone, Prop).x > 17 for cone in cones) > 20
    assert counts(yard)[0] < 2 + 12  # those that lean on a car stay loose
    for car in cars:
        yard.world.despawn(car)
    yard.run(0.5)
    assert counts(yard) == (0, 64)


def test_a_flying_prop_can_be_demolished_or_moved(yard):
    gone, moved = add(yard, "cone", 4, -0.5), add(yard, "cone", 4, 0.5)
    car = yard.car(velocity=(20, 0), throttle=1)
    yard.run(0.2)
    assert counts(yard) == (3, 3)
    yard.world.despawn(gone)
    yard.world.update(moved, Prop, x=-50.0)
    yard.run(0.8)
    assert counts(yard) == (1, 2)
    assert (yard.world.get(moved, Prop).x, yard.motion(car).x) == approx((-50, 20), abs=0.2)


def test_what_is_built_and_demolished_in_a_long_pause_counts_afterwards(yard):
    old = yard.world.spawn(Wall(((6, -9), (6, 9))))
    car = yard.car(velocity=(20, 0), throttle=1)
    yard.world.step()
    pause = yard.world.spawn(Paused())
    yard.world.despawn(old)
    for _ in range(300):
        passing = add(yard, "rock", 10)
        yard.world.step()
        yard.world.despawn(passing)
    yard.world.spawn(Wall(((20, -9), (20, 9))))
    yard.run(1)
    yard.world.despawn(pause)
    yard.run(1)
    assert 15 < yard.motion(car).x < 18
    assert counts(yard) == (1, 2)


@pytest.mark.parametrize("points", [((9, 0),), ((9, 0), (9, 0)), ((9, -5), (9, 0), (9, 0), (9, 5))])
def test_a_wall_may_repeat_a_point_or_be_only_one(yard, points):
    yard.world.spawn(Wall(points))
    yard.world.spawn(Wall(()))
    car = yard.car(velocity=(20, 0))
    yard.run(1)
    assert yard.motion(car).x < 7


@pytest.mark.parametrize(
    "thing", [Wall(((0, 0), (math.nan, 1))), Prop("cone", PROP_KINDS["cone"], math.inf, 0)]
)
def test_an_obstacle_that_is_not_finite_is_an_error(yard, thing):
    yard.world.spawn(thing)
    with pytest.raises(ValueError, match="needs a finite position"):
        yard.world.step()
