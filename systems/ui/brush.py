"""Adds display items for one widget, in its own dp and at its own depth."""

from dataclasses import dataclass
from typing import Literal

from thumbdrive.components import Box, DisplayItem, Image, Placed, Rect, Skin, Text, Tint


def mix(start: Tint, end: Tint, share: float) -> Tint:
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha


def around(x: float, y: float, width: float, height: float) -> Rect:
    return Rect(x - width / 2, y - height / 2, width, height)


@dataclass(slots=True)
class Brush:
    """Rectangles are in pixels; radii, outlines and text sizes are in dp."""

    items: list[DisplayItem]
    placed: Placed
    skin: Skin
    opacity: float = 1.0

    def inset(self, rect: Rect, across: float, up: float) -> Rect:
        dp = self.placed.scale
        width, height = rect.width - 2 * across * dp, rect.height - 2 * up * dp
        return around(*rect.centre, max(0.0, width), max(0.0, height))

    def box(self, rect: Rect, tint: Tint, radius: float | None = None, outline: float = 0) -> None:
        dp, (_, _, width, height) = self.placed.scale, rect
        corner = min((self.skin.radius if radius is None else radius) * dp, width / 2, height / 2)
        self.items.append(
            Box(*rect.centre, width, height, self._faded(tint), corner, outline * dp, 0, self._z)
        )

    def image(self, name: str, rect: Rect, tint: Tint, angle: float = 0) -> None:
        self.items.append(Image(name, *rect.centre, *rect[2:], self._faded(tint), angle, self._z))

    def icon(self, name: str, rect: Rect, tint: Tint, angle: float = 0) -> None:
        side = min(rect.width, rect.height)
        self.image(name, around(*rect.centre, side, side), tint, angle)

    def text(
        self,
        text: str,
        rect: Rect,
        size: float,
        tint: Tint,
        align: Literal["left", "centre", "right"] = "centre",
    ) -> None:
        if text:
            size, tint = size * self.placed.scale, self._faded(tint)
            self.items.append(Text(text, *rect.centre, *rect[2:], size, tint, align, self._z))

    @property
    def _z(self) -> float:
        return self.placed.z

    def _faded(self, tint: Tint) -> Tint:
        return tint if self.opacity == 1 else (*tint[:3], round(tint[3] * self.opacity))
