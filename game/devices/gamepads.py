"""Gamepads: pyglet's controllers as events, and rumble."""

import itertools
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from thumbdrive.components import (
    WINDOW,
    Collision,
    Event,
    PadAxis,
    PadButton,
    PadPlugged,
    Pane,
    Screen,
    Seat,
    Settings,
)
from thumbdrive.systems.world import World

MAX_PADS = 16
FULL_RUMBLE_SPEED = 15.0  # m/s lost in a hit

Axis = Literal["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"]

_BUTTONS = {"leftshoulder": "LB", "rightshoulder": "RB", "leftstick": "LS", "rightstick": "RS"}
_STICKS: dict[str, tuple[Axis, Axis]] = {
    "leftstick": ("left_x", "left_y"),
    "rightstick": ("right_x", "right_y"),
}
_TRIGGERS: dict[str, Axis] = {"lefttrigger": "left_trigger", "righttrigger": "right_trigger"}

_log = logging.getLogger(__name__)


class _Pad:
    """One controller's handlers. pyglet gives sticks and the cross as positive right and up."""

    def __init__(self, number: int, send: Callable[[Event], None]) -> None:
        self.number, self._send = number, send
        self._axes: dict[Axis, float] = {}
        self._rests: dict[str, float] = {}
        self._cross: set[str] = set()

    def on_button_press(self, _: object, button: str) -> None:
        self._button(button, True)

    def on_button_release(self, _: object, button: str) -> None:
        self._button(button, False)

    def on_stick_motion(self, _: object, stick: str, vector: tuple[float, float]) -> None:
        for axis, value in zip(_STICKS[stick], vector, strict=True):
            self._axis(axis, value)

    def on_trigger_motion(self, _: object, trigger: str, value: float) -> None:
        # pyglet divides by the range but leaves its start in, so a signed trigger rests at -0.5.
        rest = self._rests[trigger] = min(value, self._rests.get(trigger, 0.0))
        self._axis(_TRIGGERS[trigger], value - rest)

    def on_dpad_motion(self, _: object, vector: tuple[float, float]) -> None:
        x, y = vector
        ways = {"LEFT": -x, "RIGHT": x, "DOWN": -y, "UP": y}
        held = {way for way, value in ways.items() if value > 0.5}
        for way in [*sorted(self._cross - held), *sorted(held - self._cross)]:
            self._send(PadButton(self.number, way, way in held))
        self._cross = held

    def _button(self, button: str, pressed: bool) -> None:
        if button in _TRIGGERS:  # some pads' triggers are plain switches
            self._axis(_TRIGGERS[button], float(pressed))
        else:
            self._send(PadButton(self.number, _BUTTONS.get(button, button.upper()), pressed))

    def _axis(self, axis: Axis, value: float) -> None:
        value = round(max(-1.0, min(value, 1.0)), 4)
        if value != self._axes.get(axis, 0.0):
            self._axes[axis] = value
            self._send(PadAxis(self.number, axis, value))


class Gamepads:
    """Each pad takes the lowest free number, so one that is plugged back in gets its car back."""

    def __init__(self, send: Callable[[Event], None], manager: Any = None) -> None:
        self._send = send
        self._pads: dict[Any, _Pad] = {}
        self._manager = manager or _open_manager()
        if self._manager:
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    @property
    def names(self) -> dict[int, str]:
        return {pad.number: _name(controller) for controller, pad in self._pads.items()}

    def on_connect(self, controller: Any) -> None:
        if controller in self._pads or len(self._pads) == MAX_PADS:
            return
        try:
            controller.open()
        except Exception as error:  # each platform's driver has errors of its own
            _log.warning("Cannot open the gamepad %s: %s", _name(controller), error)
            return
        number = next(n for n in itertools.count() if n not in self.names)
        pad = self._pads[controller] = _Pad(number, self._send)
        controller.push_handlers(pad)
        self._send(PadPlugged(number, True, _name(controller)))

    def on_disconnect(self, controller: Any) -> None:
        if pad := self._drop(controller):
            self._send(PadPlugged(pad.number, False, _name(controller)))

    def rumble(self, world: World) -> None:
        """Call this after each tick."""
        if not self._pads or not (hits := world.events(Collision)):
            return
        for controller, pad in self._pads.items():
            screen = _screen_of(world, pad.number)
            seat, settings = world.find(screen, Seat), world.find(screen, Settings)
            if seat is None or settings is None or not settings.rumble:
                continue
            if speed := max((hit.speed for hit in hits if hit.car == seat.car), default=0.0):
                strength = min(1.0, speed / FULL_RUMBLE_SPEED)
                # A pad that has just been pulled out fails here before we are told of it.
                with suppress(OSError, TypeError):
                    controller.rumble_play_strong(strength, 0.08 + 0.2 * strength)

    def close(self) -> None:
        for controller in list(self._pads):
            self._drop(controller)
        if self._manager:
            self._manager.remove_handlers(self)

    def _drop(self, controller: Any) -> _Pad | None:
        if pad := self._pads.pop(controller, None):
            controller.remove_handlers(pad)
            controller.close()
        return pad


def _name(controller: Any) -> str:
    return str(controller.name or "Gamepad")[:120]


def _screen_of(world: World, pad: int) -> int | None:
    panes = (entity for entity, pane in world.each(Pane) if f"pad-{pad}" in pane.devices)
    return next(panes, world.named(Screen, WINDOW))


def _open_manager() -> Any:
    import pyglet.input

    try:
        return pyglet.input.ControllerManager()
    except OSError:  # containers and some sandboxes have no /dev/input
        return None
