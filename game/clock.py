"""Turns the uneven time between frames into whole ticks."""

# A frame that took longer than this drops the excess. Catching up would make the next frame late.
LONGEST_FRAME = 0.1  # s


class FixedClock:
    def __init__(self, tick_rate: int) -> None:
        self._tick_rate = tick_rate
        self.alpha = 0.0  # the part of a tick that has passed but not been run

    def advance(self, seconds: float) -> int:
        """The number of ticks that are now due."""
        owed = self.alpha + min(max(seconds, 0.0), LONGEST_FRAME) * self._tick_rate
        # Six frames at 144 Hz are five ticks, though their floats add up to a hair less.
        ticks = int(owed + 1e-6)
        self.alpha = max(0.0, owed - ticks)
        return ticks
