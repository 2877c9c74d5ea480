"""Finds room for each part of the HUD, clear of the controls wherever the player has put them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from thumbdrive.components import Rect, Screen
from thumbdrive.demo.dial import DIAL_SIZE
from thumbdrive.demo.standings import STANDINGS_ROW

_DESIGN = (1280, 720)  # dp at which a unit is one dp
_SMALLEST_SCALE = 0.72  # dp in a unit; it keeps the smallest text near 11 dp
_MARGIN, _GAP = 10, 6  # units
_ROOMY = 640  # units on the short side
_CLEAR = 70  # units kept free round the middle, where the car is


class Spot(NamedTuple):
    """Where a part starts, as fractions of the free space, and the way it slides when blocked."""

    across: float
    up: float
    slide: tuple[int, int]


_DOWN, _UP, _LEFT, _RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)
_TOP_LEFT = (Spot(0, 1, _DOWN), Spot(0, 1, _RIGHT))
_BOTTOM = (Spot(1, 0, _LEFT), Spot(0, 0, _UP), Spot(1, 0, _UP))
_TOP_RIGHT = (Spot(1, 1, _DOWN), Spot(1, 1, _LEFT), Spot(0, 1, _DOWN))

Sizes = Sequence[tuple[float, float]]  # in units, best first

# In order of right to the room.
_PARTS: dict[str, tuple[Sizes, Sequence[Spot]]] = {
    "laps": ([(190, 100)], (*_TOP_LEFT, Spot(1, 1, _DOWN))),
    "dial": ([(DIAL_SIZE, DIAL_SIZE), (116, 116), (96, 96)], (*_BOTTOM, *_TOP_RIGHT)),
    "map": ([(208, 130), (136, 88), (104, 70)], _TOP_RIGHT),
    "standings": ([(132, 10 + rows * STANDINGS_ROW) for rows in (8, 4, 3)], _TOP_LEFT[:1]),
}
_KEYS = ([(604, 68), (352, 122)], (Spot(0.5, 0, _UP),))
_BANNER = ([(264, 76)], (Spot(0.5, 0.88, _UP), Spot(0.5, 1, _DOWN)))


def hud_scale(screen: Screen) -> float:
    """Pixels per unit."""
    long, short = sorted((screen.width, screen.height), reverse=True)
    return max(min(long / _DESIGN[0], short / _DESIGN[1]), _SMALLEST_SCALE * screen.dp)


def lay_out(
    screen: Screen, container: Rect, controls: Sequence[Rect], wanted: Collection[str]
) -> dict[str, Rect]:
    """A rectangle for each wanted part that there is room for, and for the passing ones."""
    scale = hud_scale(screen)
    area = _grown(container, -_MARGIN * scale)
    taken = [_grown(rect, _GAP * scale) for rect in controls]
    middle = _grown(Rect(screen.width / 2, screen.height / 2, 0, 0), _CLEAR * scale / 2)
    # On a small screen, the parts give way to the road.
    first = int(min(screen.width, screen.height) < _ROOMY * scale)
    found: dict[str, Rect | None] = {}
    parts: list[Rect] = []
    for name, (sizes, spots) in _PARTS.items():
        if name in wanted:
            sizes = sizes[first:] or sizes
            found[name] = _find_room(sizes, spots, scale, area, [*taken, *parts, middle])
            parts += [_grown(rect, _GAP * scale)] if (rect := found[name]) else []
    clear = [*taken, *parts, middle]
    found["banner"] = _find_room(*_BANNER, scale, area, clear) or _find_room(
        *_BANNER, scale, area, taken
    )
    found["keys"] = _find_room(*_KEYS, scale, area, [*clear, *filter(None, [found["banner"]])])
    return {name: rect for name, rect in found.items() if rect}


def overlap(a: Rect, b: Rect) -> bool:
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) > 1e-6


def _find_room(
    sizes: Sizes,
    spots: Sequence[Spot],
    scale: float,
    area: Rect,
    taken: Sequence[Rect],
) -> Rect | None:
    for width, height in sizes:
        for spot in spots:
            if rect := _slide(spot, width * scale, height * scale, area, taken):
                return rect
    return None


def _slide(
    spot: Spot, width: float, height: float, area: Rect, taken: Sequence[Rect]
) -> Rect | None:
    free_x, free_y = area.width - width, area.height - height
    rect = Rect(area.x + spot.across * free_x, area.y + spot.up * free_y, width, height)
    while -1e-6 <= rect.x - area.x <= free_x + 1e-6 and -1e-6 <= rect.y - area.y <= free_y + 1e-6:
        if (hit := next((other for other in taken if overlap(rect, other)), None)) is None:
            return rect
        x = (rect.x, hit.x + hit.width, hit.x - width)[spot.slide[0]]
        y = (rect.y, hit.y + hit.height, hit.y - height)[spot.slide[1]]
        rect = Rect(x, y, width, height)
    return None


def _grown(rect: Rect, by: float) -> Rect:
    return Rect(rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by)
