"""What input costs: idle, with ten fingers moving, and with a thousand widgets to hit-test."""

import math
import statistics
import time
from collections.abc import Callable, Iterator, Sequence

from benchmarks.harness import Result, micros
from thumbdrive import Session, Stage
from thumbdrive.components import PointerDown, PointerMove, PointerUp, Widget
from thumbdrive.testing import Rig

TICK = 1 / 120


def input_time(
    session: Session, events: Callable[[int], Sequence[object]], ticks: int
) -> list[float]:
    """Seconds from FRAME to INTENT in each tick, on a schedule cut off after INTENT."""
    world = session.world
    world.schedule(*(item for item in world.systems if item.stage <= Stage.INTENT))
    times = []
    for tick in range(ticks):
        batch = events(tick)
        began = time.perf_counter()
        world.step(batch)
        times.append(time.perf_counter() - began)
    return times


def moving_fingers(controller: str, controls: Sequence[str]) -> float:
    with Rig(controller=controller, camera="free") as rig:
        points = [rig.placed(name).rect.centre for name in controls]
        points += [(300.0 + 70 * index, 400.0) for index in range(10 - len(points))]
        for number, point in enumerate(points):
            rig.touch(*point, id=number)
        rig.step()

        def wobble(tick: int) -> list[object]:
            dx, dy = 25 * math.cos(tick / 9), 25 * math.sin(tick / 9)
            return [PointerMove(n, x + dx, y + dy) for n, (x, y) in enumerate(points)]

        return statistics.median(input_time(rig.session, wobble, 3000))


def press_among(widgets: int) -> float:
    """A press that misses every widget, so that all of them are tried."""
    with Rig() as rig:
        for index in range(widgets):
            offset = (20.0 + index % 50 * 24, -20.0 - index // 50 * 24)
            rig.world.spawn(Widget(f"tile-{index}", (20, 20), "top_left", offset))
        rig.step()

        def tap(tick: int) -> list[object]:
            return [(PointerUp if tick % 2 else PointerDown)(1, 635, 700)]

        return statistics.median(input_time(rig.session, tap, 2000)[::2])


def share(label: str, seconds: float, at_most: float | None = None) -> Result:
    return Result(label, 100 * seconds / TICK, "%", at_most=at_most, note=micros(seconds))


def run() -> Iterator[Result]:
    with Rig() as rig:
        idle = statistics.median(input_time(rig.session, lambda _: (), 5000))
    yield share("FRAME to INTENT, idle, share of a tick", idle)
    pedals = ("throttle", "brake", "handbrake", "nitro")
    for label, controller, controls in (
        ("all on the world", "buttons", ()),
        ("on six buttons and the world", "buttons", ("left", "right", *pedals)),
        ("on wheel, throttle and the world", "wheel", ("wheel", "throttle")),
    ):
        yield share(f"Ten fingers moving, {label}", moving_fingers(controller, controls), 2)
    yield share("A press gated among 1,000 widgets", press_among(1000), 5)
