"""The cars' bodies, kept in step with their columns. The columns are the truth."""

import math

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import Car, CarSpec, Motion
from thumbdrive.systems.driving.batch import Bodies, Floats
from thumbdrive.systems.driving.shapes import car_body
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World

Index = slice | NDArray[np.intp]

RADIAN = 180 / math.pi
MAX_COORDINATE = 1e9  # m


class Fleet:
    """`rows` of the car table and `slots` of the bodies list the same cars in the same order."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.masses: dict[int, float] = {}
        self.rows: Index = slice(0)
        self.slots: Index = slice(0)
        self.narrowest = self.lightest = math.inf
        self._built: dict[int, tuple[float, float, float]] = {}
        self._mapped: tuple[Columns | None, int] = None, 0
        self._sizes_seen = self._poses_seen = b""

    def sync(self, world: World, motion: Columns) -> None:
        """Add, remove, rebuild and teleport bodies as the columns ask."""
        spec = world.columns(CarSpec)
        for entity in world.changes(CarSpec, Motion):
            self._fit(world, entity)
        # A write through the columns is not announced, so look for one.
        if (sizes := spec.floats[:3].tobytes()) != self._sizes_seen:
            self._sizes_seen = sizes
            self._refit(world, spec, motion)
        self.map(motion)
        if motion.floats[:3].tobytes() != self._poses_seen:
            self._teleport(world, motion)

    def map(self, motion: Columns) -> None:
        if self._mapped == (motion, self.bodies.revision):
            return
        self._mapped = motion, self.bodies.revision
        entities, count = self.bodies.entities, len(motion.entities)
        if np.array_equal(entities[:count], motion.entities):
            self.rows = self.slots = slice(count)
        else:
            _, self.rows, self.slots = np.intersect1d(
                motion.entities, entities, assume_unique=True, return_indices=True
            )

    def follow(self, motion: Columns, stride: Columns, state: Floats) -> None:
        """Copy the bodies' state into the columns."""
        self.map(motion)
        floats, rows = motion.floats, self.rows
        floats[:, rows] = state[self.slots].T
        floats[2::3, rows] *= RADIAN
        floats[3:, rows] -= stride.floats[:, rows]
        self._poses_seen = floats[:3].tobytes()

    def _fit(self, world: World, entity: int) -> None:
        spec, motion = world.find(entity, CarSpec), world.find(entity, Motion)
        build = (spec.length, spec.width, spec.mass) if spec and motion else None
        if build == self._built.get(entity):
            return
        if self._built.pop(entity, None):
            del self.masses[entity]
            self.bodies.remove(entity)
        if build and motion:
            if not all(0 < value < math.inf for value in build):
                raise ValueError(f"{name_of(world, entity)} needs a length, width and mass above 0")
            body, shape = car_body(*build)
            pose = motion.x, motion.y, motion.heading / RADIAN
            _check_pose(world, entity, pose)
            body.position, body.angle = pose[:2], pose[2]
            self.bodies.add(entity, body, shape)
            self._built[entity], self.masses[entity] = build, build[2]

    def _refit(self, world: World, spec: Columns, motion: Columns) -> None:
        cars = spec.present & motion.present
        sizes = spec.floats[:3, cars]
        for entity, build in zip(spec.entities[cars].tolist(), sizes.T.tolist(), strict=True):
            if tuple(build) != self._built[entity]:
                self._fit(world, entity)
        self.narrowest = sizes[:2].min(initial=math.inf)
        self.lightest = sizes[2].min(initial=math.inf)

    def _teleport(self, world: World, motion: Columns) -> None:
        wanted = motion.floats[:3, self.rows].T / (1.0, 1.0, RADIAN)
        poses = self.bodies.read()[:, :3].copy()
        if np.abs(poses[self.slots] - wanted).max(initial=0.0) < 1e-9:
            return
        worst = int(np.abs(wanted).argmax()) // 3
        _check_pose(world, motion.entities[self.rows].item(worst), wanted[worst].tolist())
        poses[self.slots] = wanted
        self.bodies.write_poses(poses)


def name_of(world: World, entity: int) -> str:
    car = world.find(entity, Car)
    return f"Car {car.name!r}" if car else f"Entity {entity}"


def _check_pose(world: World, entity: int, pose: tuple[float, ...]) -> None:
    if not all(abs(value) < MAX_COORDINATE for value in pose):
        raise ValueError(f"{name_of(world, entity)} has a position or heading out of range: {pose}")
