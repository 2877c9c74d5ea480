import gc
import math
import weakref

import pytest
from pytest import approx

from benchmarks.cars_crashes import FAULTS, crash
from thumbdrive.components import PROP_KINDS, CarSpec, LastPose, Motion, Prop, Wall
from thumbdrive.systems import World
from thumbdrive.systems.driving import Physics, place_car, step_physics

COAST = {"throttle": 1, "brake": 1}  # only the rolling drag


def test_it_runs_alone_and_remembers_the_last_pose(make_world):
    world = make_world(step_physics)
    world.step()
    world.spawn(CarSpec(), motion := Motion(1, 2, 30, 12, -24, 60), last := LastPose())
    world.step()
    assert list(motion.as_dict().values()) == approx([1.1, 1.8, 30.5, 12, -24, 60])
    assert last == LastPose(1, 2, 30)


def test_writing_motion_teleports_or_pushes_a_car(yard):
    by_field, by_column, still = (yard.car(at=(0, y)) for y in (0, 10, 20))
    yard.run(0.1)
    yard.motion(by_field).x = 50
    yard.world.step()
    columns = yard.world.columns(Motion)
    columns.heading[1], columns.vy[1] = 90, 12
    yard.world.step()
    assert yard.motion(by_field).x == 50
    assert (yard.motion(by_column).heading, yard.motion(by_column).y) == approx((90, 10.1), 0.001)
    assert yard.motion(still) == Motion(0, 20)


def test_a_placed_car_is_at_rest_and_leaves_no_streak(yard):
    car = yard.car(velocity=(20, 0))
    yard.run(0.1)
    place_car(yard.world, car, 100, 50, 90)
    assert yard.world.get(car, LastPose) == LastPose(100, 50, 90)
    yard.run(0.1)
    assert yard.motion(car).as_dict() == approx(Motion(100, 50, 90).as_dict())


@pytest.mark.parametrize(("heading", "reach"), [(0, 2.2), (90, 0.9)])
def test_the_collider_is_the_drawn_size(yard, heading, reach):
    yard.world.spawn(Wall(((5.5, -20), (5.5, 20))))
    car = yard.car(at=(4.8 - reach, 0), heading=heading)
    for _ in range(240):
        yard.motion(car).vx = 0.2
        yard.world.step()
    assert yard.motion(car).x == approx(5 - reach, abs=0.04)


@pytest.mark.parametrize("through_columns", [False, True])
def test_a_car_that_is_made_longer_collides_at_its_new_size(yard, through_columns):
    yard.world.spawn(Wall(((10.5, -20), (10.5, 20))))
    car = yard.car(throttle=0.5)
    yard.run(0.5)
    spec = yard.world.columns(CarSpec) if through_columns else yard.world.get(car, CarSpec)
    spec.length = 10
    yard.run(4)
    assert yard.motion(car).x == approx(5, abs=0.1)


def test_an_off_centre_hit_pushes_and_spins_a_car_and_steering_adds_to_that(make_yard):
    turned = []
    for steer in (0, 0.5):
        yard = make_yard()
        victim = yard.car(heading=90)
        yard.car(at=(-4, 1.9), velocity=(15, 0))
        yard.run(0.1)
        assert yard.motion(victim).vx > 2 and yard.motion(victim).spin < -50
        yard.world.despawn(victim + 1)
        yard.press(victim, steer=steer)
        yard.run(1)
        turned.append(yard.motion(victim).heading)
    assert turned[0] < 70
    assert turned[1] == approx(turned[0] - 50)


def test_a_heavy_car_wins_a_shove(yard):
    truck = yard.car("truck", at=(-4, 0), velocity=(15, 0))
    yard.car("sport", at=(4, 0), heading=180, velocity=(-15, 0))
    yard.run(0.15)
    assert yard.motion(truck).vx > 2


@pytest.mark.parametrize("angle", [5, 12, 25])
def test_a_glancing_hit_slides_along_a_wall_of_many_joints(yard, angle):
    yard.world.spawn(Wall(tuple((x, 4.0) for x in range(-10, 200))))
    velocity = 35 * math.cos(math.radians(angle)), 35 * math.sin(math.radians(angle))
    car = yard.car("sport", heading=angle, velocity=velocity, **COAST)
    yard.run(1.5)
    assert yard.hits
    assert yard.motion(car).vx > 0.85 * velocity[0] * math.exp(-0.15)
    assert abs(yard.motion(car).heading) < angle


@pytest.mark.parametrize("rate", [20, 120])
@pytest.mark.parametrize("speed", [49, 200])
def test_cars_meeting_head_on_never_pass_through_each_other(make_yard, rate, speed):
    yard = make_yard(rate)
    pairs = [
        (
            yard.car("sport", (-5 - n / 7, n * 99), 0, (speed, 0), throttle=1, nitro=1),
            yard.car("sport", (5, n * 99 + n % 4 / 4), 180, (-speed, 0), throttle=1, nitro=1),
        )
        for n in range(24)
    ]
    yard.run(0.25)
    assert all(yard.motion(west).x < yard.motion(east).x for west, east in pairs)


