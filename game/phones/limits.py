"""How much a phone, or anything else that reaches the port, may ask of the game."""

from typing import NamedTuple


class Rate(NamedTuple):
    per_second: float
    burst: float  # a Wi-Fi stall delivers a second or two of input at once


MESSAGE_BYTES = 4096
NAME_LENGTH = 16
POINTERS = 16  # live at once on one phone
SCREEN_PIXELS = 8192  # on a side

MESSAGES = Rate(300, 600)  # from one phone
EVENTS = Rate(1500, 3000)
EVENTS_PER_FRAME = 64  # a burst is spread over frames, so that none of them runs late
BYTES = Rate(128 * 1024, 256 * 1024)  # on one connection, whatever they spell

CONNECTIONS = 128
CONNECTIONS_PER_ADDRESS = 48
NEW_CONNECTIONS = Rate(20, 64)  # from one address
REQUESTS = Rate(100, 400)  # for the page and its images, from all phones together

# Seconds.
HELLO_WITHIN = 10.0  # or the connection is closed
RELEASE_AFTER = 0.5  # of silence
HANG_UP_AFTER = 5.0
GIVE_WAY_AFTER = 15.0  # away, when the game is full and another phone wants in
FORGET_AFTER = 120.0


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._at = rate, rate.burst, float("-inf")

    def spend(self, amount: float, now: float) -> bool:
        """False, and nothing is taken, if there is not that much left."""
        per_second, burst = self._rate
        self._left, self._at = min(burst, self._left + (now - self._at) * per_second), now
        if amount > self._left:
            return False
        self._left -= amount
        return True
