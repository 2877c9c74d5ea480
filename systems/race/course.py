"""Look-up tables that turn a position into a place on the track, and that into a surface."""

from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from thumbdrive.components import KERB, KERB_WIDTH, Track
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.junctions import Junctions
from thumbdrive.systems.race.loops import Flags, Floats, Ints, Points

CELL = 0.25  # m across the road
_BEYOND_WALL = 1.5  # m; a car further out than this has left its section
_ONE, _HALF = np.array(1.0), np.array(0.5)  # NumPy would convert a float at every call
_LEEWAY = 20.0  # m
_SEARCH = np.arange(-12, 13)  # nodes around a car's last


class Course:
    """Piece `n` of the track runs from node `n` to the next."""

    def __init__(self, track: Track) -> None:
        self.count, self.spacing, self.length = len(track.centre), track.spacing, track.length
        self.centre, self.tangent = loops.as_points(track.centre), loops.as_points(track.tangent)
        self._track = track
        onward = loops.steps(self.centre)
        self._middle, self._direction = self.centre + onward / 2, onward / np.abs(onward)
        self._unturn = self._direction.conj()
        self._bend = (track.curvature + np.roll(track.curvature, -1)) / 2
        self._along = (np.arange(self.count) + 0.5) * self.spacing
        left, right = track.left.wall + _BEYOND_WALL, track.right.wall + _BEYOND_WALL
        self.reach = float(max(left.max(), right.max()))
        # A disc from wall to wall on each piece. The extra last one, for node -1, holds nothing.
        self._disc = np.append(self._middle + 1j * self._direction * (left - right) / 2, 0)
        self._radius = np.append((left + right) / 2, -1)
        self.surfaces = self._map_surfaces()
        self.leeway = self._find_leeway()

    def measure(self, spots: Points, nodes: Ints) -> tuple[Floats, Floats]:
        """Metres along the track and to the left, of spots that are near these nodes."""
        local = (spots - self._middle[nodes]) * self._unturn[nodes]
        offset = local.imag
        # On the inside of a bend, a metre driven is more than a metre of the centre line.
        stretch = np.maximum(_ONE - self._bend[nodes] * offset, _HALF)
        return self._along[nodes] + local.real / stretch, offset

    def node_at(self, along: Floats) -> Ints:
        return (along // self.spacing).astype(np.intp) % self.count

    def outside(self, spots: Points, nodes: Ints) -> Flags:
        """Whether each spot is beyond the walls at its node, or well before or after that."""
        beyond: Flags = np.abs(spots - self._disc[nodes]) > self._radius[nodes]
        return beyond

    def nearest_around(self, spots: Points, nodes: Ints) -> Ints:
        """The nearest of the pieces around each given one, so that a crossing is not mistaken."""
        around = (nodes[:, None] + _SEARCH) % self.count
        best = np.abs(self._middle[around] - spots[:, None]).argmin(axis=1)
        return np.asarray(around[np.arange(len(nodes)), best])

    def nearest(self, spots: Points) -> Ints:
        found = np.zeros(len(spots), np.intp)
        which, nodes = self._tree.query_nearest(shapely.points(loops.as_pairs(spots)))
        found[which] = nodes
        return found

    def spot(self, along: Floats, offset: Floats | float = 0.0) -> tuple[Points, Points]:
        """The points at these places on the track, and the direction of travel there."""
        steps = np.rint(along / self.spacing)
        nodes, past = steps.astype(np.intp) % self.count, along - steps * self.spacing
        tangent = self.tangent[nodes] * np.exp(1j * past * self._track.curvature[nodes])
        return self.centre[nodes] + self.tangent[nodes] * past + 1j * tangent * offset, tangent

    def surface_at(self, nodes: Ints, offsets: Floats) -> NDArray[np.uint8]:
        cells = ((offsets + self.reach) * (1 / CELL)).astype(np.intp)
        cells = np.minimum(np.maximum(cells, 0), self.surfaces.shape[1] - 1)
        return np.asarray(self.surfaces[nodes, cells])

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return loops.tree_of(self._middle)

    def _find_leeway(self) -> float:
        """How far a car may skip ahead: in a junction it can be taken to be on the other road."""
        plain = np.flatnonzero(~self._track.junction)
        junction = np.diff(plain, append=plain[:1] + self.count).max(initial=0) * self.spacing
        short_cuts = [
            abs(loops.wrap(a - b, self.count)) for a, b, _ in Junctions(self.centre, 0).crossings
        ]
        return float(
            min(_LEEWAY + junction, min(short_cuts, default=self.count) * self.spacing / 4)
        )

    def _map_surfaces(self) -> NDArray[np.uint8]:
        """(nodes, cells across)."""
        track = self._track
        offsets = np.arange(-self.reach + CELL / 2, self.reach, CELL)
        surfaces = np.full((self.count, len(offsets)), track.verge, np.uint8)
        left, right = track.left.width[:, None], -track.right.width[:, None]
        surfaces[track.left.kerb[:, None] & (offsets > 0) & (offsets < left + KERB_WIDTH)] = KERB
        surfaces[track.right.kerb[:, None] & (offsets < 0) & (offsets > right - KERB_WIDTH)] = KERB

        def paint(shape: BaseGeometry, surface: int) -> None:
            nodes = self._tree.query(shape.envelope, "dwithin", self.reach)
            spots = self._middle[nodes, None] + 1j * self._direction[nodes, None] * offsets
            inside = shapely.contains_xy(shape, spots.real, spots.imag)
            surfaces[nodes] = np.where(inside, surface, surfaces[nodes])

        # At a junction, the other section's road lies across this one's verge.
        for node in np.flatnonzero(loops.widen(track.junction, 6, 6)):
            pair = [node, (node + 1) % self.count]
            corners = [*track.left.edge[pair], *track.right.edge[pair[::-1]]]
            paint(shapely.Polygon(corners), track.surface[node])
        np.copyto(surfaces, track.surface[:, None], where=(offsets <= left) & (offsets >= right))
        for patch in track.patches:
            paint(shapely.Polygon(patch.outline), patch.surface)
        return surfaces


@lru_cache(maxsize=2)
def course_of(track: Track) -> Course:
    return Course(track)
