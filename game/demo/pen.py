"""Draws into a display list in a part's own units, rightward and down from its top-left corner."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from thumbdrive import Stage, World, system
from thumbdrive.components import (
    WHITE,
    Box,
    DisplayItem,
    DisplayList,
    Image,
    Line,
    Placed,
    Rect,
    Screen,
    Skin,
    Text,
    Tint,
)

Align = Literal["left", "centre", "right"]

GLASS: Tint = (14, 17, 28, 222)  # behind anything that must be read over the world
TRACE: Tint = (255, 255, 255, 46)
GOOD: Tint = (88, 226, 128, 255)
BAD: Tint = (255, 92, 80, 255)
NITRO: Tint = (56, 176, 255, 255)


@dataclass(slots=True)
class Pen:
    items: list[DisplayItem]
    rect: Rect  # in pixels
    scale: float  # pixels per unit
    z: float
    skin: Skin

    @property
    def width(self) -> float:
        return self.rect.width / self.scale

    @property
    def height(self) -> float:
        return self.rect.height / self.scale

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, _, height = self.rect
        return left + x * self.scale, bottom + height - y * self.scale

    def within(self, x: float, y: float, width: float, height: float) -> "Pen":
        rect = Rect(*self.point(x, y + height), width * self.scale, height * self.scale)
        return Pen(self.items, rect, self.scale, self.z, self.skin)

    def plate(self, tint: Tint = GLASS, radius: float = 12) -> None:
        self.box(0, 0, self.width, self.height, tint, radius)

    def box(
        self, x: float, y: float, width: float, height: float, tint: Tint, radius: float = 0
    ) -> None:
        area = self._area(x, y, width, height)
        self.items.append(Box(*area, tint, radius * self.scale, z=self.z))

    def dot(self, x: float, y: float, radius: float, tint: Tint) -> None:
        side = 2 * radius * self.scale
        self.items.append(Box(*self.point(x, y), side, side, tint, side / 2, z=self.z))

    def image(
        self, name: str, x: float, y: float, width: float, height: float, tint: Tint = WHITE
    ) -> None:
        self.items.append(Image(name, *self._area(x, y, width, height), tint, z=self.z))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float,
        tint: Tint | None = None,
        align: Align = "left",
    ) -> None:
        """`x` is the left edge and `y` the middle."""
        height = size * 1.25 * (1 + text.count("\n"))
        area = self._area(x, y - height / 2, width, height)
        ink = tint or self.skin.text
        self.items.append(Text(text, *area, size * self.scale, ink, align, self.z))

    def line(self, points: Iterable[tuple[float, float]], width: float, tint: Tint) -> None:
        path = tuple(self.point(x, y) for x, y in points)
        self.items.append(Line(path, width * self.scale, tint, self.z))

    def _area(
        self, x: float, y: float, width: float, height: float
    ) -> tuple[float, float, float, float]:
        return *self.point(x + width / 2, y + height / 2), width * self.scale, height * self.scale


@dataclass(frozen=True, slots=True)
class Drawing:
    """Goes beside a `Widget`, and draws over it each frame."""

    draw: Callable[[World, Pen], None]


@system(Stage.PRESENT)
def present_drawings(world: World) -> None:
    for _, (drawing, placed) in world.each(Drawing, Placed):
        display = world.find(world.named(Screen, placed.screen), DisplayList)
        if placed.shown and display:
            skin = world.resource(Skin)
            drawing.draw(world, Pen(display.items, placed.rect, placed.scale, placed.z + 0.5, skin))
