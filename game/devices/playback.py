"""Playing a replay at any speed, and seeking in it."""

import time
from collections.abc import Callable

from thumbdrive.replay import Replay
from thumbdrive.systems import World

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
FRAME_BUDGET = 0.04  # s of ticks in one frame, so that a long seek leaves the window alive


class Playback:
    """A copy of a physics space drifts from its original, so going back means starting again."""

    def __init__(self, replay: Replay, clock: Callable[[], float] = time.perf_counter) -> None:
        self.replay, self._clock = replay, clock
        self.length = replay.last_tick
        self.paused = False
        self.speed = 1.0
        self.seeking = False
        self.heard: Callable[[World], None] = lambda _: None  # after each audible tick
        self.position = float(replay.tick)  # in ticks; while seeking, where it is bound for

    @property
    def tick_rate(self) -> int:
        return self.replay.session.world.tick_rate

    @property
    def ended(self) -> bool:
        return self.replay.tick >= self.length

    @property
    def alpha(self) -> float:
        return 1.0 if self.paused or self.seeking or self.ended else self.position % 1

    @property
    def audible(self) -> bool:
        return self.speed == 1 and not (self.paused or self.seeking or self.ended)

    def toggle(self) -> None:
        if self.ended:
            self.seek(0)
            self.paused = False
        else:
            self.paused = not self.paused

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + notches, len(SPEEDS) - 1))]

    def seek(self, tick: float) -> None:
        # Tick 0 has not yet had the events that set up the screen.
        self.position, self.seeking = min(max(1, int(tick)), self.length), True

    def update(self, seconds: float) -> None:
        replay = self.replay
        if not (self.paused or self.seeking):
            ahead = self.position + seconds * self.speed * self.tick_rate
            self.position = min(max(1, ahead), self.length)
        if int(self.position) < replay.tick:
            replay.restart()
        deadline = self._clock() + FRAME_BUDGET
        while replay.tick < int(self.position):
            if not replay.step():
                # A race ends before its trace does once every car has finished.
                self.position = self.length = replay.tick
            elif self.audible:
                self.heard(replay.session.world)
            if self._clock() > deadline:
                if not self.seeking:
                    self.position = replay.tick
                return
        self.seeking = False
