"""What a test pays for a world, and what a system pays for a query."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import esper

from benchmarks.harness import Result, interleaved, micros
from thumbdrive import Stage, World, system
from thumbdrive.components import DriveInput
from thumbdrive.testing import Rig

ENTITIES = 10_000


@dataclass
class Fuel:
    litres: float = 40.0


@dataclass
class Leak:
    rate: float = 1e-6


@system(Stage.RULES)
def burn_fuel(world: World) -> None:
    for _, (drive, fuel) in world.each(DriveInput, Fuel):
        fuel.litres -= drive.throttle * world.dt


def one_system() -> None:
    with World(burn_fuel) as world:
        world.spawn(DriveInput(throttle=1), Fuel())
        world.step()


def sandbox() -> None:
    with Rig():
        pass


def drain(rows: Iterable[tuple[int, tuple[Fuel, Leak]]]) -> None:
    for _, (fuel, leak) in rows:
        fuel.litres -= leak.rate


def queries() -> Iterator[Result]:
    with World() as world:
        for _ in range(ENTITIES):
            world.spawn(Fuel(), Leak())

        # Both query the same esper context, which `spawn` has made the current one.
        def compare(label: str, change: Callable[[], object]) -> Result:
            ours, theirs = interleaved(
                lambda: (change(), drain(world.each(Fuel, Leak))),
                lambda: (change(), drain(esper.get_components(Fuel, Leak))),
            )
            return Result(label, ours / theirs, "x", at_most=1.2, note=micros(ours, theirs))

        yield compare(f"each over {ENTITIES:,} entities, against esper", lambda: None)
        yield compare("  after a spawn of another type", lambda: world.despawn(world.spawn(0)))
        yield compare(
            "  after a spawn of the queried types",
            lambda: world.despawn(world.spawn(Fuel(), Leak())),
        )


def run() -> Iterator[Result]:
    alone, whole = interleaved(one_system, sandbox)
    yield Result("Make a world, spawn, step one system, close", alone * 1e3, "ms", at_most=0.1)
    yield Result("Make a whole-pipeline sandbox, step, close", whole * 1e3, "ms", at_most=5)
    yield from queries()
