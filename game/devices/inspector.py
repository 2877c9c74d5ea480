"""The inspector's switches and measurements. It reads a world, and writes only its `timings`."""

from collections import Counter, deque
from typing import NamedTuple

from thumbdrive.systems.world import World

GRAPH_FRAMES = 120
AVERAGE_FRAMES = 30


class FrameTime(NamedTuple):
    """Seconds."""

    update: float
    draw: float
    interval: float  # since the frame before


class Inspector:
    def __init__(self) -> None:
        self.open = False
        self.holding = False  # no tick runs unless it is asked for
        self.frames: deque[FrameTime] = deque(maxlen=GRAPH_FRAMES)
        self.system_times: list[tuple[str, float]] = []  # seconds per frame, slowest first
        self._steps = 0
        self._totals: Counter[str] = Counter()
        self._counted = 0
        self._timing = False

    def press(self, key: str) -> None:
        if key == "F3":
            self.open, self.holding = not self.open, False
            self.frames.clear()
        elif key == "F4" and self.open:
            self.holding = not self.holding
        elif key == "F5" and self.open:
            self._steps += self.holding
            self.holding = True

    def take_steps(self) -> int:
        """The single ticks that have been asked for since the last call."""
        steps, self._steps = self._steps, 0
        return steps

    def measure(self, world: World, frame: FrameTime) -> None:
        """Call this after each frame. Systems are timed only while the inspector is open."""
        if not self.open:
            if self._timing:
                world.timings, self._timing = None, False
            return
        times, world.timings, self._timing = world.timings or {}, {}, True
        self.frames.append(frame)
        if self.holding:
            return
        self._totals.update(times)
        self._counted += 1
        if self._counted == AVERAGE_FRAMES or not self.system_times:
            totals = self._totals.most_common()
            self.system_times = [(name, total / self._counted) for name, total in totals]
            self._totals, self._counted = Counter(), 0