@pytest.mark.parametrize("rate", [20, 120])
def test_no_car_passes_a_thin_wall_or_post_even_side_on(make_yard, rate):
    yard = make_yard(rate)
    yard.world.spawn(Wall(((10, -50), (10, 480)), radius=0.02))
    for n in range(10, 20):
        yard.world.spawn(Prop(f"lamp-{n}", PROP_KINDS["lamp"], 10, n * 50))
    cars = [yard.car(at=(n / 3, n * 50), heading=n % 2 * 90, velocity=(150, 0)) for n in range(20)]
    yard.run(0.2)
    assert all(yard.motion(car).x < 10 for car in cars)


@pytest.mark.parametrize(("seed", "rate"), [(1, 120), (2, 20)])
def test_crashes_at_top_speed_leave_no_car_outside_stuck_or_non_finite(seed, rate):
    counts = crash(250, seed, rate)
    assert counts["crashed"] > 230
    assert [counts[fault] for fault in FAULTS] == [0, 0, 0]


def test_hitting_a_wall_is_one_event_and_leaning_on_it_is_none(yard):
    yard.world.spawn(Wall(((3.5, -9), (3.5, 0), (3.5, 9))))
    car = yard.car(velocity=(10, 0), **COAST)
    yard.run(0.2)
    (hit,) = yard.hits
    assert (hit.car, hit.other, hit.x) == (car, None, approx(3, abs=0.01))
    assert hit.speed == approx(12.4, rel=0.03)
    yard.press(car, brake=0)
    yard.run(4)
    yard.hits.clear()
    yard.run(1)
    assert yard.hits == []


def test_each_of_two_cars_is_told_of_their_collision(yard):
    light = yard.car(velocity=(10, 0))
    heavy = yard.car(at=(5, 0), tune={"mass": 2400})
    yard.run(0.2)
    assert [(hit.car, hit.other) for hit in yard.hits] == [(light, heavy), (heavy, light)]
    assert yard.hits[0].speed == approx(2 * yard.hits[1].speed)


def test_a_pile_up_gives_the_same_events_in_the_same_order_every_time(make_yard):
    yards = make_yard(), make_yard()
    for yard in yards:
        for n in range(30):
            x, y = 30 * math.cos(n * math.tau / 30), 30 * math.sin(n * math.tau / 30)
            yard.car(at=(x, y), heading=n * 12 + 181, velocity=(-x, -y), throttle=1)
        yard.run(1.5)
    assert len(yards[0].hits) > 50
    assert yards[0].hits == yards[1].hits


def test_despawning_takes_a_body_out_and_the_other_cars_keep_their_own(yard):
    yard.world.spawn(Motion(x=-7, vx=1))  # a row with no body
    cars = [yard.car(at=(0, 10 * n), velocity=(n, 0), **COAST) for n in range(6)]
    yard.run(0.5)
    yard.world.despawn(cars[1])
    yard.world.remove(cars[3], CarSpec)
    yard.car(at=(0, -50))
    yard.run(0.5)
    assert len(yard.world.resource(Physics).space.bodies) == 5
    for n in (0, 2, 4, 5):
        assert (yard.motion(cars[n]).x, yard.motion(cars[n]).y) == approx(
            (0.9516 * n, 10 * n), 1e-3
        )


@pytest.mark.parametrize("field", ["x", "heading", "vx", "spin"])
@pytest.mark.parametrize("value", [math.nan, math.inf])
@pytest.mark.parametrize("ticks_before", [0, 1])
def test_a_value_that_is_not_finite_is_an_error_that_names_the_entity(
    make_world, field, value, ticks_before
):
    world = make_world(step_physics)
    world.spawn(CarSpec(), Motion(y=50))
    entity = world.spawn(CarSpec(), motion := Motion())
    for _ in range(ticks_before):
        world.step()
    setattr(motion, field, value)
    with pytest.raises(ValueError, match=f"Entity {entity} has"):
        world.step()


def test_a_size_of_zero_is_an_error_that_names_the_car(yard):
    yard.world.get(yard.car(), CarSpec).width = 0
    with pytest.raises(ValueError, match="'car-1' needs a length, width and mass"):
        yard.world.step()


def test_an_absurd_speed_is_capped_so_that_the_tick_ends(yard):
    car = yard.car(velocity=(1e12, 0), **COAST)
    yard.run(0.1)
    assert yard.speed(car) == approx(400, rel=0.02)


def test_a_closed_world_lets_go_of_its_space():
    with World(step_physics) as world:
        world.spawn(CarSpec(), Motion())
        world.spawn(Wall(((5, 0), (5, 5))))
        world.step()
        space = weakref.ref(world.resource(Physics).space)
    del world
    gc.collect()
    assert space() is None
