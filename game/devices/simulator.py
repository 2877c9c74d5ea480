"""The device simulator: it turns the window's events into those that a phone would send."""

import math
from collections.abc import Callable, Collection

from msgspec.structs import replace

from thumbdrive.components import (
    Blur,
    Event,
    Key,
    PointerCancel,
    PointerDown,
    PointerMove,
    PointerUp,
    Rect,
    Screen,
    ScreenReport,
    Scroll,
    Tilt,
)
from thumbdrive.devices.mouse import BUTTON_IDS
from thumbdrive.devices.simulated_fingers import SimulatedFingers
from thumbdrive.devices.simulator_keys import Action, choose_keys
from thumbdrive.devices.simulator_layout import SimulatorLayout, lay_out
from thumbdrive.files.devices import ORIENTATIONS, Device, Orientation, load_device
from thumbdrive.files.reading import shipped

MAX_ROLL = 25.0  # degrees: just past full lock at the default sensitivity
ROLL_RATE = 100.0  # °/s


class Simulator:
    """`handle` takes the window's events and `send` gets the game's: the same, with no device."""

    def __init__(self, send: Callable[[Event], None], device: Device | None = None) -> None:
        self._send = send
        self._own = [device] if device else []  # a user's file joins the cycle
        self._window = Screen()
        self._left = 0.0
        self._held: set[Action] = set()
        self._live: set[int] = set()  # real pointers that went down on the device's screen
        self.device = device
        self.orientation: Orientation = "landscape_left"
        self.layout: SimulatorLayout | None = None
        self.fingers = SimulatedFingers(send)
        self.keys = choose_keys(())
        self.sensing = False
        self.roll = 0.0  # degrees clockwise

    def handle(self, event: Event) -> None:
        if isinstance(event, ScreenReport):
            self._window = Screen(width=event.width, height=event.height, dpi=event.dpi)
            self._arrange(report=self.layout is None)
        elif self.layout is None:
            self._send(event)
        elif isinstance(event, PointerDown | PointerMove | PointerUp):
            self._point(event, self.layout)
        elif isinstance(event, Scroll):
            if Rect(*self.layout.viewport.area).contains(event.x, event.y):
                self._send(Scroll(*self.layout.viewport.to_screen(event.x, event.y), event.notches))
        elif isinstance(event, Key):
            self._send(event)
            self._press(event)
        else:
            if isinstance(event, Blur):
                self._held.clear()
                self._let_go()
            self._send(event)

    def update(self, seconds: float, sensing: bool, taken_keys: Collection[str] = ()) -> None:
        """Once a frame. `sensing` is whether the game wants tilt; `taken_keys` are the game's."""
        if self.device is None:
            return
        if (keys := choose_keys(taken_keys)) != self.keys:
            self.keys = keys
            self._held.clear()
        sensing = sensing and self.device.tilt
        wanted = MAX_ROLL * (("tilt_right" in self._held) - ("tilt_left" in self._held)) * sensing
        most = ROLL_RATE * seconds if sensing else math.inf
        self._roll_to(min(max(wanted, self.roll - most), self.roll + most), sensing > self.sensing)
        self.sensing = sensing

    def change_scene(self) -> None:
        """A new scene knows of no finger or tilt, so a pinned finger would only seem to press."""
        self.fingers.cancel()
        self.sensing = False

    def keep_clear(self, left: float) -> None:
        """Stay out of this many pixels at the window's left."""
        if left != self._left:
            self._left = left
            self._arrange(report=False)

    def show(self, name: str | None) -> None:
        """Change to a device by its name, or with None go back to the plain window."""
        device = None if name is None else self.devices().get(name)
        if name is not None and device is None:
            raise KeyError(name)
        if device != self.device:
            self._let_go()
            if device is None:
                self._held.clear()
                self.sensing = False
            self.device = device
            self._arrange(report=True)

    def devices(self) -> dict[str, Device]:
        return {
            device.name: device for device in [*map(load_device, shipped("devices")), *self._own]
        }

    def _arrange(self, report: bool) -> None:
        window, device = self._window, self.device
        self.layout = lay_out(device, self.orientation, window, self._left) if device else None
        if device:
            self.fingers.size = device.size(self.orientation)
            self.fingers.dp = max(1, device.dpi / 160)
            if report:
                self._send(device.report(self.orientation))
        elif report:
            # Left out, `no_tilt` would keep what the last device said.
            self._send(ScreenReport(window.width, window.height, window.dpi, None, window.no_tilt))

    def _point(self, event: PointerDown | PointerMove | PointerUp, layout: SimulatorLayout) -> None:
        x, y = layout.viewport.to_screen(event.x, event.y)
        inside = Rect(*layout.viewport.area).contains(event.x, event.y)
        if isinstance(event, PointerDown) and not inside:
            for action, rect in layout.help.items():
                if rect.contains(event.x, event.y):
                    self._act(action)
        elif event.id == BUTTON_IDS["left"]:
            self.fingers.cursor = (x, y) if inside else None
            if isinstance(event, PointerDown):
                self.fingers.press(x, y)
            else:
                self.fingers.move(x, y)
            if isinstance(event, PointerUp):
                self.fingers.release()
        elif isinstance(event, PointerDown) or event.id in self._live:
            self._live.add(event.id)
            if isinstance(event, PointerUp):
                self._live.remove(event.id)
            self._send(replace(event, x=x, y=y))

    def _press(self, event: Key) -> None:
        for action, key in self.keys.items():
            if key != event.key:
                continue
            if event.pressed:
                self._held.add(action)
                self._act(action)
            else:
                self._held.discard(action)
            self.fingers.modify(mirror="pinch" in self._held, pin="pin" in self._held)

    def _act(self, action: Action) -> None:
        if action == "rotate":
            self._let_go()
            self.orientation = ORIENTATIONS[(ORIENTATIONS.index(self.orientation) + 1) % 4]
            self._arrange(report=True)
        elif action == "next" and self.device:
            names = list(self.devices())
            self.show(names[(names.index(self.device.name) + 1) % len(names)])
        elif action == "leave":
            self.show(None)

    def _let_go(self) -> None:
        self.fingers.cancel()
        while self._live:
            self._send(PointerCancel(self._live.pop()))
        self._roll_to(0.0)

    def _roll_to(self, roll: float, always: bool = False) -> None:
        if roll != self.roll or always:
            self.roll, turn = roll, math.radians(roll)
            # Held upright and turned like a wheel.
            self._send(Tilt(round(math.sin(turn), 4), round(-math.cos(turn), 4)))
