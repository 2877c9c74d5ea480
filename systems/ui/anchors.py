"""The nine anchors, and the geometry that placing and editing controls share."""

from typing import get_args

from thumbdrive.components import Anchor, Rect

_NAMES: tuple[Anchor, ...] = get_args(Anchor)

# Each anchor as fractions across and up.
ANCHORS = {name: (index % 3 / 2, index // 3 / 2) for index, name in enumerate(_NAMES)}


def zone(x: float, y: float, area: Rect) -> Anchor:
    """The anchor of the ninth of `area` that holds a point."""
    column = min(max(int(3 * (x - area.x) / area.width), 0), 2)
    row = min(max(int(3 * (y - area.y) / area.height), 0), 2)
    return _NAMES[3 * row + column]


def mirrored(anchor: Anchor) -> Anchor:
    row, column = divmod(_NAMES.index(anchor), 3)
    return _NAMES[3 * row + 2 - column]


def keep_inside(x: float, y: float, width: float, height: float, area: Rect, gap: float) -> Rect:
    """A rectangle centred as near to (x, y) as it can be while `gap` inside `area`."""

    def start(centre: float, size: float, low: float, length: float) -> float:
        slack = max(0.0, (length - size) / 2 - gap)
        middle = low + length / 2
        return min(max(centre, middle - slack), middle + slack) - size / 2

    return Rect(
        start(x, width, area.x, area.width), start(y, height, area.y, area.height), width, height
    )
