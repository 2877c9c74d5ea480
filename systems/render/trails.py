"""Leaves skid marks, smoke, dust and sparks behind the cars that some camera can see."""

import cmath
import math
import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import (
    SURFACES,
    Camera,
    CarSpec,
    Collision,
    DriveInput,
    Ground,
    Handling,
    Motion,
    Prop,
    Tint,
)
from thumbdrive.systems.render.effects import SkidMarks, Smoke, Sparks
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_RATE = 30  # times a second
_MOST_CARS = 12  # that leave anything at once: those nearest a camera
_MOST_HITS = 4  # that throw sparks in one tick
_SKIDDING = 0.3
_MARK_STEP, _JUMP = 1.1, 8.0  # m: the shortest mark, and a move too long to have been driven


class _Trail(NamedTuple):
    mark: Tint
    cloud: Tint
    loose: bool = False  # rolling is enough to leave it


_RUBBER = _Trail((14, 15, 22, 130), (236, 238, 244, 115))
_TRAILS = [
    {
        "grass": _Trail((58, 66, 26, 120), (140, 150, 84, 90), True),
        "sand": _Trail((150, 104, 56, 120), (255, 236, 196, 170), True),
        "ice": _Trail((255, 255, 255, 150), (240, 250, 255, 80)),
        "snow": _Trail((132, 156, 198, 130), (255, 255, 255, 190), True),
        "dirt": _Trail((74, 46, 26, 110), (222, 188, 142, 150), True),
    }.get(surface.name, _RUBBER)
    for surface in SURFACES
]


class _Wheels:
    """A resource: where each marking car's rear wheels last left a mark."""

    def __init__(self) -> None:
        self.last: dict[int, tuple[complex, complex]] = {}
        # Not the world's, which would make a drawn game differ from one that is not drawn.
        self.random = random.Random(0)


_LOOSE = np.array([trail.loose for trail in _TRAILS])


@system(Stage.RULES)
def leave_trails(world: World) -> None:
    if hits := world.events(Collision):
        near = [hit for hit in hits[:64] if hit.speed > 1.5 and _watched(world, hit)]
        for hit in near[:_MOST_HITS]:
            _throw_sparks(world, hit)
    if world.played_ticks % max(world.tick_rate // _RATE, 1) or not (
        handling := world.columns(Handling)
    ):
        return
    wheels, drive = world.resource(_Wheels), world.columns(DriveInput)
    speed = abs(handling.forward)
    locked = np.maximum(drive.handbrake, 0.36 * drive.brake * (handling.forward > 14))
    rolling = 0.5 * _LOOSE[world.columns(Ground).surface]
    strength = np.maximum(handling.skid, np.maximum(locked, rolling) * (speed > 3))
    last, wheels.last = wheels.last, {}
    if len(rows := (strength > _SKIDDING).nonzero()[0]):
        motion = world.columns(Motion)
        remoteness = _remoteness(world, motion.x[rows] + 1j * motion.y[rows])
        nearest = remoteness.argsort()[:_MOST_CARS]
        for row in rows[nearest[remoteness[nearest] < 1]].tolist():
            _trail(world, row, strength.item(row), last)


def _remoteness(world: World, places: NDArray[np.complex128]) -> NDArray[np.float64]:
    """Below 1 within a generous view of some camera."""
    least = np.full(len(places), np.inf)
    for _, camera in world.each(Camera):
        away = abs(places - complex(camera.x, camera.y)) / (1.3 * camera.distance + 20)
        np.minimum(least, away, out=least)
    return least


def _watched(world: World, hit: Collision) -> bool:
    return bool(_remoteness(world, np.array([complex(hit.x, hit.y)]))[0] < 1)


def _trail(
    world: World, row: int, strength: float, last: dict[int, tuple[complex, complex]]
) -> None:
    motion, spec, wheels = world.columns(Motion), world.columns(CarSpec), world.resource(_Wheels)
    x, y, heading, vx, vy = motion.floats[:5, row].tolist()
    car, facing = motion.entities.item(row), cmath.rect(1, math.radians(heading))
    axle = complex(x, y) - 0.3 * spec.length.item(row) * facing
    half = 0.38j * spec.width.item(row) * facing
    now, trail = (axle + half, axle - half), _TRAILS[world.columns(Ground).surface.item(row)]

    before = last.get(car, now)
    moved = abs(now[0] - before[0])
    wheels.last[car] = before if moved < _MARK_STEP else now
    if _MARK_STEP <= moved < _JUMP:
        tint = _faded(trail.mark, strength)
        for start, end in zip(before, now, strict=True):
            world.resource(SkidMarks).add(start, end, 0.3, tint, world.play_time)

    chance = wheels.random
    for wheel in now:
        if chance.random() < strength * strength + 0.15 * trail.loose:
            drift = 0.2 * complex(vx, vy) + cmath.rect(2.2 * chance.random(), 7 * chance.random())
            place = wheel - complex(vx, vy) * chance.random() / _RATE
            sizes, life = (0.8, chance.uniform(2.0, 3.4)), chance.uniform(0.5, 1.0)
            tint = _faded(trail.cloud, 0.4 + 0.6 * strength)
            world.resource(Smoke).add(place, drift, sizes, tint, world.play_time, life)


def _throw_sparks(world: World, hit: Collision) -> None:
    chance, sparks = world.resource(_Wheels).random, world.resource(Sparks)
    motion, place = world.find(hit.car, Motion), complex(hit.x, hit.y)
    carried = 0.6 * complex(motion.vx, motion.vy) if motion else 0j
    world.resource(Smoke).add(
        place, carried / 3, (0.8, 2.4), (226, 222, 214, 110), world.play_time, 0.45
    )
    if (prop := world.find(hit.other, Prop)) and prop.kind.mass:
        return
    for _ in range(min(7 + int(1.5 * hit.speed), 24)):
        burst = cmath.rect(chance.uniform(4, 10 + min(hit.speed, 14)), 7 * chance.random())
        tint, life = (255, chance.randint(160, 240), 60, 255), chance.uniform(0.18, 0.5)
        sparks.add(place, carried + burst, (0.17, 0.08), tint, world.play_time, life)


def _faded(tint: Tint, share: float) -> Tint:
    return tint[0], tint[1], tint[2], round(tint[3] * share)
