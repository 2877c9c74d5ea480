"""A screen shown at some scale in part of the window."""

from dataclasses import dataclass

from thumbdrive.components import Rect


@dataclass(frozen=True, slots=True)
class Viewport:
    """`area` is in the window's framebuffer pixels, and `size` in the screen's own."""

    area: tuple[int, int, int, int]
    size: tuple[float, float]

    @property
    def scale(self) -> float:
        """Window pixels per screen pixel."""
        return self.area[3] / self.size[1]

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, width, height = self.area
        # Rounded, to keep traces short.
        return (
            round((x - left) * self.size[0] / width, 2),
            round((y - bottom) * self.size[1] / height, 2),
        )

    def to_window(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, width, height = self.area
        return left + x * width / self.size[0], bottom + y * height / self.size[1]

    def rect_to_window(self, rect: Rect) -> Rect:
        return Rect(
            *self.to_window(rect.x, rect.y), rect.width * self.scale, rect.height * self.scale
        )


def letterbox(
    size: tuple[float, float], room: Rect, border: tuple[float, float] = (0, 0)
) -> Viewport:
    """As large as fits in `room`, centred, with `border` screen pixels spare on every side."""
    size = max(size[0], 1), max(size[1], 1)
    scale = min(room.width / (size[0] + 2 * border[0]), room.height / (size[1] + 2 * border[1]))
    width, height = (max(1, round(side * scale)) for side in size)
    x, y = room.centre
    return Viewport((round(x - width / 2), round(y - height / 2), width, height), size)
