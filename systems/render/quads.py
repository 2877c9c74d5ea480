"""A quad: sixteen floats that make a rounded box, a stroke, an image or a letter.

The interface and everything that moves are arrays of these, which one shader draws.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Quads = NDArray[np.float32]  # shaped (count, FLOATS)

# Lengths are in the units of the view, and the angle in radians. `SOFT` widens the edge's fade.
# An image has no `RADIUS`: there it is how far the top edge is slid along, past the bottom one.
X, Y, WIDTH, HEIGHT, ANGLE, KIND, RADIUS, SOFT = range(8)
CENTRE, SIZE = slice(0, 2), slice(2, 4)
DETAIL = slice(8, 12)  # an atlas region; for a box, its outline; for a stroke, its two mitres
TINT = slice(12, 16)  # 0 to 255. With a negative alpha it adds light.
ALPHA = 15
FLOATS = 16

# PAINTED is an image of which only the greys are tinted.
BOX, STROKE, IMAGE, PAINTED, LETTER = range(5)

NO_QUADS: Quads = np.zeros((0, FLOATS), np.float32)
SUN = 0.62 - 0.78j  # the way that shadows fall

_NO_MITRE = 1e9


def boxes(
    x: ArrayLike,
    y: ArrayLike,
    width: ArrayLike,
    height: ArrayLike,
    tint: ArrayLike,
    *,
    angle: ArrayLike = 0.0,
    radius: ArrayLike = 0.0,
    soft: ArrayLike = 0.0,
    outline: ArrayLike = 0.0,
) -> Quads:
    """One for each `x`. Every other argument is as long, or one value for all."""
    quads = np.zeros((np.size(x), FLOATS), np.float32)
    quads[:, X], quads[:, Y], quads[:, WIDTH], quads[:, HEIGHT] = x, y, width, height
    quads[:, ANGLE], quads[:, RADIUS], quads[:, SOFT] = angle, radius, soft
    quads[:, DETAIL.start], quads[:, TINT] = outline, tint
    return quads


def capsules(
    start: NDArray[np.complex128],
    end: NDArray[np.complex128],
    width: ArrayLike,
    tint: ArrayLike,
    soft: ArrayLike = 0.0,
) -> Quads:
    """Bars with round ends. Points are complex numbers."""
    middle, run, thick = (start + end) / 2, end - start, np.asarray(width)
    return boxes(
        middle.real, middle.imag, abs(run) + thick, thick, tint,
        angle=np.angle(run), radius=thick / 2, soft=soft,
    )  # fmt: skip


def strokes(points: ArrayLike, width: float, tint: ArrayLike, soft: float = 0.0) -> Quads:
    """A line through (x, y) points. Its pieces meet at mitres, so no pixel is blended twice."""
    path = as_complex(points)
    path = distinct(path[np.isfinite(path)])
    if len(path) < 2:
        return capsules(path, path, width, tint, soft)
    quads = capsules(path[:-1], path[1:], width, tint, soft)
    run = np.diff(path)
    mitres = np.tan(np.angle(run / np.roll(run, 1)) / 2)
    # Where the line doubles back, a mitre would cut away most of both pieces.
    mitres[abs(mitres) > 8] = _NO_MITRE
    if path[0] != path[-1]:
        mitres[0] = _NO_MITRE
    quads[:, KIND] = STROKE
    quads[:, DETAIL.start + 1], quads[:, DETAIL.start + 2] = mitres, np.roll(mitres, -1)
    return quads


def image_kind(name: str) -> int:
    """A shipped car takes a tint as paint, wherever it is shown."""
    return PAINTED if name.startswith("cars/") else IMAGE


def distinct(path: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """Without the points that repeat the one before."""
    kept: NDArray[np.complex128] = path[np.diff(path, prepend=np.inf) != 0]
    return kept


def as_complex(points: ArrayLike) -> NDArray[np.complex128]:
    return np.array(points, np.float64, order="C").reshape(-1, 2).view(np.complex128)[:, 0]


def in_sight(
    x: NDArray[np.floating], y: NDArray[np.floating], bounds: tuple[float, ...], margin: float
) -> NDArray[np.bool_]:
    left, bottom, right, top = bounds
    return (x > left - margin) & (x < right + margin) & (y > bottom - margin) & (y < top + margin)
