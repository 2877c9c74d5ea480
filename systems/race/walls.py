"""Walls along both sides of the road, which become a divider where two sections come close."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from thumbdrive.components import Wall
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.junctions import Junctions
from thumbdrive.systems.race.loops import Floats, Points
from thumbdrive.systems.race.plan import MIN_RUNOFF

WALL_RADIUS = 0.5  # m
_STRIP = 24  # nodes in each polygon that is merged into the enclosure


def wall_distances(nodes: Points, widths: Floats, runoff: float, junctions: Junctions) -> Floats:
    """How far out the walls stand. `widths` and the result are (2, nodes): left, then right.

    A wall stops short of the point that is as near to any other node as to its own. So it never
    folds over inside a hairpin, and never merges with the wall of a neighbouring section.
    """
    wanted = np.maximum(widths + runoff, 3.0)
    limits, unturn = wanted.copy(), loops.tangents(nodes).conj()
    for first, second in loops.near_pairs(nodes, 2 * (wanted.max() + WALL_RADIUS)):
        other = (nodes[second] - nodes[first]) * unturn[first]
        side = (other.imag < 0).astype(int)
        halfway = np.abs(other) ** 2 / np.maximum(2 * np.abs(other.imag), 1e-12) - WALL_RADIUS
        binding = halfway < wanted[side, first]
        side, first, second, halfway = (a[binding] for a in (side, first, second, halfway))
        # At a junction the walls close in only as far as the road, and the enclosures do merge.
        floor = np.where(junctions.join(first, second), widths[side, first] + MIN_RUNOFF, 0)
        np.minimum.at(limits, (side, first), np.maximum(halfway, floor))
    return np.array([round_off(limit) for limit in limits])


def round_off(distances: Floats) -> Floats:
    """Make a distance from the centre line change gently, without ever raising it."""
    return loops.blur(loops.taper(loops.least_nearby(distances, 2, 2), 0.5), 2)


def enclose(left: Points, right: Points) -> BaseGeometry:
    """The ground between two loops that run side by side."""
    starts = np.arange(0, len(left), min(_STRIP, len(left) // 4))
    # Strips overlap, so that rounding leaves no slit between them.
    rows = (starts[:, None] + np.arange(starts[1] + 2)) % len(left)
    strips = shapely.polygons(loops.as_pairs(np.hstack([left[rows], right[rows[:, ::-1]]])))
    return shapely.union_all(shapely.make_valid(strips, method="structure", keep_collapsed=False))


def walls_around(enclosure: BaseGeometry) -> tuple[Wall, ...]:
    """Closed rings, so there is no gap for a car to leave by."""
    rings = shapely.get_rings(shapely.get_parts(enclosure.simplify(0.04)))
    return tuple(
        Wall(tuple((x, y) for x, y in ring.coords), WALL_RADIUS)
        for ring in rings
        if shapely.Polygon(ring).area > 0.5
    )
