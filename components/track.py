"""A circuit, as data. `load_track` and `build_track` make one; nothing changes it afterwards."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components.props import Prop, Wall

__all__ = [
    "ASPHALT",
    "DIRT",
    "GRASS",
    "ICE",
    "KERB",
    "KERB_WIDTH",
    "SAND",
    "SNOW",
    "SURFACES",
    "THEMES",
    "Patch",
    "Side",
    "Surface",
    "Theme",
    "Tiles",
    "Track",
]

Floats = NDArray[np.float64]
Theme = Literal["harbour", "meadow", "desert", "snow"]


@dataclass(frozen=True, slots=True)
class Surface:
    """What `sense_ground` puts in a car's `Ground`. Both numbers multiply the car's own."""

    name: str
    grip: float
    drag: float


SURFACES = (
    Surface("asphalt", grip=1.0, drag=1.0),
    Surface("kerb", grip=0.9, drag=1.3),
    Surface("grass", grip=0.55, drag=6.0),
    Surface("sand", grip=0.6, drag=8.0),
    Surface("ice", grip=0.2, drag=0.7),
    Surface("snow", grip=0.45, drag=6.0),
    Surface("dirt", grip=0.5, drag=1.6),
)
ASPHALT, KERB, GRASS, SAND, ICE, SNOW, DIRT = range(len(SURFACES))

# Each theme's verge, unless the track names another.
THEMES: dict[Theme, int] = {"harbour": GRASS, "meadow": GRASS, "desert": SAND, "snow": SNOW}

KERB_WIDTH = 1.2  # m, outward from the road's edge


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    """The left or right of the road, as a driver sees it. One row for each node."""

    width: Floats  # m from the centre line to the edge
    edge: Floats  # (n, 2)
    kerb: NDArray[np.bool_]  # from this node to the next
    wall: Floats  # m from the centre line to the wall, or to where it would be at a junction


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """A polygon of another surface. It lies over the road and kerbs, and later ones lie on top."""

    surface: int  # an index into SURFACES
    outline: Floats  # (k, 2), not closed; it may be concave, but never crosses itself


@dataclass(frozen=True, slots=True, eq=False)
class Tiles:
    """The tiles of one Tiled layer that come from one image. They lie beneath the road."""

    image: Path
    sources: NDArray[np.int64]  # (m, 4): left, top, width, height in the image's pixels
    # (m, 4, 2): where each source's top left, top right, bottom right and bottom left go
    corners: Floats
    opacity: float = 1.0


@dataclass(frozen=True, slots=True, eq=False)
class Track:
    """A closed loop of evenly spaced nodes, in driving order. A world has at most one.

    The start line runs from `left.edge[0]` to `right.edge[0]`, and the last node joins the first.
    """

    name: str
    theme: Theme
    length: float  # m, of the centre line
    bounds: tuple[float, float, float, float]  # least x and y, then greatest, around the walls
    centre: Floats  # (n, 2)
    tangent: Floats  # (n, 2) unit vectors; (-y, x) of one points left
    curvature: Floats  # 1/m, positive in a left turn
    left: Side
    right: Side
    surface: NDArray[np.uint8]  # the road's from each node to the next: an index into SURFACES
    junction: NDArray[np.bool_]  # nodes where another section overlaps this one: paint no lines
    verge: int  # the surface of all that is not road, kerb or patch
    patches: tuple[Patch, ...] = ()
    walls: tuple[Wall, ...] = ()
    fences: tuple[Wall, ...] = ()  # the last of the walls: those that the file adds
    props: tuple[Prop, ...] = ()  # those of the file
    scenery: tuple[Prop, ...] = ()  # generated beyond the walls; none is solid
    water: tuple[Floats, ...] = ()  # outlines of sea and lakes beyond the walls, only to be drawn
    tiles: tuple[Tiles, ...] = ()  # lowest first
    title: str = ""  # for menus
    about: str = ""
    source: Path | None = None  # the file that it was read from

    @property
    def spacing(self) -> float:
        """Metres from one node to the next."""
        return self.length / len(self.centre)
