"""Things to play with, for a sandbox that is opened from the menu. Any other starts empty."""

import cmath
import math

from thumbdrive import Setup, World, shipped, spawn_car
from thumbdrive.components import PLAYER_COLOURS, PROP_KINDS, Notice, Pilot, PilotInput, Prop

_HINT = (
    "Tap a car to take it over, or hold on the ground to send it there.\n"
    "Drag, pinch and twist the view. The hammer builds."
)


def add_playground(world: World, setup: Setup) -> None:
    for index, name in enumerate(shipped("cars")):
        x, colour = (-21, -8, 8, 21)[index % 4], PLAYER_COLOURS[1 + index]
        parts = (Pilot(), PilotInput())
        spawn_car(
            world, setup.car(name), name, x, 4, 90, *parts, colour=colour, driver=name.title()
        )

    island = 130j
    spots = {
        "cone": [complex(0, y) for y in range(20, 110, 14)]
        + _ring(island, 14, 24)
        + _ring(-40, 7, 14),
        "tree": [island, -40, *_ring(70j, 150, 36)],
        "tyres": _ring(island, 4, 12),
        "lamp": [complex(x, y) for x in (-30, 30) for y in range(-20, 100, 32)],
        # Skittles.
        "hay": [
            complex(42 + 1.2 * (2 * n - row), 12 + 2 * row)
            for row in range(4)
            for n in range(row + 1)
        ],
    }
    for kind, points in spots.items():
        for number, point in enumerate(points, 1):
            world.spawn(Prop(f"{kind}-{number}", PROP_KINDS[kind], point.real, point.imag))
    world.emit(Notice(_HINT, seconds=8))


def _ring(centre: complex, radius: float, count: int) -> list[complex]:
    return [centre + cmath.rect(radius, math.tau * index / count) for index in range(count)]
