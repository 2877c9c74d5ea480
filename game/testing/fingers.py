"""A finger or mouse button that remembers where it is."""

from collections.abc import Callable
from typing import Self

from thumbdrive.components import (
    Event,
    MouseButton,
    PointerCancel,
    PointerDown,
    PointerKind,
    PointerMove,
    PointerUp,
)


class Finger:
    """Each method queues one event. Nothing happens until the rig steps."""

    def __init__(self, send: Callable[[Event], None], press: PointerDown) -> None:
        self._send, self.id, self.x, self.y = send, press.id, press.x, press.y
        self._screen = press.screen
        self._kind: PointerKind = press.kind
        self._button: MouseButton = press.button
        send(press)

    def move_to(self, x: float, y: float) -> Self:
        self.x, self.y = x, y
        self._send(PointerMove(self.id, x, y, self._kind, self._button, screen=self._screen))
        return self

    def move_by(self, dx: float, dy: float) -> Self:
        return self.move_to(self.x + dx, self.y + dy)

    def lift(self) -> None:
        self._send(
            PointerUp(self.id, self.x, self.y, self._kind, self._button, screen=self._screen)
        )

    def cancel(self) -> None:
        self._send(PointerCancel(self.id, screen=self._screen))
