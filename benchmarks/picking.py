"""Picking among few props and many, and what the view's systems cost a tick."""

import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import cycle

from benchmarks.harness import Result, interleaved, micros
from thumbdrive import GESTURES, World, pick
from thumbdrive.components import PROP_KINDS, Car, CarSpec, Motion, Pointer, Prop, Screen, Seat
from thumbdrive.systems.camera import VIEW

_FIELD = 1500  # m on a side, however many props stand in it: more props are closer together


def _follower(world: World) -> tuple[int, Callable[[], None]]:
    """A screen that follows a moving car, and a function that runs a tick."""
    screen = world.spawn(Screen(), Seat(world.spawn(Car("car"), CarSpec(), Motion(vx=12))))
    xs = world.columns(Motion).x

    def tick() -> None:
        xs[0] += 0.1
        world.step()

    return screen, tick


def _picks(world: World, props: int) -> Callable[[], object]:
    chance = random.Random(1)
    screen, tick = _follower(world)
    for number, kind in zip(range(props), cycle(PROP_KINDS.values())):
        x, y = (chance.uniform(-_FIELD / 2, _FIELD / 2) for _ in "xy")
        world.spawn(Prop(f"prop-{number}", kind, x, y, chance.uniform(0, 360)))
    tick()
    pixels = cycle([(chance.uniform(0, 1280), chance.uniform(0, 720)) for _ in range(500)])
    return lambda: pick(world, screen, *next(pixels))


def _ten_fingers(world: World) -> Callable[[], None]:
    screen = world.spawn(Screen())
    world.step([Pointer("press", screen, "window", id, 100 * id, 200) for id in range(10)])
    ticks = cycle(
        [Pointer("move", screen, "window", id, 130 * id, 200 + rise * id) for id in range(10)]
        for rise in (0, 50)
    )
    return lambda: world.step(next(ticks))


def run() -> Iterator[Result]:
    with ExitStack() as stack:
        worlds = [
            stack.enter_context(World(*systems)) for systems in [VIEW] * 3 + [GESTURES, (), ()]
        ]
        many, few = interleaved(_picks(worlds[0], 10_000), _picks(worlds[1], 100))
        yield Result(
            "A pick among 10,000 props against 100",
            many / few,
            "x",
            at_most=3,
            note=micros(many, few),
        )
        idle, bare = interleaved(_follower(worlds[2])[1], _follower(worlds[4])[1])
        yield Result("Gestures, picking and camera, following a car", (idle - bare) * 1e6, "µs")
        busy, bare = interleaved(_ten_fingers(worlds[3]), _ten_fingers(worlds[5]))
        yield Result("Recognising ten moving fingers", (busy - bare) * 1e6, "µs")
