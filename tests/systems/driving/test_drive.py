import math
import random

import msgspec.inspect
import pytest
from pytest import approx

from thumbdrive.components import CarModel, CarSpec, DriveInput, Ground, Handling, Motion, Stride
from thumbdrive.systems.driving import drive_cars

RATES = pytest.mark.parametrize("rate", [20, 120, 1000])


@RATES
def test_the_classic_car_gives_its_reference_figures(make_yard, rate):
    yard = make_yard(rate)
    launching = yard.car(throttle=1)
    coasting = yard.car(at=(0, 100), velocity=(10, 0))
    turning = yard.car(at=(0, 200), steer=1)
    yard.run(1)
    assert yard.speed(coasting) == approx(2.471, rel=0.002)
    assert yard.motion(turning).heading == approx(-100)
    yard.run(1)
    assert yard.speed(launching) == approx(7.25, rel=0.004)
    assert yard.motion(launching).x == approx(7.49, rel=0.004)


@pytest.mark.parametrize("model", ["classic", "sport"])
def test_the_tick_rate_does_not_change_the_path(make_yard, model):
    ends = []
    for rate in (1000, 120, 60, 20):
        yard = make_yard(rate)
        car = yard.car(model, throttle=1)
        for inputs in ({}, {"steer": 0.8}, {"steer": -1, "throttle": 0}, {"brake": 0.5}):
            yard.press(car, **inputs)
            yard.run(1.5 if yard.world.time < 2.5 else 0.5)
        ends.append(complex(yard.motion(car).x, yard.motion(car).y))
    assert max(abs(end - ends[0]) for end in ends) < 0.005 * abs(ends[0])


def test_the_tick_rate_does_not_change_a_drift_on_nitro(make_yard):
    ends = []
    for rate in (1000, 120, 60, 20):
        yard = make_yard(rate)
        car = yard.car("sport", velocity=(25, 0), throttle=1, steer=0.7, handbrake=1)
        for inputs, seconds in (({}, 0.2), ({"handbrake": 0}, 1), ({"nitro": 1, "steer": 0}, 1.5)):
            yard.press(car, **inputs)
            yard.run(seconds)
        ends.append(complex(yard.motion(car).x, yard.motion(car).y))
    assert max(abs(end - ends[0]) for end in ends) < 0.01 * abs(ends[0])


def test_the_engine_pushes_along_the_heading_in_step_with_the_throttle(yard):
    car = yard.car(heading=30, throttle=0.5)
    yard.run(2)
    assert math.degrees(math.atan2(yard.motion(car).vy, yard.motion(car).vx)) == approx(30)
    assert yard.speed(car) == approx(7.25 / 2, rel=0.002)


def test_the_engine_stops_at_the_top_speed_and_the_brake_at_the_reverse_limit(yard):
    ahead, back = yard.car(throttle=1), yard.car(at=(0, 50), velocity=(5, 0), brake=1)
    yard.run(9)
    assert (yard.motion(ahead).vx, yard.motion(back).vx) == approx((20, -10))


def test_the_limit_is_on_forward_speed_alone(yard):
    car = yard.car(velocity=(0, 30), tune={"drift": 1.0}, throttle=1)
    yard.run(1)
    assert yard.motion(car).vx == approx(3.81, rel=0.01)


def test_a_car_past_its_top_speed_is_slowed_only_by_drag(yard):
    car = yard.car(velocity=(30, 0), throttle=1)
    yard.run(1)
    assert yard.speed(car) == approx(30 * math.exp(-0.1))


def test_both_pedals_give_the_difference(yard):
    both = yard.car(throttle=1, brake=0.25)
    eased = yard.car(at=(0, 50), throttle=0.75)
    level = yard.car("sport", at=(0, 100), throttle=1, brake=1)
    yard.run(1)
    assert yard.speed(both) == approx(yard.speed(eased))
    assert yard.speed(level) == 0


@RATES
def test_grip_takes_from_the_sideways_speed_alone(make_yard, rate):
    yard = make_yard(rate)
    car = yard.car(velocity=(10, 10), throttle=1, brake=1)
    yard.run(0.2)
    assert yard.motion(car).vx == approx(10 * math.exp(-0.02))
    assert yard.motion(car).vy == approx(10 * math.exp(-0.02) * 0.95**10)


def test_a_pedal_puts_the_drag_straight_back(yard):
    car = yard.car(velocity=(20, 0))
    yard.run(1)
    before = yard.speed(car)
    yard.press(car, throttle=1, brake=1)
    yard.run(1)
    assert yard.speed(car) == approx(before * math.exp(-0.1))
    yard.press(car, throttle=0, brake=0)
    yard.run(1)
    assert yard.speed(car) == approx(before * math.exp(-0.1) * 0.2471, rel=0.002)


@pytest.mark.parametrize(
    ("full_steer_speed", "speed", "turn"),
    [(8, 12, -50), (8, 4, -25), (8, 0, 0), (8, -4, 25), (8, -9, 50), (0, 0, -50), (0, -9, -50)],
)
def test_steering_fades_at_rest_and_mirrors_in_reverse(yard, full_steer_speed, speed, turn):
    car = yard.car(velocity=(speed, 0), tune={"full_steer_speed": full_steer_speed}, steer=0.5)
    yard.car("sport", at=(0, 50))
    yard.world.step()
    assert yard.motion(car).heading * 120 == approx(turn, rel=0.01)


