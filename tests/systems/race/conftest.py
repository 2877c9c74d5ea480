import numpy as np
import pytest

from thumbdrive.components import (
    CarFinished,
    CarReset,
    Collision,
    CountdownBeep,
    LapDone,
    Motion,
    Progress,
    Race,
    Rejected,
    Track,
)
from thumbdrive.files.cars import load_car
from thumbdrive.systems.driving import DRIVING
from thumbdrive.systems.input import INTENT
from thumbdrive.systems.input.locks import lock_cars
from thumbdrive.systems.race import RACE, Entrant, TrackPlan, build_track, start_race
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.world import World

# The first 100 m run east along y = 0, and the road is 12 m wide with walls 12 m from its centre.
OVAL = [(0, 0), (130, 0), (130, 80), (-130, 80), (-130, 0)]
EIGHT = [
    (-110, 0),
    (-110, -60),
    (-60, -60),
    (60, 60),
    (110, 60),
    (110, -60),
    (60, -60),
    (-60, 60),
    (-110, 60),
]


@pytest.fixture(scope="session")
def make_oval():
    return lambda **more: build_track(TrackPlan(points=OVAL, radius=30, **more))


@pytest.fixture(scope="session")
def oval(make_oval):
    return make_oval()


@pytest.fixture(scope="session")
def eight():
    """Its sections cross at right angles at (0, 0)."""
    return build_track(TrackPlan(points=EIGHT, radius=25))


class Heat:
    """A race whose cars either drive, or are moved by hand through a world with no physics."""

    def __init__(self, world, cars):
        self.world, self.cars, self.track = world, cars, world.single(Track)
        self.events = []

    def step(self, *events):
        self.world.step(events)
        self.events += self.world.events(
            LapDone, CarFinished, CarReset, Collision, CountdownBeep, Rejected
        )

    def wait(self, seconds):
        for _ in range(round(seconds * self.world.tick_rate)):
            self.step()

    def finish(self, within):
        while not self.world.single(Race).finished and self.world.time < within:
            self.step()
        return self.world.single(Race).finished

    def get(self, kind, car=0):
        return self.world.get(self.cars[car], kind)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def spot(self, along, offset=0.0):
        return course_of(self.track).spot(np.array([float(along)]), offset)[0].item()

    def put(self, spot, car=0):
        self.world.update(self.cars[car], Motion, x=spot.real, y=spot.imag)
        self.step()

    def follow(self, start, stop, offset=0.0, car=0):
        """Move along the track, a metre a tick."""
        for along in np.linspace(start, stop, int(abs(stop - start)) + 2):
            self.put(self.spot(along, offset), car)

    def go_to(self, stop, offset=0.0, car=0):
        self.follow(self.get(Progress, car).distance, stop, offset, car)

    def cut(self, start, stop, car=0):
        """Move in a straight line, a metre a tick."""
        for spot in np.linspace(start, stop, int(abs(stop - start)) + 2):
            self.put(complex(spot), car)


@pytest.fixture
def heat():
    worlds = []

    def start(track, cars=("sport",), skill=None, laps=1, countdown=0, physics=False, rate=60):
        world = World(*RACE, *((lock_cars, *DRIVING, *INTENT) if physics else ()), tick_rate=rate)
        worlds.append(world)
        skills = skill if isinstance(skill, list) else [skill] * len(cars)
        entrants = [
            Entrant(f"car-{index}", load_car(car), skill=skills[index])
            for index, car in enumerate(cars)
        ]
        return Heat(world, start_race(world, track, entrants, laps, countdown))

    yield start
    for world in worlds:
        world.close()
