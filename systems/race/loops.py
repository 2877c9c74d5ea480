"""Arithmetic on closed loops of samples. A point is a complex number, x + iy."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Points = NDArray[np.complex128]


def as_points(pairs: ArrayLike) -> Points:
    return np.array(pairs, float, order="C").reshape(-1, 2).view(complex)[:, 0]


def as_pairs(points: Points) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)


def steps(loop: Points) -> Points:
    """From each point to the next."""
    return np.roll(loop, -1) - loop


def directions(vectors: Points) -> Points:
    """Each scaled to length 1, even if it had none."""
    return np.asarray(np.exp(1j * np.angle(vectors)))


def tangents(loop: Points) -> Points:
    return directions(np.roll(loop, -1) - np.roll(loop, 1))


def turns(loop: Points) -> Floats:
    """Radians to the left at each point."""
    onward = steps(loop)
    return np.angle(onward * np.roll(onward, 1).conj())


def curvatures(loop: Points) -> Floats:
    lengths = np.abs(steps(loop))
    return np.asarray(turns(loop) / np.maximum((lengths + np.roll(lengths, 1)) / 2, 1e-9))


def blur(values: NDArray[Any], reach: int) -> NDArray[Any]:
    """A weighted mean over `reach` samples each way."""
    weights = np.hanning(2 * reach + 3)[1:-1]
    return np.convolve(np.pad(values, reach, "wrap"), weights / weights.sum(), "valid")


def least_nearby(values: Floats, behind: int, ahead: int) -> Floats:
    padded = np.pad(values, (behind, ahead), "wrap")
    shifted = [padded[shift : shift + len(values)] for shift in range(behind + ahead + 1)]
    return np.asarray(np.minimum.reduce(shifted))


def widen(flags: Flags, behind: int, ahead: int) -> Flags:
    """Also flag the samples up to `behind` before a flagged one, and up to `ahead` after."""
    return least_nearby(np.where(flags, 0.0, 1.0), ahead, behind) < 1


def taper(values: Floats, slope: float) -> Floats:
    """Lower values until none is more than `slope` above its neighbour."""
    count = len(values)
    ramp, twice = slope * np.arange(2 * count), np.tile(values, 2)
    forward = (np.minimum.accumulate(twice - ramp) + ramp)[count:]
    backward = (np.minimum.accumulate((twice + ramp)[::-1])[::-1] - ramp)[:count]
    return np.asarray(np.minimum(forward, backward))


def wrap(values: Any, period: float) -> Any:
    """The shorter way round: from minus half a period to plus half."""
    return values - np.rint(values / period) * period  # `%` is five times slower


def tree_of(points: Points) -> shapely.STRtree:
    return shapely.STRtree(np.asarray(shapely.points(as_pairs(points))))


def near_pairs(loop: Points, reach: float) -> Iterator[tuple[Ints, Ints]]:
    """Indices of all pairs of points within `reach`, both ways round, a bounded batch at a time."""
    tree = tree_of(loop)
    for start in range(0, len(loop), 1024):
        x, y = as_pairs(loop[start : start + 1024]).T
        first, second = tree.query(shapely.box(x - reach, y - reach, x + reach, y + reach))
        first += start
        near = (first != second) & (np.abs(loop[first] - loop[second]) <= reach)
        yield first[near], second[near]
