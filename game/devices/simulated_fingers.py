"""Several fingers from one mouse."""

import itertools
import math
from collections.abc import Callable

from thumbdrive.components import Event, PointerCancel, PointerDown, PointerMove, PointerUp
from thumbdrive.devices.mouse import FIRST_SIMULATED_ID

FINGER_RADIUS = 22  # dp

Point = tuple[float, float]


class SimulatedFingers:
    """The mouse holds one finger, and its twin while mirroring. Pinned fingers stay by themselves.

    Positions are in the device's pixels.
    """

    def __init__(self, send: Callable[[Event], None]) -> None:
        self._send = send
        self._held: int | None = None
        self._twin: int | None = None
        self._grip = (0.0, 0.0)  # from the cursor to a pinned finger that was picked up off centre
        self._pinning = False
        self.size: Point = (1, 1)
        self.dp = 1.0
        self.down: dict[int, Point] = {}
        self.pinned: set[int] = set()
        self.mirroring = False
        self.cursor: Point | None = None

    def press(self, x: float, y: float) -> None:
        """Put a finger down, or take hold of a pinned one, which then lifts with the button."""
        self.release()
        near = [
            n for n in self.pinned if math.dist(self.down[n], (x, y)) <= FINGER_RADIUS * self.dp
        ]
        self._held = near[0] if near else self._land((x, y))
        self.pinned.discard(self._held)
        self._grip = self.down[self._held][0] - x, self.down[self._held][1] - y
        self.modify(self.mirroring, self._pinning)

    def move(self, x: float, y: float) -> None:
        if self._held is not None:
            point = round(x + self._grip[0], 2), round(y + self._grip[1], 2)
            for finger, place in (self._held, point), (self._twin, self.opposite(point)):
                if finger is not None and self.down[finger] != place:
                    self.down[finger] = place
                    self._send(PointerMove(finger, *place))

    def release(self) -> None:
        self._lift(self._held)
        self._lift(self._twin)
        self._held = self._twin = None

    def modify(self, mirror: bool, pin: bool) -> None:
        """Either modifier counts from before the press or from any moment during it."""
        self.mirroring, self._pinning = mirror, pin
        if self._held is None:
            return
        if mirror and self._twin is None:
            self._twin = self._land(self.opposite(self.down[self._held]))
        elif not mirror:
            self._lift(self._twin)
            self._twin = None
        if pin:
            self.pinned.update(n for n in (self._held, self._twin) if n is not None)

    def cancel(self) -> None:
        for finger in self.down:
            self._send(PointerCancel(finger))
        self.down.clear()
        self.pinned.clear()
        self._held = self._twin = self.cursor = None
        self.mirroring = self._pinning = False

    def opposite(self, point: Point) -> Point:
        """Across the screen's centre."""
        return round(self.size[0] - point[0], 2), round(self.size[1] - point[1], 2)

    def _land(self, point: Point) -> int:
        finger = next(n for n in itertools.count(FIRST_SIMULATED_ID, -1) if n not in self.down)
        self.down[finger] = point
        self._send(PointerDown(finger, *point))
        return finger

    def _lift(self, finger: int | None) -> None:
        if finger is not None and finger not in self.pinned:
            self._send(PointerUp(finger, *self.down.pop(finger)))
