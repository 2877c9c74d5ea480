"""The paint on the endless asphalt of a world with no track. It is there to show motion."""

import math

import numpy as np

from thumbdrive.components import View
from thumbdrive.systems.render.quads import Quads, boxes, in_sight, strokes

_SQUARE = 20.0  # m
_MOST_SQUARES = 32  # across the view; further out, the squares are five times the size
_WHITE = (236, 238, 240)

_ROUND = np.exp(2j * np.pi * (np.arange(161) % 160) / 160)
_SKID_PAD = np.concatenate(
    [
        strokes(np.c_[_ROUND.real, _ROUND.imag] * radius, 0.35, tint)
        for radius, tint in ((14, (255, 200, 60, 200)), (26, (*_WHITE, 150)))
    ]
)


def yard_markings(view: View) -> Quads:
    left, bottom, right, top = view.bounds
    square = _SQUARE
    while max(right - left, top - bottom) > _MOST_SQUARES * square:
        square *= 5
    xs = square * np.arange(math.floor(left / square), math.ceil(right / square) + 1)
    ys = square * np.arange(math.floor(bottom / square), math.ceil(top / square) + 1)
    x, y = (grid.ravel() for grid in np.meshgrid(xs, ys))
    line, arm = square / 130, square / 9
    return np.concatenate(
        [
            boxes(xs, view.camera.y, line, top - bottom, (*_WHITE, 34)),
            boxes(np.full_like(ys, view.camera.x), ys, right - left, line, (*_WHITE, 34)),
            boxes(x, y, arm, 2 * line, (190, 194, 202, 255)),
            boxes(x, y, 2 * line, arm, (190, 194, 202, 255)),
            _SKID_PAD[in_sight(_SKID_PAD[:, 0], _SKID_PAD[:, 1], view.bounds, 1)],
        ]
    )
