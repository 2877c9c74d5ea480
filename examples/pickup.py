"""Things in the world, and an event of your own: cans along the track that refill nitro.

thumbdrive play --scene race --plugin examples/pickup.py
"""

from dataclasses import dataclass, replace

import numpy as np

from thumbdrive import Setup, Stage, World, system
from thumbdrive.components import Decal, Motion, Nitro, Track

REACH = 3.0  # m
CANS = 6
BLUE = (56, 176, 255, 255)


@dataclass(frozen=True)
class Can:
    back_at: float = 0.0  # in `world.play_time`


@dataclass(frozen=True)
class PickedUp:
    """Any object can be an event between systems."""

    car: int


@system(Stage.RULES, owns=(Can,))
def collect_cans(world: World) -> None:
    cars = world.columns(Motion)  # every car at once, as NumPy arrays
    for entity, (can, decal) in world.each(Can, Decal):
        ready = world.play_time >= can.back_at
        decal.tint = BLUE if ready else (*BLUE[:3], 50)
        near = cars.present & (np.hypot(cars.x - decal.x, cars.y - decal.y) < REACH)
        if ready and near.any():
            world.set(entity, replace(can, back_at=world.play_time + 5))
            world.emit(PickedUp(int(cars.entities[near][0])))


@system(Stage.RULES)
def refill_nitro(world: World) -> None:
    for event in world.events(PickedUp):
        if nitro := world.find(event.car, Nitro):
            nitro.tank = 1.0


def setup(world: World, scene: Setup) -> None:
    if track := world.single(Track):
        for share in (np.arange(CANS) + 0.3) / CANS:
            x, y = track.centre[int(share * len(track.centre))].tolist()
            world.spawn(Can(), Decal("ui/nitro", x, y, 4, 4, tint=BLUE))


SYSTEMS = (collect_cans, refill_nitro)
