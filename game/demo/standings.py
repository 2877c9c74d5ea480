"""Who is where in the race: for the HUD, the minimap and the results."""

from collections.abc import Collection

import numpy as np

from thumbdrive import World
from thumbdrive.components import Car, Progress, Standing
from thumbdrive.demo.pen import GLASS, Pen

STANDINGS_ROW = 24

_LONGEST_NAME = 10


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def driver(car: Car) -> str:
    """Cut short, as text that shrinks to fit would soon be too small to read."""
    name = car.driver or car.name
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1].rstrip() + "…"


def field_size(world: World) -> int:
    return int(np.count_nonzero(world.columns(Standing).present))


def contenders(world: World, own: Collection[int], count: int) -> list[tuple[int, int]]:
    """`(place, car)` in order, for `count` cars: these, and then the leaders."""
    standing = world.columns(Standing)
    rows = np.flatnonzero(standing.present & (standing.place <= count))
    leaders = sorted(
        zip(standing.place[rows].tolist(), standing.entities[rows].tolist(), strict=True)
    )
    wanted = sorted((found.place, car) for car in own if (found := world.find(car, Standing)))
    return sorted(list(dict.fromkeys([*wanted, *leaders]))[:count])


def draw_standings(pen: Pen, world: World, own: Collection[int]) -> None:
    rows = contenders(world, own, round(pen.height - 10) // STANDINGS_ROW)
    pen.box(0, 0, pen.width, len(rows) * STANDINGS_ROW + 10, GLASS, 12)
    for index, (place, entity) in enumerate(rows):
        car, y = world.get(entity, Car), 5 + (index + 0.5) * STANDINGS_ROW
        ink = pen.skin.accent if entity in own else pen.skin.text
        pen.text(str(place), 4, y, 24, 16, ink, "centre")
        pen.box(31, y - 8, 5, 16, car.colour, 2)
        pen.text(driver(car), 43, y, pen.width - 66, 16, ink)
        if world.get(entity, Progress).finished:
            pen.image("ui/flag", pen.width - 23, y - 8, 16, 16)
