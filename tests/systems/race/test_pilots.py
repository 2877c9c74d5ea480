import numpy as np
import pytest

from thumbdrive.components import (
    ICE,
    PROP_KINDS,
    SKILLS,
    CarFinished,
    CarModel,
    CarReset,
    Collision,
    Destination,
    Motion,
    Nitro,
    Order,
    Pilot,
    PilotInput,
    Progress,
    Prop,
    Seated,
    Standing,
    Wall,
)
from thumbdrive.files.cars import load_car
from thumbdrive.files.reading import shipped
from thumbdrive.files.tracks import load_track
from thumbdrive.systems.driving import DRIVING, place_car, spawn_car
from thumbdrive.systems.input import INTENT
from thumbdrive.systems.race import TrackPlan, build_track, pilot_cars
from thumbdrive.systems.world import World


def wall_hits(race):
    return [hit for hit in race.seen(Collision) if hit.other is None and hit.speed > 2]


def random_circuit(seed):
    """Rounded blobs, spiky stars, and tangles that cross themselves."""
    random = np.random.default_rng(seed)
    angle = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    waves = sum(
        random.uniform(0, 0.2) * np.cos(k * angle + random.uniform(0, 6)) for k in range(2, 7)
    )
    loop = [
        55 * np.exp(1j * angle) * (1 + waves),
        np.exp(1j * np.sort(random.uniform(0, 2 * np.pi, 10))) * random.uniform(25, 80, 10),
        random.uniform(-70, 70, 6) + 1j * random.uniform(-70, 70, 6),
    ][seed % 3]
    half = random.choice([3.5, 6, 9])
    return build_track(
        TrackPlan(points=np.column_stack([loop.real, loop.imag]), left=half, right=half)
    )


@pytest.mark.parametrize("name", shipped("tracks"))
def test_every_shipped_car_laps_each_shipped_track(heat, name):
    race = heat(load_track(name), shipped("cars"), skill=1.0, physics=True, rate=24)
    assert race.finish(within=110)
    assert not race.seen(CarReset)
    assert 30 < min(end.time for end in race.seen(CarFinished)) < 60


@pytest.mark.parametrize("seed", [0, 1, 5])
def test_eight_rivals_finish_a_circuit_that_nobody_has_seen(heat, seed):
    race = heat(random_circuit(seed), shipped("cars") * 2, skill=0.6, physics=True, rate=24)
    assert race.finish(within=120)


def test_a_big_field_takes_turns_at_a_crossing(heat, eight):
    race = heat(eight, ["sport"] * 120, skill=0.6, physics=True, rate=24)
    assert race.finish(within=130)


def test_a_rival_brakes_for_a_hairpin_and_touches_no_wall(heat):
    track = build_track(
        TrackPlan(points=[(0, 0), (200, 0), (200, 18), (-40, 18), (-40, 0)], radius=9)
    )
    race, speeds = heat(track, skill=1.0, physics=True), {}
    while race.get(Progress).distance < 260 and race.world.time < 20:
        race.step()
        speeds[round(race.get(Progress).distance, -1)] = np.hypot(
            race.get(Motion).vx, race.get(Motion).vy
        )
    assert speeds[130] > 30 > 20 > speeds[200]
    assert 260 in speeds
    assert not wall_hits(race)


def test_a_rival_slows_for_ice(heat, oval, make_oval):
    dry, icy = (
        heat(track, skill=1.0, physics=True, rate=24) for track in (oval, make_oval(surface=ICE))
    )
    assert dry.finish(60)
    assert icy.finish(60)
    assert icy.get(Progress).best_lap > 1.05 * dry.get(Progress).best_lap
    assert not wall_hits(icy)


def test_each_skill_level_is_quicker_than_the_last(heat, oval):
    times = []
    for skill in SKILLS.values():
        race = heat(oval, skill=skill, physics=True, rate=24)
        assert race.finish(within=60)
        times.append(race.get(Progress).best_lap)
    assert times[0] > 1.05 * times[1] > 1.05**2 * times[2]


def test_a_good_rival_uses_nitro_and_an_easy_one_does_not(heat, oval):
    race = heat(oval, ["sport", "sport"], skill=[1.0, SKILLS["easy"]], physics=True)
    race.wait(3)
    assert race.get(Nitro, 0).tank < 0.9
    assert race.get(Nitro, 1).tank == 1


def test_a_quicker_rival_overtakes_without_a_crash(heat, oval):
    race = heat(oval, ["classic", "sport"], skill=0.6, physics=True)
    place_car(race.world, race.cars[0], 8, 0, 0)
    race.get(Motion, 0).vx = 20
    race.wait(10)
    assert race.get(Standing, 1).place == 1
    assert not [hit for hit in race.seen(Collision) if hit.speed > 3]


