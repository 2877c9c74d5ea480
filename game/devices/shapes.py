"""Display items that the simulator, the inspector and the replay viewer all draw."""

import cmath
import math

from thumbdrive.components import Box, DisplayItem, Line, Rect, Text, Tint

BACKDROP: Tint = (24, 28, 38, 255)
INK: Tint = (232, 236, 244, 255)
FAINT: Tint = (146, 156, 176, 255)
ACCENT: Tint = (255, 176, 46, 255)
KEYCAP: Tint = (56, 64, 84, 255)

_CAPTIONS = {"COMMA": ",", "PERIOD": "."} | {
    side + name.upper(): f"{word}{name}"
    for side, word in (("L", ""), ("R", "Right "))
    for name in ("Ctrl", "Alt", "Command", "Option")
}


def faded(tint: Tint, alpha: int) -> Tint:
    return tint[0], tint[1], tint[2], alpha


def box(rect: Rect, tint: Tint, radius: float = 0.0) -> Box:
    return Box(*rect.centre, rect.width, rect.height, tint, radius)


def disc(point: tuple[float, float], radius: float, tint: Tint, outline: float = 0.0) -> Box:
    return Box(*point, 2 * radius, 2 * radius, tint, radius, outline)


def label(text: str, rect: Rect, size: float, tint: Tint = INK) -> Text:
    return Text(text, *rect.centre, rect.width, rect.height, size, tint, "left")


def grown(rect: Rect, by: float) -> Rect:
    return Rect(rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by)


def frame(rect: Rect, width: float, tint: Tint, radius: float = 0.0) -> Line:
    """A stroke along a rectangle's edge. A large hollow `Box` would cost all the pixels inside."""
    radius = min(radius, rect.width / 2, rect.height / 2)
    left, bottom, inner_width, inner_height = grown(rect, -radius)
    right, top = left + inner_width, bottom + inner_height
    steps = 12 if radius else 0
    points = [
        complex(*centre) + cmath.rect(radius, math.pi / 2 * (quarter + step / 12))
        for quarter, centre in enumerate(
            [(right, top), (left, top), (left, bottom), (right, bottom)]
        )
        for step in range(steps + 1)
    ]
    return Line(tuple((p.real, p.imag) for p in [*points, points[0]]), width, tint)


def finger(point: tuple[float, float], radius: float, tint: Tint = INK) -> list[DisplayItem]:
    """Light with a dark rim, so that it shows on any ground."""
    stroke = max(1.5, radius / 9)
    return [
        disc(point, radius + stroke, (0, 0, 0, 120), 3 * stroke),
        disc(point, radius, faded(tint, 90)),
        disc(point, radius, tint, stroke),
    ]


def key_help(
    keys: list[str], text: str, rect: Rect, unit: float, tint: Tint = INK
) -> list[DisplayItem]:
    """Keycaps, then what they do."""
    items: list[DisplayItem] = []
    x, y = rect.x, rect.centre[1]
    for key in keys:
        caption = _CAPTIONS.get(key, key.capitalize())
        width = unit * max(24, 14 + 7 * len(caption))
        cap = x + width / 2, y, width, 22 * unit
        items += [Box(*cap, KEYCAP, 5 * unit), Text(caption, *cap, 12 * unit, tint)]
        x += width + 4 * unit
    x += 4 * unit
    room = Rect(x, rect.y, rect.x + rect.width - x - 6 * unit, rect.height)
    return [*items, label(text, room, 13 * unit, tint)]
