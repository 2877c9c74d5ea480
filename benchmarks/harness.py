"""What a benchmark module is made of. It defines `run() -> Iterator[Result]`."""

import gc
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """One figure, and its target if it has one: `Result("Tick", 12.3, "x", at_least=10)`."""

    label: str
    figure: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""  # such as the two times behind a ratio

    @property
    def target(self) -> str:
        bounds = (("at least", self.at_least), ("at most", self.at_most))
        return ", ".join(f"{word} {self._spell(at)}" for word, at in bounds if at is not None)

    @property
    def met(self) -> bool:
        high_enough = self.at_least is None or self.figure >= self.at_least
        return high_enough and (self.at_most is None or self.figure <= self.at_most)

    def __str__(self) -> str:
        verdict = f"{'met' if self.met else 'MISSED'}: {self.target}" if self.target else ""
        return f"{self.label:<58}{self._spell(self.figure):>11}  {verdict:<24}{self.note}".rstrip()

    def _spell(self, value: float) -> str:
        number = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
        return number + self.unit if self.unit in ("", "x", "%") else f"{number} {self.unit}"


def interleaved(
    *jobs: Callable[[], object],
    rounds: int = 9,
    calls: int | None = None,
    seconds: float = 0.05,
    clock: Callable[[], float] = time.process_time,
) -> list[float]:
    """Each job's median seconds per call. The jobs take turns, so that noise hits them alike.

    A turn is `calls` calls, which keeps simulations in step, or else as many as fill `seconds`.
    A first turn warms up and is not counted. The default clock counts this process's CPU time.
    """

    def turn(job: Callable[[], object], count: int) -> float:
        began = clock()
        for _ in range(count):
            job()
        return (clock() - began) / count

    def fill(job: Callable[[], object]) -> int:
        job()
        count = 1
        while (each := turn(job, count)) * count < seconds / 4:
            count *= 4
        return max(1, round(seconds / each))

    gc.collect()
    counts = [calls or fill(job) for job in jobs]
    turns = [list(map(turn, jobs, counts)) for _ in range(rounds + 1)]
    return [statistics.median(times) for times in zip(*turns[1:], strict=True)]


def micros(*seconds: float) -> str:
    """For a note: "210 µs against 3,100 µs"."""
    return " against ".join(f"{each * 1e6:,.{0 if each >= 1e-5 else 1}f} µs" for each in seconds)
