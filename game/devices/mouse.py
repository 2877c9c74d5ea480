"""A mouse as pointer events."""

from collections.abc import Callable

from thumbdrive.components import Event, MouseButton, PointerDown, PointerMove, PointerUp

# Touchscreens number their fingers from zero up, so every other pointer takes a negative id.
BUTTON_IDS: dict[MouseButton, int] = {"left": -1, "right": -2, "middle": -3}
FIRST_SIMULATED_ID = -10


class Mouse:
    """Each button is a pointer of its own. With none down, a move is a hover."""

    def __init__(self, send: Callable[[Event], None]) -> None:
        self._send = send
        self.held: list[MouseButton] = []

    def press(self, button: MouseButton, x: float, y: float) -> None:
        if button not in self.held:
            self.held.append(button)
        self._send(PointerDown(BUTTON_IDS[button], x, y, "mouse", button))

    def move(self, x: float, y: float) -> None:
        for button in self.held or ["left"]:
            self._send(PointerMove(BUTTON_IDS[button], x, y, "mouse", button))

    def release(self, button: MouseButton, x: float, y: float) -> None:
        if button in self.held:
            self.held.remove(button)
            self._send(PointerUp(BUTTON_IDS[button], x, y, "mouse", button))
