"""The cars' bodies, kept in step with their columns. The columns are the truth."""

import math

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import Car, CarSpec, Motion
from thumbdrive.systems.driving.batch import Bodies
from thumbdrive.systems.driving.scalars import RADIANS, Floats
from thumbdrive.systems.driving.shapes import car_body
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World

Index = slice | NDArray[np.intp]

MAX_COORDINATE = 1e9  # m
MAX_SPEED = 400.0  # m/s; it bounds the number of steps in a tick


class Fleet:
    """A body for each entity that has both a `CarSpec` and a `Motion`.

    A body's notes are its length, width and mass, then its pose as `Motion` last had it.
    """

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.masses: dict[int, float] = {}
        self.narrowest = self.lightest = math.inf
        # These rows of the car table and slots of the bodies are the same cars, in the same order.
        self._rows: Index = slice(0)
        self._slots: Index = slice(0)
        self._mapped = b"", 0
        self._rates = np.zeros((1, 3))

    def sync(self, world: World, motion: Columns, poses: Floats) -> None:
        """Add, remove, rebuild and teleport bodies as the columns ask."""
        for entity in world.changes(CarSpec, Motion):
            self._fit(world, entity)
        # A write through the columns is not announced, so look for one.
        self._map(motion)
        builds = world.columns(CarSpec).floats[:3, self._rows]
        if builds.tobytes() != self.bodies.notes[:3, self._slots].tobytes():
            self._rebuild(world, motion, builds)
        if poses[:, self._rows].tobytes() != self.bodies.notes[3:, self._slots].tobytes():
            self._teleport(world, motion)

    def rates(self, world: World, motion: Columns, stride: Columns) -> tuple[Floats, float]:
        """An array for `Bodies.write_rates` with the cars' rows filled in, and their top speed."""
        rates, slots, rows = self._rates, self._slots, self._rows
        vx = rates[slots, 0] = (motion.vx + stride.vx)[rows]
        vy = rates[slots, 1] = (motion.vy + stride.vy)[rows]
        spin = rates[slots, 2] = ((motion.spin + stride.turn) * RADIANS)[rows]
        if not self.masses:
            return rates, 0.0
        # Spin counts as the speed of a point 1 m out. Unlike max, argmax is quick on a few rows.
        squares = vx * vx + vy * vy + spin * spin
        fastest = math.sqrt(squares.item(row := squares.argmax()))
        if not math.isfinite(fastest):
            name = _name(world, motion.entities[rows].item(row))
            raise ValueError(f"{name} has a velocity or spin that is not finite")
        if fastest > MAX_SPEED:
            kept = MAX_SPEED / np.maximum(np.sqrt(squares), MAX_SPEED)
            rates[slots] *= kept[:, None]
            stride.floats[:, rows] *= kept
        return rates, min(fastest, MAX_SPEED)

    def follow(self, motion: Columns, stride: Columns, state: Floats) -> None:
        """Copy the bodies' state into the columns."""
        self._map(motion)
        rows = self._rows
        motion.floats[:, rows] = state[self._slots].T
        motion.heading[rows] /= RADIANS
        motion.vx[rows] -= stride.vx[rows]
        motion.vy[rows] -= stride.vy[rows]
        motion.spin[rows] = (motion.spin / RADIANS - stride.turn)[rows]
        self.bodies.notes[3:, self._slots] = motion.floats[:3, rows]

    def _map(self, motion: Columns) -> None:
        order = motion.entities.tobytes()
        if self._mapped == (order, self.bodies.revision):
            return
        self._mapped = order, self.bodies.revision
        entities, count = self.bodies.entities, len(motion.entities)
        self._rates = np.zeros((len(entities) + 1, 3))
        if entities[:count].tobytes() == order:
            self._rows = self._slots = slice(count)
        else:
            _, self._rows, self._slots = np.intersect1d(
                motion.entities, entities, assume_unique=True, return_indices=True
            )
        builds = self.bodies.notes[:3, self._slots]
        length, width, self.lightest = builds.min(axis=1, initial=math.inf).tolist()
        self.narrowest = min(length, width)

    def _fit(self, world: World, entity: int) -> None:
        spec, motion = world.find(entity, CarSpec), world.find(entity, Motion)
        if not (spec and motion):
            if self.masses.pop(entity, None):
                self.bodies.remove(entity)
        elif entity not in self.masses:
            self._add(world, entity, spec, motion)

    def _add(self, world: World, entity: int, spec: CarSpec, motion: Motion) -> None:
        build = spec.length, spec.width, spec.mass
        if not all(0 < value < math.inf for value in build):
            raise ValueError(f"{_name(world, entity)} needs a length, width and mass above 0")
        x, y, heading = pose = motion.x, motion.y, motion.heading
        _check_pose(world, entity, pose)
        body, shape = car_body(*build)
        body.position, body.angle = (x, y), math.radians(heading)
        self.bodies.add(entity, body, shape, (*build, *pose))
        self.masses[entity] = spec.mass

    def _rebuild(self, world: World, motion: Columns, builds: Floats) -> None:
        stale = (builds != self.bodies.notes[:3, self._slots]).any(axis=0)
        for entity in motion.entities[self._rows][stale].tolist():
            del self.masses[entity]
            self.bodies.remove(entity)
            self._fit(world, entity)
        self._map(motion)

    def _teleport(self, world: World, motion: Columns) -> None:
        wanted = motion.floats[:3, self._rows].copy()
        worst = np.abs(wanted).max(axis=0).argmax()
        _check_pose(world, motion.entities[self._rows].item(worst), wanted[:, worst].tolist())
        wanted[2] *= RADIANS
        poses = self.bodies.read()[:, :3].copy()
        poses[self._slots] = wanted.T
        self.bodies.write_poses(poses)


def _name(world: World, entity: int) -> str:
    car = world.find(entity, Car)
    return f"Car {car.name!r}" if car else f"Entity {entity}"


def _check_pose(world: World, entity: int, pose: tuple[float, ...]) -> None:
    if not all(abs(value) < MAX_COORDINATE for value in pose):
        raise ValueError(f"{_name(world, entity)} has a position or heading out of range: {pose}")
