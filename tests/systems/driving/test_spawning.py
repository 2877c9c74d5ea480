import pytest

from thumbdrive.components import (
    Car,
    Drive,
    Garage,
    Motion,
    Nitro,
    Paused,
    Rejected,
    ScriptInput,
    Spawn,
)
from thumbdrive.files.cars import load_car
from thumbdrive.systems.driving import spawn_cars, spawning


@pytest.fixture
def world(make_world):
    return make_world(spawn_cars)


def reasons(world):
    return [event.reason for event in world.events(Rejected)]


def test_a_spawn_makes_a_scripted_classic_car_even_in_a_pause(world):
    world.spawn(Paused())
    world.step([Spawn("a", 1, 2, 30, vx=4, vy=5)])
    car = world.named(Car, "a")
    assert world.get(car, Motion) == Motion(1, 2, 30, 4, 5)
    assert world.has(car, ScriptInput) and not world.has(car, Nitro)


def test_other_models_come_from_the_garage(world):
    world.spawn(Garage({"rally": load_car("rally")}))
    world.step([Spawn("a", 0, 0, 0, car="rally"), Spawn("b", 9, 0, 0, car="bus")])
    assert world.get(world.named(Car, "a"), Nitro).push == 18
    assert reasons(world) == ["'bus' is not one of the cars: classic, rally"]


def test_a_name_is_used_once(world):
    world.step([Spawn("a", 0, 0, 0), Spawn("a", 9, 0, 0)])
    assert reasons(world) == ["there is already a car named 'a'"]
    world.step([Spawn("a", 9, 0, 0)])
    assert len(reasons(world)) == len(world.each(Car)) == 1


def test_a_world_holds_a_player_and_ten_thousand_more(world):
    world.step([Spawn(f"car-{n}", n * 6, 0, 0) for n in range(10_002)])
    assert len(world.each(Car)) == 10_001
    assert reasons(world) == ["a world holds at most 10,001 cars"]


def test_a_heap_of_cars_on_one_spot_has_a_limit(world):
    world.step([Spawn(f"car-{n}", 0, 0, 0) for n in range(spawning.MAX_HEAP + 1)])
    assert reasons(world) == ["256 cars are already within 5 m of that spot"]


def test_a_spawn_and_a_drive_in_one_tick_both_count(rig):
    rig.send(Spawn("a", 50, 0, 0), Drive("a", throttle=1))
    rig.step()
    assert rig.world.get(rig.world.named(Car, "a"), Motion).vx == pytest.approx(4 / 120)
