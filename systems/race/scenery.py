"""Furnishes the land beyond the walls to suit a theme. One track always gets the same scenery."""

from collections.abc import Iterable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from thumbdrive.components import PROP_KINDS, Prop, PropKind, Theme, Track
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.loops import Floats, Ints, Points

MAX_SCENERY = 30_000

# What grows in clumps, and what is built in rows beside the road, each with its share.
_WILD: dict[Theme, dict[str, float]] = {
    "harbour": {"tree": 4, "palm": 4, "bush": 3},
    "meadow": {"tree": 8, "pine": 2, "bush": 4, "rock": 0.4, "hay": 0.6},
    "desert": {"mesa": 3, "rock": 8, "cactus": 4, "palm": 0.7, "bush": 0.6},
    "snow": {"pine": 12, "rock": 1.5},
}
_BUILT: dict[Theme, dict[str, float]] = {
    "harbour": {"container": 3, "warehouse": 2, "house": 3},
    "meadow": {"house": 1, "hay": 1},
    "desert": {"house": 1},
    "snow": {"cabin": 1},
}
# Columns along the road, rows back from it, and the metres between them.
_BLOCKS = {
    "container": (4, 5, 0.5),
    "warehouse": (2, 1, 4.0),
    "house": (3, 2, 4.0),
    "cabin": (3, 1, 7.0),
    "hay": (6, 2, 4.0),
}
_BUILT_SHARE: dict[Theme, float] = {"harbour": 0.95, "meadow": 0.2, "desert": 0.1, "snow": 0.2}
_WILD_PER_NODE: dict[Theme, float] = {"harbour": 1.3, "meadow": 2.4, "desert": 2.4, "snow": 2.8}


def furnish(track: Track, enclosure: BaseGeometry) -> tuple[Prop, ...]:
    land = _Land(track, enclosure)
    _add_trackside(land)
    _add_buildings(land)
    _add_boats(land)
    _add_wilds(land)
    return tuple(land.props)


class _Land:
    """The ground that is still free. What is placed first wins."""

    def __init__(self, track: Track, enclosure: BaseGeometry) -> None:
        self.track, self.count = track, len(track.centre)
        self.random = np.random.default_rng(self.count)
        self.props: list[Prop] = []
        self._centre, self._tangent = loops.as_points(track.centre), loops.as_points(track.tangent)
        self._enclosure = enclosure
        self._lakes = _areas(track.water)
        shapely.prepare([enclosure, *self._lakes])
        props = shapely.points(np.reshape([(prop.x, prop.y) for prop in track.props], (-1, 2)))
        patches = _areas(patch.outline for patch in track.patches)
        self._placed = np.concatenate([shapely.buffer(props, 3, quad_segs=1), patches])

    def beside(self, nodes: Ints, side: Ints | int, gap: Floats | float) -> tuple[Points, Floats]:
        """Spots `gap` beyond the wall on the left (1) or right (-1), facing along the road."""
        nodes = nodes % self.count
        wall = np.where(side > 0, self.track.left.wall[nodes], self.track.right.wall[nodes])
        tangent = self._tangent[nodes]
        spots = self._centre[nodes] + 1j * tangent * side * (wall + gap)
        return spots, np.degrees(np.angle(tangent * side))

    def place(self, name: str, spots: Points, headings: Floats, afloat: bool = False) -> None:
        kind = PROP_KINDS[name]
        reach = _reach(kind)
        half = np.exp(1j * np.radians(headings)) * max(kind.length / 2, 0.01)
        spines = shapely.linestrings(loops.as_pairs(np.stack([spots - half, spots + half], axis=1)))
        shapes = np.asarray(shapely.buffer(spines, reach, quad_segs=1, cap_style="square"))
        wet = np.zeros(len(spots), bool)
        wet[
            shapely.STRtree(shapes).query(self._lakes, "contains" if afloat else "intersects")[1]
        ] = True
        free = (wet == afloat) & ~shapely.intersects(self._enclosure, shapes)
        free[shapely.STRtree(self._placed).query(shapes, "intersects")[0]] = False
        later, earlier = shapely.STRtree(shapes).query(shapes, "intersects")
        for one, other in zip(later.tolist(), earlier.tolist(), strict=True):
            if other < one and free[other]:
                free[one] = False
        kept = np.flatnonzero(free)[: MAX_SCENERY - len(self.props)]
        self._placed = np.concatenate([self._placed, shapes[kept]])
        for spot, heading in zip(spots[kept].tolist(), headings[kept].tolist(), strict=True):
            label = f"{name}-s{len(self.props) + 1}"
            self.props.append(Prop(label, kind, spot.real, spot.imag, heading, solid=False))

    def sides(self, count: int) -> Ints:
        return np.asarray(self.random.choice([1, -1], count))


