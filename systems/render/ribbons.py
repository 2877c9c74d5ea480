"""Static geometry. Nearly all of it is ribbons: bands along a line, of texture or striped paint."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from thumbdrive.components import WHITE, Tiles, Tint
from thumbdrive.systems.render.quads import distinct

Points = NDArray[np.complex128]

# The shader moves a vertex from `place` by `out * side * half`, and a little more to smooth it.
VERTEX = np.dtype(
    [
        ("place", "c8"),
        ("out", "c8"),  # in a tile, the texel
        ("side", "f4"),
        ("half", "f4"),  # m
        ("along", "f4"),  # in pairs of stripes
        ("soft", "f4"),  # m over which the edge fades
        ("even", "f4", 4),  # the stripes' tints
        ("odd", "f4", 4),  # in a tile, the texels that it may use
    ]
)

_TOLERANCE = 0.035  # m by which an edge may stray
_SECTION = 16  # points
_SHARP = np.radians(112)


class Shape(NamedTuple):
    vertices: NDArray[np.void]
    triangles: NDArray[np.uint32]  # (n, 3); neighbours in here should be near each other
    ground: str = ""  # an image that repeats over the world, in place of stripes
    opaque: bool = False  # ground whose edges something else hides, so it need not be blended
    tileset: str = ""  # an image that the vertices point into


def ribbon(
    line: Points,
    out: Points,
    width: ArrayLike,
    tint: ArrayLike = WHITE,
    *,
    odd: Tint | None = None,
    along: ArrayLike = 0.25,
    soft: float = 0.0,
    where: NDArray[np.bool_] | None = None,
) -> Shape:
    """A band centred on `line`. `where` picks the steps, from each point to the next, to draw."""
    vertices = np.zeros((2, len(line)), VERTEX)
    vertices["place"], vertices["out"], vertices["side"] = line, out, [[1], [-1]]
    vertices["half"], vertices["along"], vertices["soft"] = np.divide(width, 2), along, soft
    vertices["even"], vertices["odd"] = tint, odd or tint
    drawn = np.ones(len(line), bool) if where is None else np.append(where, False)
    kept = _needed(vertices[0], drawn, _TOLERANCE + 0.08 * soft)
    first, last, far = kept[:-1][drawn[kept[:-1]]], kept[1:][drawn[kept[:-1]]], len(line)
    triangles = np.c_[first, first + far, last, last, first + far, last + far]
    return Shape(vertices.ravel(), triangles.reshape(-1, 3).astype(np.uint32))


def _needed(
    points: NDArray[np.void], drawn: NDArray[np.bool_], tolerance: float
) -> NDArray[np.intp]:
    """Leave out each point that lies halfway between its neighbours: small triangles are dear."""
    reach = points["out"] * points["half"]
    traits = np.vstack(
        [
            points["place"] + reach,
            points["place"] - reach,
            points["along"],
            points["even"][:, 3],
            drawn,
        ]
    )
    keep = np.ones(len(points), bool)
    for step in (1, 2, 4):
        middle = np.arange(step, len(points) - step, 2 * step)
        halfway = (traits[:, middle - step] + traits[:, middle + step]) / 2
        spare = (abs(halfway - traits[:, middle]) < tolerance).all(axis=0)
        if step > 1:
            spare &= ~keep[middle - step // 2] & ~keep[middle + step // 2]
        keep[middle[spare]] = False
    return np.flatnonzero(keep)


def corners(path: Points) -> tuple[Points, Points, NDArray[np.float64]]:
    """A path's points, the way out to the left at each, and the metres to each.

    Corners are mitred. A hairpin gets three points, which fan round it and overlap.
    """
    path = distinct(path)
    run = np.diff(path)
    metres, ahead = np.append(0, np.cumsum(abs(run))), run / abs(run)
    first, last = (ahead[-1], ahead[0]) if path[0] == path[-1] else (ahead[0], ahead[-1])
    before, after = np.append(first, ahead), np.append(ahead, last)
    turn = np.angle(after / before)
    sharp = abs(turn) > _SHARP
    middle = before * np.exp(0.5j * turn) / np.cos(np.where(sharp, 0, turn / 2))
    used = np.c_[sharp, np.ones_like(sharp), sharp]
    rows = used.nonzero()[0]
    return path[rows], 1j * np.c_[before, middle, after][used], metres[rows]


def area(outline: NDArray[np.float64]) -> Shape:
    """The inside of an outline, with hard edges."""
    polygon = shapely.make_valid(shapely.Polygon(outline))
    points = shapely.get_coordinates(shapely.constrained_delaunay_triangles(polygon))
    points = points.reshape(-1, 4, 2)[:, :3].reshape(-1, 2)
    vertices = np.zeros(len(points), VERTEX)
    vertices["place"], vertices["half"] = points[:, 0] + 1j * points[:, 1], 1e3
    vertices["even"] = WHITE
    return Shape(vertices, np.arange(len(points), dtype=np.uint32).reshape(-1, 3))


def tile_layer(tiles: Tiles) -> Shape:
    left, top, width, height = tiles.sources.T
    right, bottom = left + width, top + height
    vertices = np.zeros((len(left), 4), VERTEX)
    vertices["place"] = tiles.corners[..., 0] + 1j * tiles.corners[..., 1]
    vertices["out"] = np.c_[left, right, right, left] + 1j * np.c_[top, top, bottom, bottom]
    vertices["half"], vertices["even"] = 1e3, (255, 255, 255, 255 * tiles.opacity)
    vertices["odd"] = np.c_[left, top, right, bottom][:, None]
    triangles = 4 * np.arange(len(left))[:, None] + np.array([0, 1, 2, 0, 2, 3])
    triangles = triangles.reshape(-1, 3).astype(np.uint32)
    return Shape(vertices.ravel(), triangles, tileset=str(tiles.image))


def join(shapes: Iterable[Shape], ground: str = "", opaque: bool = False) -> Shape:
    """One shape that draws these in order."""
    vertices, triangles, count = [np.zeros(0, VERTEX)], [np.zeros((0, 3), np.uint32)], 0
    for shape in shapes:
        vertices.append(shape.vertices)
        triangles.append(shape.triangles + np.uint32(count))
        count += len(shape.vertices)
    return Shape(np.concatenate(vertices), np.concatenate(triangles), ground, opaque)


def weave(ribbons: Iterable[Shape], ground: str = "", opaque: bool = False) -> Shape:
    """Join ribbons that run side by side, a section at a time, so that a view takes few calls."""
    ribbons = list(ribbons)
    sections = np.concatenate([shape.triangles[::2, 0].repeat(2) // _SECTION for shape in ribbons])
    whole = join(ribbons, ground, opaque)
    return whole._replace(triangles=whole.triangles[sections.argsort(kind="stable")])
