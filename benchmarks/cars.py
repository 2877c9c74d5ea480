"""A whole tick of the sandbox, with a window's screen and touch controls, beside the peers."""

import itertools
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing

from benchmarks.harness import Result, interleaved, micros
from benchmarks.peers import DT, Controls, PlainLoop
from thumbdrive.components import (
    PROP_KINDS,
    CarModel,
    DriveInput,
    Prop,
    ScriptInput,
    Wall,
)
from thumbdrive.files.cars import load_car
from thumbdrive.options import Options
from thumbdrive.session import Session
from thumbdrive.systems.driving import spawn_car
from thumbdrive.systems.driving.physics import Physics

Placing = tuple[CarModel, float, float, float, Controls]


def circling(count: int, car: str = "classic") -> list[Placing]:
    """Cars 30 m apart that circle in step, and so never touch."""
    model, side = load_car(car), math.ceil(math.sqrt(count))
    return [
        (model, 200 + index % side * 30.0, index // side * 30.0, 0.0, Controls(0.6, 1.0))
        for index in range(count)
    ]


def drifting(count: int) -> list[Placing]:
    """The same with every term of the model at work: nitro, a handbrake slide and steering fade."""
    controls = Controls(1.0, 1.0, handbrake=0.1, nitro=0.2)
    return [(*placing[:4], controls) for placing in circling(count, "sport")]


def piled_up(count: int) -> list[Placing]:
    """Rows of cars, nose to tail and door to door, whose two halves drive into each other."""
    side, model = 2 * math.ceil(math.sqrt(count) / 2), CarModel()
    spots = [(index % side - (side - 1) / 2, index // side) for index in range(count)]
    return [
        (model, 500 + 4.42 * x, 1.82 * y, 180.0 * (x > 0), Controls(steer=0.05, throttle=1.0))
        for x, y in spots
    ]


def sandbox(cars: list[Placing], session: Session | None = None) -> Session:
    """The player's own car stands by as well, which the peers are spared."""
    session = session or Session(options=Options(settings={"touch_controls": True}))
    for index, (model, x, y, heading, controls) in enumerate(cars):
        script = ScriptInput(*(getattr(controls, name) for name in DriveInput().as_dict()))
        spawn_car(session.world, model, f"car-{index}", x, y, heading, script)
    return session


def plain_loop(cars: list[Placing]) -> PlainLoop:
    loop = PlainLoop()
    for placing in cars:
        loop.add_car(*placing)
    return loop


def race_peers(cars: list[Placing], *others: Callable[[], object], ticks: int = 360) -> list[float]:
    """Seconds per tick for us, the plain loop and the others, over the same simulated time."""
    with sandbox(cars) as session, closing(plain_loop(cars)) as loop:
        return interleaved(session.step, loop.step, *others, calls=ticks // 12, rounds=11)


def _spread_out() -> Iterator[Result]:
    for count, target in ((1, None), (8, None), (100, 2)):
        ours, plain = race_peers(circling(count), ticks=1200)
        label = f"{count} circling, against the plain loop"
        yield Result(label, plain / ours, "x", at_least=target, note=micros(ours, plain))

    # Imported late, so that Arcade is no part of the memory figure.
    from benchmarks.peers_arcade import ArcadeLoop

    engine = ArcadeLoop()
    for placing in circling(1000):
        engine.add_car(*placing)
    ours, plain, arcade = race_peers(circling(1000), engine.step)
    for peer, seconds, target in (("the plain loop", plain, 10), ("Arcade's engine", arcade, 20)):
        label = f"1,000 circling, against {peer}"
        yield Result(label, seconds / ours, "x", at_least=target, note=micros(ours, seconds))
    ours, plain = race_peers(drifting(1000))
    label = "1,000 drifting on nitro, against the plain loop"
    yield Result(label, plain / ours, "x", at_least=10, note=micros(ours, plain))


def _all_switched_on() -> Iterator[Result]:
    from thumbdrive.demo import GAME
    from thumbdrive.systems.render import render_systems

    demo = Session(GAME, Options(scene="sandbox"), record=True, extra_systems=render_systems())
    with sandbox(circling(1000), demo), closing(plain_loop(circling(1000))) as loop:
        ours, plain = interleaved(demo.step, loop.step, calls=30, rounds=11)
    label = "1,000 circling in the demo, with effects and recording"
    yield Result(label, plain / ours, "x", at_least=10, note=micros(ours, plain))


def _ten_thousand() -> Iterator[Result]:
    with sandbox(circling(10_000)) as session:
        for _ in range(240):
            session.step()
        space = session.world.resource(Physics).space
        ours, alone = interleaved(session.step, lambda: space.step(DT), calls=10)
    label = "10,000 circling, over Space.step alone"
    yield Result(label, ours / alone, "x", at_most=2, note=micros(ours, alone))
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        yield Result("10,000 circling, peak memory of the process", megabytes, "MB", at_most=500)


def _piled_up() -> Iterator[Result]:
    for count, ticks in ((8, 600), (100, 600), (1000, 600), (10_000, 240)):
        ours, plain = race_peers(piled_up(count), ticks=ticks)
        label = f"{count:,} piling up, against the plain loop"
        yield Result(label, plain / ours, "x", note=micros(ours, plain))


def _churn() -> Iterator[Result]:
    names = (f"new-{number}" for number in itertools.count())
    makers: dict[str, Callable[[Session], int]] = {
        "an entity": lambda game: game.world.spawn(Controls()),
        "a prop": lambda game: game.world.spawn(Prop(next(names), PROP_KINDS["cone"], -50, 0)),
        "a car": lambda game: spawn_car(game.world, CarModel(), next(names), -50, 0, 0),
    }
    for what, make in makers.items():
        with sandbox(circling(1000)) as steady, sandbox(circling(1000)) as busy:
            churned, plain = interleaved(_churning(busy, make), steady.step, calls=30)
        label = f"1,000 circling, {what} spawned or despawned each tick"
        yield Result(label, churned / plain, "x", at_most=1.5, note=micros(churned, plain))


def _growth() -> Iterator[Result]:
    """Unlike `_churn`, the table never returns to a size whose views it has kept."""
    with sandbox(circling(1000)) as steady, sandbox(circling(1000)) as busy:

        def grow() -> None:
            spawn_car(busy.world, CarModel(), f"new-{busy.tick}", -50 - 10 * busy.tick, 0, 0)
            busy.step()

        grown, plain = interleaved(grow, steady.step, calls=8)
    label = "1,000 circling, and one more car each tick"
    yield Result(label, grown / plain, "x", at_most=1.5, note=micros(grown, plain))


def _churning(session: Session, make: Callable[[Session], int]) -> Callable[[], None]:
    alive: list[int] = []

    def tick() -> None:
        if alive:
            session.world.despawn(alive.pop())
        else:
            alive.append(make(session))
        session.step()

    return tick


def _obstacles() -> Iterator[Result]:
    with sandbox(circling(8)) as bare, sandbox(circling(8)) as full:
        ring = [(4000 * math.cos(n / 3979), 4000 * math.sin(n / 3979)) for n in range(25_001)]
        began = time.process_time()
        full.world.spawn(Wall(tuple(ring)))
        for index, (x, y) in enumerate(ring[:20_000:2]):
            full.world.spawn(Prop(f"cone-{index}", PROP_KINDS["cone"], x * 0.99, y * 0.99))
        full.step()
        yield Result(
            "Adding 25,000 wall segments and 10,000 props", time.process_time() - began, "s"
        )
        among, alone = interleaved(full.step, bare.step, calls=100)
    label = "8 circling among them, over 8 with none"
    yield Result(label, among / alone, "x", at_most=1.2, note=micros(among, alone))


def run() -> Iterator[Result]:
    for part in (
        _ten_thousand,
        _spread_out,
        _all_switched_on,
        _piled_up,
        _churn,
        _growth,
        _obstacles,
    ):
        yield from part()
