"""What a track's file says, in any format, before it is built."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from thumbdrive.components import ASPHALT, Patch, Prop, Theme, Tiles, Wall

DEFAULT_WIDTH = 12.0  # m
DEFAULT_RUNOFF = 6.0

MAX_POINTS = 200_000
MAX_COORDINATE = 1e6  # m
MIN_LENGTH, MAX_LENGTH = 60.0, 100_000.0
MIN_WIDTH, MAX_WIDTH = 4.0, 60.0
MIN_RUNOFF, MAX_RUNOFF = 1.5, 20.0
MAX_CROSSINGS = 64
MAX_PROPS = 20_000
MAX_OUTLINE_POINTS = 20_000  # of all walls, patches and water together
MAX_WALL_LENGTH = 100_000.0  # m, of the file's own walls together
MAX_PATCH_AREA = 2e6  # m², of boxes 15 m clear of each patch, all together
MAX_PATCHES = 1_000
MAX_LAKES = 100


class BadTrack(ValueError):
    """The track cannot be raced on. `point` counts from 0 in the plan, if one is to blame."""

    def __init__(self, cause: str, point: int | None = None) -> None:
        super().__init__(cause)
        self.point = point


@dataclass(frozen=True, kw_only=True, eq=False)
class TrackPlan:
    """The road runs straight from point to point, with its corners rounded, and back to the first.

    `left`, `right`, `radius` and `surface` are each one number, or one for every point.
    """

    points: ArrayLike  # (k, 2), in metres
    left: ArrayLike = DEFAULT_WIDTH / 2  # m from the centre line to the edge
    right: ArrayLike = DEFAULT_WIDTH / 2
    radius: ArrayLike = 0.0  # m, of the corner, if that fits; 0 keeps close to the point
    surface: ArrayLike = ASPHALT  # from this point to the next
    name: str = "track"
    title: str = ""
    about: str = ""
    theme: Theme = "meadow"
    verge: int | None = None  # None for the theme's
    runoff: float = DEFAULT_RUNOFF  # m from the road's edge to the wall
    patches: tuple[Patch, ...] = ()
    walls: tuple[Wall, ...] = ()  # besides those along the road
    props: tuple[Prop, ...] = ()
    water: tuple[NDArray[np.float64], ...] = ()
    tiles: tuple[Tiles, ...] = ()
    source: Path | None = None
    line_of: Callable[[int], int | None] | None = None  # where a point is in `source`

    def per_point(self, values: ArrayLike) -> NDArray[np.float64]:
        return np.broadcast_to(np.asarray(values, float), len(np.asarray(self.points)))
