"""Props as quads. Only those in sight are touched, and tall ones lean away from the camera."""

import math
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import Prop, PropKind, Tint, Track, View
from thumbdrive.systems.camera.projection import lean
from thumbdrive.systems.render import looks
from thumbdrive.systems.render.easel import Easel
from thumbdrive.systems.render.looks import CAST, TRUNK, WALL, Part
from thumbdrive.systems.render.quads import (
    ANGLE,
    BOX,
    DETAIL,
    HEIGHT,
    IMAGE,
    KIND,
    NO_QUADS,
    PAINTED,
    RADIUS,
    SUN,
    TINT,
    WIDTH,
    Quads,
    X,
    Y,
    boxes,
    in_sight,
)
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    from thumbdrive.systems.render.atlas import Atlas

_DETAIL_PIXEL = 0.6  # m; with coarser pixels than this, shadows and trunks are left out


@system(Stage.RENDER)
def draw_props(world: World) -> None:
    if canvas := world.resource(Easel).canvas:
        props = world.resource(_Props)
        props.update(world, canvas.atlas)
        shadows, solids = props.quads(canvas.view, canvas.atlas)
        canvas.paint(shadows)
        canvas.paint(solids)


class _Parts:
    """The parts of every kind of prop that has been seen, as arrays in drawing order."""

    def __init__(self, kinds: list[PropKind], track: Track | None) -> None:
        rows = [
            (part, number) for number, kind in enumerate(kinds) for part in looks.parts(kind, track)
        ]
        rows.sort(key=lambda row: row[0].order)
        self.parts = [part for part, _ in rows]
        self.kind = np.array([number for _, number in rows])
        self.column = {name: np.array([getattr(p, name) for p in self.parts]) for name in _NUMBERS}
        self.own_colour = np.array([part.tint is None for part in self.parts])
        self.textured = np.array([bool(part.image) for part in self.parts])
        self.quads = np.concatenate([_quad(part) for part in self.parts])
        self.reach = max(part.width / 2 + part.height / 2 + abs(part.shift) for part in self.parts)


_NUMBERS = ("above", "offset", "shift", "turns", "role", "order")


def _quad(part: Part) -> Quads:
    width, height, tint = part.width, part.height, part.tint or 0
    quad = boxes(0, 0, width, height, tint, angle=part.angle, radius=part.radius, soft=part.soft)
    quad[:, KIND] = (PAINTED if part.painted else IMAGE) if part.image else BOX
    return quad


class _Props:
    """A resource: every prop's place, in columns that `world.changes` keeps up."""

    def __init__(self) -> None:
        self._slots: dict[int, int] = {}
        self._free: list[int] = []
        self._kinds: dict[PropKind, tuple[int, list[Tint]]] = {}
        self._parts: _Parts | None = None
        # Rows are x, y, heading, kind and tint. A free slot's x is not a number, so never in sight.
        self._table = np.full((8, 0), np.nan, np.float32)

    def update(self, world: World, atlas: "Atlas") -> None:
        if not (changed := world.changes(Prop)):
            return
        track, known = world.single(Track), len(self._kinds)
        rows: dict[int, tuple[float, ...]] = {}
        for entity in changed:
            slot = self._slots.get(entity)
            if prop := world.find(entity, Prop):
                if slot is None:
                    slot = self._slots[entity] = (
                        self._free.pop() if self._free else len(self._slots)
                    )
                if (kind := self._kinds.get(prop.kind)) is None:
                    kind = len(self._kinds), looks.colours(prop.kind, track)
                    self._kinds[prop.kind] = kind
                # From the name, so that it keeps its colour when knocked about or loaded again.
                tint = kind[1][crc32(prop.name.encode(errors="replace")) % len(kind[1])]
                rows[slot] = (prop.x, prop.y, math.radians(prop.heading), kind[0], *tint)
            elif slot is not None:
                self._free.append(self._slots.pop(entity))
                rows[slot] = (math.nan,) * 8
        if (short := len(self._slots) + len(self._free) - self._table.shape[1]) > 0:
            more = max(short, self._table.shape[1] // 2)
            self._table = np.pad(self._table, ((0, 0), (0, more)), constant_values=np.nan)
        if rows:
            self._table[:, list(rows)] = np.array(list(rows.values())).T
        if len(self._kinds) > known:
            self._parts = _Parts(list(self._kinds), track)
            atlas.expect({part.image for part in self._parts.parts if part.image})

    def quads(self, view: View, atlas: "Atlas") -> tuple[Quads, Quads]:
        """The shadows, which need no texture, and then the rest."""
        if (parts := self._parts) is None:
            return NO_QUADS, NO_QUADS
        seen = self._table[:, in_sight(self._table[0], self._table[1], view.bounds, parts.reach)]
        wanted = parts.kind[:, None] == seen[3]
        if view.pixel > _DETAIL_PIXEL:
            wanted[~parts.textured] = False
        for row in (wanted.any(axis=1) & parts.textured).nonzero()[0].tolist():
            look = parts.parts[row]
            longer = max(look.width, look.height, 2 * look.above * (look.role == WALL))
            parts.quads[row, DETAIL] = atlas.image(look.image, longer / view.pixel)

        part, prop = wanted.nonzero()
        seen, quads = seen[:, prop], parts.quads[part]
        above, offset, shift, turns, role, order = (parts.column[name][part] for name in _NUMBERS)
        foot, heading = seen[0] + 1j * seen[1].astype(float), seen[2] * turns
        rise = (foot - complex(view.camera.x, view.camera.y)) * (lean(view.camera, 1) * above)
        facing = np.exp(1j * heading)
        centre = foot + offset * facing + shift + rise
        quads[:, X], quads[:, Y] = centre.real, centre.imag
        quads[:, ANGLE] += heading
        own = parts.own_colour[part]
        quads[own, TINT] = seen[4:, own].T

        if (trunks := role == TRUNK).any():
            quads[trunks, WIDTH] += 2 * abs(rise[trunks])
            quads[trunks, ANGLE] = np.angle(rise[trunks])
        if (casts := role == CAST).any():
            fall = 2 * shift[casts] / facing[casts]
            quads[casts, WIDTH] += abs(fall.real)
            quads[casts, HEIGHT] += abs(fall.imag)
        if (walls := role == WALL).any():
            quads[walls] = _raise_walls(quads[walls], 2 * rise[walls], view.pixel)
        shadows = np.searchsorted(order, 0)
        return quads[:shadows], quads[shadows:]


def _raise_walls(walls: Quads, rise: NDArray[np.complex128], pixel: float) -> Quads:
    """Slant each wall from its foot to the roof. One that faces away gets no height."""
    unturn = np.exp(-1j * walls[:, ANGLE])
    rise = rise * unturn
    walls[:, HEIGHT], walls[:, RADIUS] = np.maximum(rise.imag, 0), rise.real
    walls[:, WIDTH] = (walls[:, WIDTH] + pixel / 2) * (rise.imag > 0)
    walls[:, TINT.start : TINT.stop - 1] *= (0.76 + 0.2 * (SUN * unturn).imag)[:, None]
    return walls