def test_rivals_go_round_a_car_that_stalls_on_the_grid(heat, oval):
    race = heat(oval, ["truck"] + ["sport"] * 4, skill=[None] + [0.6] * 4, physics=True)
    race.wait(7)
    assert all(race.get(Progress, car).distance > 30 for car in range(1, 5))
    assert race.get(Progress).distance < 0


@pytest.mark.parametrize("car", ["classic", "truck"])
@pytest.mark.parametrize("pose", [(5, -8.6, -90), (5, 0, 180), (5, 8.6, 130)])
def test_a_rival_recovers_from_a_spin_by_driving(heat, oval, car, pose):
    race = heat(oval, [car], skill=0.6, physics=True, rate=24)
    place_car(race.world, race.cars[0], *pose)
    race.wait(12)
    assert race.get(Progress).distance > 40
    assert not race.seen(CarReset)


def test_a_rival_that_is_boxed_in_resets(heat, oval):
    race = heat(oval, skill=0.6, physics=True, rate=24)
    place_car(race.world, race.cars[0], 5, 60, 0)
    race.world.spawn(Wall(((1, 58), (9, 58), (9, 62), (1, 62), (1, 58))))
    assert race.finish(within=50)
    assert len(race.seen(CarReset)) == 1


def test_a_chicane_of_walls_that_overlap_loads_and_is_driven(heat, make_oval):
    track = make_oval(walls=(Wall(((50, -13), (50, 1))), Wall(((70, 13), (70, -1)))))
    race = heat(track, ["sport", "truck"], skill=1.0, physics=True, rate=24)
    assert race.finish(within=60)
    assert not race.seen(CarReset)


def test_rivals_thread_a_chicane_that_is_built_during_the_race(heat, oval):
    race = heat(oval, ["sport", "truck"], skill=1.0, physics=True, rate=24)
    race.step()
    for x, y in [(50, -5), (50, -2), (50, 1), (80, 5), (80, 2), (80, -1)]:
        race.world.spawn(Prop(f"rock {x} {y}", PROP_KINDS["rock"], x, y))
    race.wait(14)
    assert min(race.get(Progress, car).distance for car in (0, 1)) > 100
    assert not [hit for hit in race.seen(Collision) if hit.other not in race.cars]


def test_a_pilot_yields_in_the_tick_that_a_player_sits_down(heat, oval):
    race = heat(oval, skill=0.6)
    race.step()
    race.step()
    assert race.get(PilotInput).throttle == 1
    race.world.set(race.cars[0], Seated())
    race.step()
    assert race.get(PilotInput) == PilotInput()
    race.get(Pilot).autopilot = True
    race.step()
    assert race.get(PilotInput).throttle == 1


def test_a_players_car_is_driven_only_once_it_has_finished(heat, oval):
    race = heat(oval)
    race.wait(0.2)
    race.world.set(race.cars[0], Seated())
    race.go_to(oval.length - 1)
    assert race.get(PilotInput) == PilotInput()
    race.go_to(oval.length + 20)
    assert race.get(PilotInput).throttle == 1


def test_waiting_out_a_long_countdown_is_not_being_stuck(heat, oval):
    race = heat(oval, skill=0.6, countdown=8, physics=True, rate=24)
    race.wait(8.5)
    assert race.get(Motion).vx > 3
    assert not race.seen(CarReset)


@pytest.mark.parametrize("car", ["classic", "sport"])
@pytest.mark.parametrize("spot", [60 + 25j, -30, 4j])
def test_an_ordered_car_drives_to_the_spot_and_stops_with_no_track(car, spot):
    with World(pilot_cars, *DRIVING, *INTENT, tick_rate=24) as world:
        rival = spawn_car(world, load_car(car), "rival", 0, 0, 0)
        bystander = spawn_car(world, CarModel(), "bystander", 0, -50, 0, Pilot(), PilotInput())
        world.step([Order(rival, spot.real, spot.imag)])
        for _ in range(24 * 18):
            world.step()
        motion = world.get(rival, Motion)
        assert abs(complex(motion.x, motion.y) - spot) < 3
        assert np.hypot(motion.vx, motion.vy) < 0.1
        assert not world.has(rival, Destination)
        assert world.get(bystander, Motion) == Motion(0, -50)


@pytest.mark.parametrize("spot", [60 + 80j, -90 + 9j])
def test_an_ordered_rival_goes_round_the_walls_and_then_races_on(heat, oval, spot):
    race = heat(oval, skill=0.6, physics=True, rate=24)
    race.step(Order(race.cars[0], spot.real, spot.imag))
    while race.world.has(race.cars[0], Destination) and race.world.time < 40:
        race.step()
    assert abs(complex(race.get(Motion).x, race.get(Motion).y) - spot) < 3
    assert race.finish(within=70)
