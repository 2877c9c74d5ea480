"""Constants as arrays. NumPy takes over half as long again on a call with a Python float in it."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def scalar(value: float) -> Floats:
    array = np.array(value, np.float64)
    array.setflags(write=False)
    return array


ZERO, ONE, RADIANS = scalar(0), scalar(1), scalar(math.pi / 180)


def saturate(values: Floats, out: Floats) -> Floats:
    """Clamp to 0..1, in half the time of `np.clip`."""
    return np.minimum(np.maximum(values, ZERO), ONE, out=out)
