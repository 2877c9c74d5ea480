"""The display list: what a screen's interface looks like, for Arcade or a phone's page to draw.

Items are in the screen's pixels. `x` and `y` are the centre, angles are degrees counter-clockwise,
and a tint is red, green, blue and alpha from 0 to 255.
"""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

__all__ = ["WHITE", "Box", "DisplayItem", "DisplayList", "Image", "Line", "Text", "Tint"]

Tint = tuple[int, int, int, int]
WHITE: Tint = (255, 255, 255, 255)


class Box(Struct, frozen=True, tag="box", gc=False):
    """A rounded rectangle. A radius of half its size makes a circle."""

    x: float
    y: float
    width: float
    height: float
    tint: Tint = WHITE
    radius: float = 0.0
    outline: float = 0.0  # the width of a border just inside the edge; 0 fills it
    angle: float = 0.0
    z: float = 0.0


class Image(Struct, frozen=True, tag="image", gc=False):
    """`name` is a shipped image (`ui/pause` is assets/images/ui/pause.png) or a PNG's path."""

    name: str
    x: float
    y: float
    width: float
    height: float
    tint: Tint = WHITE
    angle: float = 0.0
    z: float = 0.0


class Text(Struct, frozen=True, tag="text", gc=False):
    """Text centred vertically in its rectangle, shrunk to fit it. Only a newline breaks a line."""

    text: str
    x: float
    y: float
    width: float
    height: float
    size: float = 16.0  # the em height
    tint: Tint = WHITE
    align: Literal["left", "centre", "right"] = "centre"
    z: float = 0.0


class Line(Struct, frozen=True, tag="line", gc=False):
    """Points joined by strokes with round ends."""

    points: tuple[tuple[float, float], ...]
    width: float = 1.0
    tint: Tint = WHITE
    z: float = 0.0


DisplayItem = Box | Image | Text | Line


@dataclass(slots=True)
class DisplayList:
    """On each screen. Emptied each frame; PRESENT systems append. Drawn by `z`, then in order."""

    items: list[DisplayItem] = field(default_factory=list)