def _areas(outlines: Iterable[Floats]) -> np.ndarray:
    return np.array([shapely.Polygon(outline) for outline in outlines], object)


def _reach(kind: PropKind) -> float:
    return max(kind.radius, 0.6 * kind.crown)


def _add_trackside(land: _Land) -> None:
    """A tower and stands at the start, tyres outside the bends, and lamps along the straights."""
    for side in (1, -1):
        land.place("tower", *land.beside(np.array([0]), side, 4.0))
        land.place("stand", *land.beside(np.array([-42, -28, -14, 14, 28]), side, 6.5))
    bend = loops.blur(land.track.curvature, 5)
    for side in (1, -1):
        corner = loops.widen(bend * side < -1 / 45, 0, 5)
        land.place("tyres", *land.beside(np.flatnonzero(corner), side, 1.4))
    nodes = np.arange(9, land.count, 18 if land.track.theme == "harbour" else 45)
    nodes = nodes[np.abs(bend[nodes]) < 1 / 60]
    land.place("lamp", *land.beside(nodes, 1 - np.arange(len(nodes)) % 2 * 2, 1.6))


def _add_buildings(land: _Land) -> None:
    shares = _BUILT[land.track.theme]
    plots = np.repeat(np.arange(0, land.count, 30), 2)
    sides = 1 - np.arange(len(plots)) % 2 * 2
    luck = land.random.random(len(plots)) / _BUILT_SHARE[land.track.theme] * sum(shares.values())
    for name, upto in zip(shares, np.cumsum(list(shares.values())), strict=True):
        kind, chosen = PROP_KINDS[name], (luck < upto) & (luck >= upto - shares[name])
        columns, rows, gap = _BLOCKS[name]
        along, across = kind.length + 2 * kind.radius + gap, 2 * kind.radius + gap
        corner, headings = land.beside(plots[chosen], sides[chosen], kind.radius + 4)
        block = (np.arange(columns)[:, None] - columns / 2) * along + 1j * np.arange(rows) * across
        spots = corner[:, None] + np.exp(1j * np.radians(headings))[:, None] * block.ravel()
        built = land.random.random(spots.size) < 0.8
        land.place(name, spots.ravel()[built], np.repeat(headings, block.size)[built])


def _add_boats(land: _Land) -> None:
    if land.track.water:
        count = land.count // (3 if land.track.theme == "harbour" else 20)
        nodes = land.random.integers(land.count, size=count)
        spots, headings = land.beside(nodes, land.sides(count), land.random.uniform(8, 60, count))
        land.place("boat", spots, headings + land.random.normal(90, 12, count), afloat=True)


def _add_wilds(land: _Land) -> None:
    shares = _WILD[land.track.theme]
    total = min(land.count * _WILD_PER_NODE[land.track.theme], MAX_SCENERY)
    for name, share in sorted(shares.items(), key=lambda item: -_reach(PROP_KINDS[item[0]])):
        clumps = int(total * share / sum(shares.values()) / 5) + 1
        nodes = land.random.integers(land.count, size=clumps)
        # Most are near the road, where the camera is.
        gaps = 4 + 70 * land.random.random(clumps) ** 1.8
        middles, _ = land.beside(nodes, land.sides(clumps), gaps)
        spread = 7 if PROP_KINDS[name].crown else 3.5
        spots = np.repeat(middles, 5) + loops.as_points(
            land.random.normal(0, spread, (clumps * 5, 2))
        )
        land.place(name, spots, land.random.uniform(0, 360, len(spots)))
