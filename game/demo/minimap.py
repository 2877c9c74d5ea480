"""A track's outline, for the HUD and for the menus."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from thumbdrive import World
from thumbdrive.components import Car, DisplayItem, Motion, Rect, Skin, Track
from thumbdrive.demo.pen import Pen
from thumbdrive.demo.standings import contenders

_POINTS = 110
_DOTS = 10  # cars
_MARGIN = 12
_ROAD = (170, 180, 200, 255)


@dataclass(frozen=True, slots=True)
class Chart:
    """Takes the world's metres to a pen's units."""

    scale: float
    x: float
    y: float

    def __call__(self, x: float, y: float) -> tuple[float, float]:
        return self.x + x * self.scale, self.y - y * self.scale


def draw_outline(pen: Pen, track: Track, road: float) -> Chart:
    items, chart = _outline(track, pen.rect, pen.scale, pen.z, road)
    pen.items += items
    return chart


@lru_cache(maxsize=10)
def _outline(
    track: Track, rect: Rect, scale: float, z: float, road: float
) -> tuple[list[DisplayItem], Chart]:
    pen = Pen([], rect, scale, z, Skin())
    low, high = track.centre.min(axis=0), track.centre.max(axis=0)
    room = np.array([pen.width, pen.height]) - 2 * _MARGIN
    fit, (x, y) = float((room / (high - low)).min()), ((low + high) / 2).tolist()
    chart = Chart(fit, pen.width / 2 - x * fit, pen.height / 2 + y * fit)

    # Most of the points go to the corners.
    effort = np.cumsum(np.abs(track.curvature) + 2 / track.length)
    nodes = np.searchsorted(effort, np.linspace(0, effort[-1], _POINTS, endpoint=False))
    points = [chart(*point) for point in track.centre[[*nodes, nodes[0]]].tolist()]
    pen.line(points, road, _ROAD)
    (x, y), (along_x, along_y) = chart(*track.centre[0].tolist()), track.tangent[0].tolist()
    ends = [(x + side * along_y, y + side * along_x) for side in (-road - 1, road + 1)]
    pen.line(ends, 3, pen.skin.accent)
    return pen.items, chart


def draw_map(pen: Pen, world: World, track: Track, own: list[int]) -> None:
    pen.plate()
    chart = draw_outline(pen, track, road=4)
    others = [car for _, car in reversed(contenders(world, own, _DOTS)) if car not in own]
    for car in (*others, *own):
        motion = world.get(car, Motion)
        x, y = chart(motion.x, motion.y)
        x, y = min(max(x, 7), pen.width - 7), min(max(y, 7), pen.height - 7)
        if car in own:
            pen.dot(x, y, 7, pen.skin.text)
        pen.dot(x, y, 5, world.get(car, Car).colour)
