"""Where a centre line crosses itself."""

import numpy as np
import shapely

from thumbdrive.systems.race import loops
from thumbdrive.systems.race.loops import Flags, Ints, Points
from thumbdrive.systems.race.plan import MAX_CROSSINGS, BadTrack

MIN_ANGLE = np.radians(8)  # any shallower, and the two roads are one


class Junctions:
    """Each crossing as (one node, the other section's node, nodes each way that are part of it)."""

    def __init__(self, nodes: Points, half_width: float) -> None:
        self._count = len(nodes)
        self.crossings: list[tuple[int, int, float]] = []
        ends = loops.as_pairs(np.stack([nodes, np.roll(nodes, -1)], axis=1))
        if shapely.LinearRing(ends[:, 0]).is_simple:
            return
        pieces = np.asarray(shapely.linestrings(ends))
        first, second = shapely.STRtree(pieces).query(pieces, "intersects")
        tangent, spacing = loops.tangents(nodes), np.abs(loops.steps(nodes)).mean()
        angles = np.arcsin(np.abs((tangent[first] * tangent[second].conj()).imag).clip(0, 1))
        real = (first < second) & (self._apart(first, second) > 8) & (angles > MIN_ANGLE)
        for one, other, angle in zip(first[real], second[real], angles[real], strict=True):
            # A crossing that falls on a node is found with the pieces on both sides of it.
            if not any(
                self._apart(np.array([one, other]), np.array([a, b])).sum() < 4
                or self._apart(np.array([other, one]), np.array([a, b])).sum() < 4
                for a, b, _ in self.crossings
            ):
                reach = 1.2 * (max(half_width, 4) + 3) / np.tan(angle / 2) / spacing
                self.crossings.append((int(one), int(other), float(reach)))
            if len(self.crossings) > MAX_CROSSINGS:
                raise BadTrack(f"the road crosses itself more than {MAX_CROSSINGS} times")

    def join(self, first: Ints, second: Ints) -> Flags:
        """Whether each pair of nodes is close only because their sections cross there."""
        joined = np.zeros(len(first), bool)
        for a, b, reach in self.crossings:
            for one, other in ((a, b), (b, a)):
                near = np.flatnonzero(self._apart(first, one) < 1.5 * reach)
                i, j = first[near], second[near]
                by_junction = self._apart(i, one) + self._apart(j, other)
                joined[near] |= (by_junction < 2 * reach) & (by_junction < self._apart(i, j))
        return joined

    def _apart(self, first: Ints, second: Ints | int) -> Ints:
        gap = np.abs(first - second)
        return np.asarray(np.minimum(gap, self._count - gap))
