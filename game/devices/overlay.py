"""The touch controls and gestures on their own, for a game that is a plain `arcade.View`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, get_args

from msgspec.structs import replace

from thumbdrive.components import (
    Blur,
    Clicked,
    DisplayList,
    DoubleTap,
    DriveInput,
    Event,
    JoystickState,
    Lock,
    LongPress,
    Pan,
    Pinch,
    PointerDown,
    PointerMove,
    PointerUp,
    Screen,
    ScreenReport,
    Scroll,
    Scrolled,
    Seat,
    Settings,
    Tap,
    Twist,
)
from thumbdrive.devices.gamepads import Gamepads
from thumbdrive.devices.window_input import WindowInput
from thumbdrive.files.controls import load_controls
from thumbdrive.files.reading import convert
from thumbdrive.systems import render
from thumbdrive.systems.camera import GESTURES
from thumbdrive.systems.input import INPUT, INTENT
from thumbdrive.systems.input.screens import add_screen
from thumbdrive.systems.ui import LAYOUT, UI
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    import arcade

Gesture = Tap | DoubleTap | LongPress | Pan | Pinch | Twist | Scrolled | Clicked

_LONGEST_FRAME = 0.1  # s; after a stall, time is dropped


class TouchOverlay:
    """Call `update` from the view's `on_update`, and `draw` last in its `on_draw`.

    Positions are in the view's own pixels. `controls` is a controls file, or None for gestures
    alone; any other argument is a field of `Settings`. It listens only while its view is shown.
    """

    # X11 gives a window's touches to one listener at a time.
    _listening: ClassVar["TouchOverlay | None"] = None

    def __init__(
        self, view: "arcade.View", controls: str | Path | None = "default", **settings: Any
    ) -> None:
        self._view = view
        self._renderer = render.Renderer(view.window.ctx)
        self._sources: list[WindowInput | Gamepads] = []
        self._input: WindowInput | None = None
        self._events: list[Event] = []
        self._owed = 0.0
        chosen = convert({"touch_controls": True, "handbrake": "hold", **settings}, Settings, None)
        self.world = World(*INPUT, *UI, *GESTURES, *INTENT, *LAYOUT)
        if controls is not None:
            scheme = load_controls(controls)
            self.world.spawn(scheme, scheme.skin)
        # Controls, keys and gamepads, added up: `steer`, `throttle`, `brake` and `handbrake`.
        self.drive = DriveInput()
        seat = Seat(self.world.spawn(self.drive, Lock()))
        self._screen = add_screen(self.world, Screen(), chosen, seat)

    @property
    def stick(self) -> tuple[float, float]:
        """The joystick, right and up, at most 1 long."""
        state = self.world.single(JoystickState) or JoystickState()
        return state.x, state.y

    def update(self, seconds: float) -> list[Gesture]:
        """Bring `drive` up to date, and return the gestures that the controls left for the game."""
        (self._input or self._listen()).poll()
        world = self.world
        gestures: list[Gesture] = []
        self._owed += min(seconds, _LONGEST_FRAME)
        while self._owed >= world.dt or not world.tick:
            self._owed -= world.dt
            events, self._events = self._events, []
            world.step(events)
            gestures += world.events(*get_args(Gesture))
        return [g for g in gestures if not isinstance(g, Scrolled) or g.owner == self._screen]

    def draw(self) -> None:
        self.world.present()
        screen, items = (
            self.world.get(self._screen, Screen),
            self.world.get(self._screen, DisplayList).items,
        )
        self._renderer.draw_items(items, (screen.width, screen.height))

    def close(self) -> None:
        self._stop_listening()
        self.world.close()

    def _listen(self) -> WindowInput:
        if TouchOverlay._listening:
            TouchOverlay._listening._stop_listening()
        TouchOverlay._listening, window = self, self._view.window
        self._input = WindowInput(window, self._receive)
        self._input.listen_for_touch()
        self._sources = [self._input, Gamepads(self._receive)]
        window.push_handlers(on_update=self._watch_view)
        return self._input

    def _watch_view(self, _: float) -> None:
        if self._view.window.current_view is not self._view:
            self._stop_listening()

    def _stop_listening(self) -> None:
        if self._input:
            self._view.window.remove_handlers(on_update=self._watch_view)
            for source in self._sources:
                source.close()
            self._events.append(Blur())
            TouchOverlay._listening = self._input = None

    def _receive(self, event: Event) -> None:
        ratio = self._view.window.get_pixel_ratio()
        if isinstance(event, PointerDown | PointerMove | PointerUp | Scroll):
            event = replace(event, x=event.x / ratio, y=event.y / ratio)
        elif isinstance(event, ScreenReport):
            event = ScreenReport(event.width / ratio, event.height / ratio)
        self._events.append(event)