def test_the_handbrake_stops_a_car_without_reversing_it(yard):
    held = yard.car(velocity=(15, 0), handbrake=1)
    free = yard.car(at=(0, 50), velocity=(15, 0))
    yard.run(0.5)
    assert yard.speed(held) < yard.speed(free) - 2
    yard.run(2)
    assert yard.motion(held).vx == 0


def test_the_handbrake_cuts_grip(yard):
    held = yard.car(velocity=(0, 10), handbrake=1)
    free = yard.car(at=(50, 0), velocity=(0, 10))
    yard.run(0.5)
    assert yard.motion(held).vy > 2 * yard.motion(free).vy


@pytest.mark.parametrize("model", ["sport", "rally", "truck"])
@pytest.mark.parametrize("steer", [0, 0.5, 1])
def test_a_held_handbrake_costs_ground_speed_even_on_full_throttle(yard, model, steer):
    held = yard.car(model, velocity=(25, 0), throttle=1, steer=steer, handbrake=1)
    free = yard.car(model, at=(0, 500), velocity=(25, 0), throttle=1, steer=steer)
    yard.run(1)
    assert yard.speed(held) < yard.speed(free) - 2


def test_surfaces_scale_grip_and_drag(yard):
    car = yard.car(velocity=(10, 10), throttle=1, brake=1)
    yard.world.update(car, Ground, grip=0.2, drag=5)
    yard.run(1)
    assert yard.motion(car).vx == approx(10 * math.exp(-0.5))
    assert yard.motion(car).vy == approx(10 * math.exp(-0.5) * 0.95**10)


def test_a_car_can_feel_only_part_of_a_surface(yard):
    car = yard.car(velocity=(10, 0), tune={"surface_effect": 0.25}, throttle=1, brake=1)
    yard.world.update(car, Ground, drag=5)
    yard.run(1)
    assert yard.speed(car) == approx(10 * math.exp(-0.2))


def test_lifting_off_on_sand_is_no_wall_and_on_ice_is_slippery(yard):
    sand, ice = yard.car(velocity=(10, 0)), yard.car(at=(0, 50), velocity=(10, 0))
    yard.world.update(sand, Ground, drag=8)
    yard.world.update(ice, Ground, drag=0.5)
    yard.run(1)
    assert yard.speed(sand) == approx(2.471 * math.exp(-0.7), rel=0.002)
    assert yard.speed(ice) == approx(10 * math.sqrt(0.2471), rel=0.002)


def test_skid_is_nothing_in_an_easy_bend_and_full_under_the_handbrake(yard):
    easy = yard.car("sport", velocity=(30, 0), throttle=1, steer=0.6)
    locked = yard.car("sport", at=(0, 500), velocity=(30, 0), handbrake=1)
    yard.run(0.5)
    assert [yard.world.get(car, Handling).skid for car in (easy, locked)] == [0, 1]
    assert yard.world.get(easy, Handling).sideways > 1


def test_a_spec_changed_mid_run_takes_effect(yard):
    car = yard.car(velocity=(20, 0), throttle=1)
    yard.run(0.1)
    yard.world.columns(CarSpec).max_speed = 22
    yard.run(2)
    assert yard.speed(car) == approx(22)


def test_one_car_drives_the_same_whatever_the_others_do(make_yard):
    alone, crowd = make_yard(), make_yard()
    cars = [yard.car(throttle=1, steer=0.3) for yard in (alone, crowd)]
    crowd.car("sport", at=(0, 500), throttle=1, nitro=1, handbrake=1, steer=1)
    crowd.car("truck", at=(0, 900), velocity=(5, 5))
    alone.run(2)
    crowd.run(2)
    assert crowd.motion(cars[1]).as_dict() == approx(alone.motion(cars[0]).as_dict())


def test_it_runs_alone_on_the_fewest_components_and_leaves_other_things_be(make_world):
    world = make_world(drive_cars)
    world.spawn(CarSpec(), car := Motion(vy=1), DriveInput(throttle=1, steer=1), turn := Stride())
    world.spawn(ghost := Motion(heading=30, vx=3, vy=-4))
    world.step()
    assert (car.vx, car.vy) == approx((4 / 120, 0.95 ** (50 / 120)), rel=0.002)
    assert turn.turn == -100
    assert (ghost.vx, ghost.vy) == (3, -4)


@pytest.mark.parametrize("rate", [20, 120])
def test_any_car_that_a_file_may_hold_stays_finite_under_any_input(make_yard, rate):
    yard, chance = make_yard(rate), random.Random(0)
    fields = msgspec.inspect.type_info(CarModel).fields
    limits = {f.name: (f.type.ge, f.type.le) for f in fields if hasattr(f.type, "ge")}
    for n in range(200):
        extremes = {name: chance.choice(ends) for name, ends in limits.items()}
        yard.car("sport", at=(n % 15 * 25, n // 15 * 25), heading=n * 7, tune=extremes)
    inputs = yard.world.columns(DriveInput).floats
    for _ in range(10):
        inputs[:] = [[chance.choice((0, 0.5, 1)) for _ in row] for row in inputs]
        yard.run(0.5)
    assert len(limits) == 17
    assert abs(yard.world.columns(Motion).floats[:2]).max() < 1500
