import math

import msgspec
import pytest

from thumbdrive.components import CarModel, Collision, DriveInput, Motion
from thumbdrive.files.cars import load_car
from thumbdrive.systems.driving import DRIVING, spawn_car


class Yard:
    """A world with only the driving systems, in which a test sets each car's input itself."""

    def __init__(self, world):
        self.world, self.hits, self._count = world, [], 0

    def car(self, model="classic", at=(0, 0), heading=0, velocity=(0, 0), tune=None, **inputs):
        model = CarModel() if model == "classic" else load_car(model)
        model = msgspec.structs.replace(model, **(tune or {}))
        self._count += 1
        parts = Motion(*at, heading, *velocity), DriveInput(**inputs)
        return spawn_car(self.world, model, f"car-{self._count}", *at, heading, *parts)

    def press(self, car, **inputs):
        self.world.update(car, DriveInput, **inputs)

    def run(self, seconds):
        for _ in range(round(seconds * self.world.tick_rate)):
            self.world.step()
            self.hits += self.world.events(Collision)

    def motion(self, car):
        return self.world.get(car, Motion)

    def speed(self, car):
        return math.hypot(self.motion(car).vx, self.motion(car).vy)


@pytest.fixture
def make_yard(make_world):
    return lambda tick_rate=120: Yard(make_world(*DRIVING, tick_rate=tick_rate))


@pytest.fixture
def yard(make_yard):
    return make_yard()
