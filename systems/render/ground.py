"""The lowest layer: the land, and a track's water, tiles, road, kerbs and paint."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import (
    ASPHALT,
    DIRT,
    ICE,
    KERB_WIDTH,
    SURFACES,
    CarSpec,
    Land,
    Progress,
    Side,
    Tint,
    Track,
)
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.race.grid import GridFull, grid_slots
from thumbdrive.systems.render.easel import Easel
from thumbdrive.systems.render.palettes import PAINT, SHADOW, palette
from thumbdrive.systems.render.quads import as_complex
from thumbdrive.systems.render.ribbons import (
    Points,
    Shape,
    area,
    corners,
    join,
    ribbon,
    tile_layer,
    weave,
)
from thumbdrive.systems.render.yard import yard_markings
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_CLEAR = (0, 0, 0, 0)
_LOOSE_ROADS = (
    (DIRT, (70, 42, 22, 62), (206, 164, 116, 230)),
    (ICE, (255, 255, 255, 60), (255, 255, 255, 200)),
)
_CHEQUER = 0.8  # m
_MOST_SLOTS = 40  # a bigger field may not stand in two columns


@system(Stage.RENDER)
def draw_ground(world: World) -> None:
    if canvas := world.resource(Easel).canvas:
        if track := world.single(Track):
            canvas.cover(palette(track).beyond or _image(track.verge))
        elif land := world.single(Land):
            canvas.cover(land.image)
        else:
            canvas.cover(_image(ASPHALT))
            canvas.paint(yard_markings(canvas.view))
        canvas.draw_static("track", track, lambda: list(_shapes(world, track)) if track else [])


def _shapes(world: World, track: Track) -> Iterator[Shape]:
    road, colours = _Road(track), palette(track)
    if colours.beyond:
        yield weave(road.verge(), _image(track.verge), opaque=True)
    if track.water:
        yield join(map(area, track.water), "ground/water", opaque=True)
        yield join(part for outline in track.water for part in _shore(outline, track))
    yield from map(tile_layer, track.tiles)
    yield weave(road.edging())
    for surface in sorted(set(track.surface.tolist())):
        yield join([road.surface(surface)], _image(surface), opaque=surface == ASPHALT)
    yield weave(road.paint())
    for patch in track.patches:
        line, out, _ = _rim(patch.outline)
        yield join([area(patch.outline), ribbon(line, out, 0.7, soft=0.7)], _image(patch.surface))
    yield join([*road.start(), *_grid(world, track)])


def _grid(world: World, track: Track) -> Iterator[Shape]:
    """A bracket ahead of each slot, spaced for the cars that are racing."""
    spec, racing = world.columns(CarSpec), world.columns(Progress).present
    if not 0 < racing.sum() <= _MOST_SLOTS:
        return
    length, width = spec.length[racing].max(), spec.width[racing].max()
    with suppress(GridFull):
        slots = grid_slots(track, max(int(racing.sum()), 8), length, width)
        bracket = length / 2 + np.array([-1.0, 0.4, 0.4, -1.0])
        bracket = bracket + (width / 2 + 0.4) * np.array([1j, 1j, -1j, -1j])
        for spot, ahead in zip(*course_of(track).spot(*slots), strict=True):
            line, out, _ = corners(spot + ahead * bracket)
            yield ribbon(line, out, 0.2, PAINT)


def _image(surface: int) -> str:
    return f"ground/{SURFACES[surface].name}"


def _rim(outline: NDArray[np.float64]) -> tuple[Points, Points, NDArray[np.float64]]:
    """Counter-clockwise, so that the way out points inside."""
    line = _closed(as_complex(outline))
    return corners(line if (line[:-1].conj() * line[1:]).imag.sum() > 0 else line[::-1])


def _shore(outline: NDArray[np.float64], track: Track) -> Iterator[Shape]:
    line, inward, metres = _rim(outline)
    colours = palette(track)
    if colours.beyond:
        yield ribbon(line + inward, inward, 2.4, (*SHADOW, 110), soft=2.2)
        darker = (*(value - 22 for value in colours.shore[:3]), 255)
        yield ribbon(line, inward, 1.3, colours.shore, odd=darker, along=metres / 5)  # type: ignore[arg-type]
    else:
        yield ribbon(line + 1.6 * inward, inward, 3.6, (150, 226, 236, 130), soft=3.0)
        yield ribbon(line + 0.9 * inward, inward, 0.5, (255, 255, 255, 190), soft=0.4)
        yield ribbon(line - 0.5 * inward, inward, 2.4, colours.shore, soft=0.9)


def _closed(values: NDArray[np.generic]) -> NDArray[Any]:
    return np.append(values, values[0])


def _widened(steps: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return steps | np.roll(steps, 1) | np.roll(steps, -1)


class _Road:
    """Ribbons along a track. Its arrays end with the first node again, to close the loop."""

    def __init__(self, track: Track) -> None:
        self._track, self._colours = track, palette(track)
        self._centre = _closed(as_complex(track.centre))
        self._left = 1j * _closed(as_complex(track.tangent))
        self._metres = np.linspace(0, track.length, len(self._centre))
        self._sides: tuple[tuple[Side, int], ...] = ((track.left, 1), (track.right, -1))
        self._open = ~(track.junction | np.roll(track.junction, -1))
        left, right = _closed(track.left.width), _closed(track.right.width)
        self._middle, self._width = (left - right) / 2, left + right

    def verge(self) -> Iterator[Shape]:
        """Two bands, so that no pixel under the road is textured a third time."""
        for side, sign in self._sides:
            inner, outer = _closed(side.width) - 0.6, _closed(side.wall)
            yield self._band(sign * (inner + outer) / 2, outer - inner)

    def edging(self) -> Iterator[Shape]:
        for side, sign in self._sides:
            edge, bare = sign * (_closed(side.width) + 0.2), _widened(~side.kerb)
            yield self._band(edge, 1.0, self._colours.shoulder, soft=0.9, where=bare)
        for side, sign in self._sides:
            # It tapers to a point over its first and last step.
            width = KERB_WIDTH * (_closed(side.kerb) & _closed(np.roll(side.kerb, 1))) + 0.2
            offset, stripes = sign * (_closed(side.width) + width / 2 - 0.2), self._stripes(3.2)
            yield self._band(
                offset, width, self._colours.kerb, odd=PAINT, along=stripes, where=side.kerb
            )

    def surface(self, surface: int) -> Shape:
        """It runs on for a step at each end, fading into the next surface."""
        steps = self._track.surface == surface
        tint = np.full((len(self._centre), 4), 255)
        tint[:, 3] *= _closed(steps | np.roll(steps, 1))
        width, soft = self._width - 0.2, 0.0  # the edge lines hide where asphalt ends
        if surface != ASPHALT:
            ragged = np.random.default_rng(surface).uniform(0.6, 1.2, len(steps))
            width, soft = width + _closed(ragged), 0.7
        return self._band(self._middle, width, tint, soft=soft, where=_widened(steps))

    def paint(self) -> Iterator[Shape]:
        track = self._track
        asphalt = track.surface == ASPHALT
        # Tyres wear a line toward the inside of each bend.
        window = np.hanning(31)
        bend = np.convolve(np.pad(track.curvature, 15, "wrap"), window / window.sum(), "valid")
        line = self._middle + np.tanh(60 * _closed(bend)) * np.maximum(self._width / 2 - 2.6, 0)
        yield self._band(line, 2.0, (*SHADOW, 22), soft=1.3, where=asphalt)
        for surface, rut, bank in _LOOSE_ROADS:
            if (loose := track.surface == surface).any():
                yield from self._ruts(line, loose, rut, bank)
        lined = asphalt & self._open
        for side, sign in self._sides:
            yield self._band(sign * (_closed(side.width) - 0.1), 0.32, PAINT, where=lined)
        lined &= (self._metres[1:] > 8) & (self._metres[1:] < track.length - 62)
        dashes = self._stripes(9)
        yield self._band(
            self._middle, 0.2, (*PAINT[:3], 110), odd=_CLEAR, along=dashes, where=lined
        )

    def _ruts(
        self, line: NDArray[np.float64], where: NDArray[np.bool_], rut: Tint, bank: Tint
    ) -> Iterator[Shape]:
        """Wheel tracks that wander about the worn line, and what is thrown up at the edges."""
        for number, share in enumerate((1.0, 0.3, -0.5)):
            wander = np.sin(2 * np.pi * self._stripes(70 + 23 * number))
            lane = self._middle + share * (line - self._middle) + 1.2 * wander * number
            for wheel in (-0.85, 0.85):
                yield self._band(lane + wheel, 0.4, rut, soft=0.35, where=where)
        for side, sign in self._sides:
            edge = _closed(side.width) + _closed(
                np.random.default_rng(1).uniform(0, 0.3, len(where))
            )
            yield self._band(sign * (edge - 0.5), 0.8, rut, soft=0.7, where=where)
            yield self._band(sign * (edge + 0.2), 0.5, bank, soft=0.3, where=where)

    def start(self) -> Iterator[Shape]:
        ends = as_complex([self._track.left.edge[0], self._track.right.edge[0]])
        ahead, pairs = -1j * self._left[[0, 0]], max(round(self._width[0] / _CHEQUER / 2), 1)
        for row in range(3):
            along = np.array([0, pairs]) + row / 2
            line = ends + ahead * _CHEQUER * (row - 1)
            yield ribbon(line, ahead, _CHEQUER, PAINT, odd=(24, 27, 36, 255), along=along)

    def _stripes(self, metres: float) -> NDArray[np.float64]:
        """A whole number of them, so that they meet at the start line."""
        return self._metres / self._track.length * round(self._track.length / metres)

    def _band(self, offset: NDArray[np.float64], *args: Any, **named: Any) -> Shape:
        return ribbon(self._centre + self._left * offset, self._left, *args, **named)
