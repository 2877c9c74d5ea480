"""Skid marks and particles: their fixed stores, and the layers that draw them."""

import cmath

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import Tint, View
from thumbdrive.systems.render.easel import Easel
from thumbdrive.systems.render.quads import ALPHA, NO_QUADS, Quads, boxes, in_sight
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

MARK_BUDGET = 2048
SMOKE_BUDGET = 320
SPARK_BUDGET = 128

_MARK_LIFE, _MARK_FADE = 40.0, 10.0  # s
_DRAG = 3.0  # /s, on a particle
_DETAIL_PIXEL = 0.5  # m; with coarser pixels than this, none of it can be made out


class _Ring:
    """Rows that begin with x, y and the time at which they end. The newest replaces the oldest."""

    def __init__(self, budget: int, fields: int) -> None:
        self.rows = np.full((budget, fields), -np.inf)
        self.added = 0
        self._until = -np.inf

    def push(self, *row: float) -> None:
        self.rows[self.added % len(self.rows)] = row
        self.added += 1
        self._until = max(self._until, row[2])

    def showing(self, view: View, margin: float) -> NDArray[np.intp]:
        if view.time >= self._until or view.pixel > _DETAIL_PIXEL:
            return np.zeros(0, np.intp)
        x, y, end = self.rows.T[:3]
        return np.flatnonzero(in_sight(x, y, view.bounds, margin) & (end > view.time))


class SkidMarks(_Ring):
    """A resource."""

    def __init__(self) -> None:
        super().__init__(MARK_BUDGET, 10)

    def add(self, start: complex, end: complex, width: float, tint: Tint, now: float) -> None:
        middle, (length, angle) = (start + end) / 2, cmath.polar(end - start)
        self.push(middle.real, middle.imag, now + _MARK_LIFE, length, width, angle, *tint)

    def quads(self, view: View) -> Quads:
        if not len(seen := self.showing(view, 3)):
            return NO_QUADS
        rows = self.rows[seen]
        x, y, end, length, width, angle = rows.T[:6]
        quads = boxes(x, y, length, width, rows[:, 6:], angle=angle)
        # One that is about to be replaced fades too, so that none is seen to vanish.
        turns_left = (seen - self.added) % MARK_BUDGET / (MARK_BUDGET / 8)
        quads[:, ALPHA] *= np.minimum(np.minimum((end - view.time) / _MARK_FADE, turns_left), 1)
        return quads


class _Particles(_Ring):
    """A particle's path follows from its birth, so nothing is done to it each tick."""

    def __init__(self, budget: int, streak: float, softness: float) -> None:
        super().__init__(budget, 12)
        self._streak, self._softness = streak, softness  # seconds of travel; a share of its size

    def add(
        self,
        place: complex,
        velocity: complex,
        sizes: tuple[float, float],
        tint: Tint,
        now: float,
        life: float,
    ) -> None:
        self.push(
            place.real, place.imag, now + life, life, velocity.real, velocity.imag, *sizes, *tint
        )

    def quads(self, view: View) -> Quads:
        if not len(seen := self.showing(view, 12)):
            return NO_QUADS
        rows = self.rows[seen]
        x, y, end, life, vx, vy, first, last = rows.T[:8]
        left = np.minimum((end - view.time) / life, 1)
        slowed = np.exp(-_DRAG * life * (1 - left))
        travel, size = (1 - slowed) / _DRAG, last + (first - last) * left * left
        quads = boxes(
            x + vx * travel, y + vy * travel, size + self._streak * slowed * np.hypot(vx, vy), size,
            rows[:, 8:], angle=np.arctan2(vy, vx), radius=size, soft=self._softness * size,
        )  # fmt: skip
        quads[:, ALPHA] *= np.minimum(3 * left, 1) if self._streak else left
        return quads


class Smoke(_Particles):
    """A resource: tyre smoke, dust and thrown snow."""

    def __init__(self) -> None:
        super().__init__(SMOKE_BUDGET, streak=0, softness=0.55)


class Sparks(_Particles):
    """A resource."""

    def __init__(self) -> None:
        super().__init__(SPARK_BUDGET, streak=0.06, softness=0)


@system(Stage.RENDER)
def draw_skid_marks(world: World) -> None:
    if canvas := world.resource(Easel).canvas:
        canvas.paint(world.resource(SkidMarks).quads(canvas.view))


@system(Stage.RENDER)
def draw_smoke(world: World) -> None:
    if canvas := world.resource(Easel).canvas:
        canvas.paint(world.resource(Smoke).quads(canvas.view))


@system(Stage.RENDER)
def draw_sparks(world: World) -> None:
    if canvas := world.resource(Easel).canvas:
        canvas.paint(world.resource(Sparks).quads(canvas.view))
