"""The frame loop that the game's window and the replay viewer share."""

import gc
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from thumbdrive.devices.inspector import FrameTime, Inspector
from thumbdrive.devices.window_input import key_name
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    import arcade

# These work the window and its tools. The game never sees them, so they are in no recording.
RESERVED_KEYS = frozenset(f"F{number}" for number in range(1, 12))


class Show(Protocol):
    """What a window shows."""

    @property
    def world(self) -> World: ...
    @property
    def finished(self) -> bool: ...
    def update(self, seconds: float) -> None: ...
    def draw(self) -> None: ...
    def settle(self) -> None:
        """Called once, after the first frame: for whatever is slow to load and can wait."""


def run_frames(window: "arcade.Window", show: Show, inspector: Inspector) -> None:
    """Until the show is finished or the window is closed."""
    import pyglet

    loop = _Loop(window, show, inspector, pyglet.app.exit)
    window.push_handlers(loop)
    if sys.platform == "linux" and not window.headless:
        from thumbdrive.devices.x11 import correct_window

        correct_window(window)
    # A little faster than the display, so that its sync sets the pace wherever there is one.
    interval = 0.95 / _refresh_rate(window)
    window.set_update_rate(interval)
    window.set_draw_rate(interval)
    gc.disable()  # what loads now is about to be frozen
    try:
        window.dispatch_events()
        show.update(0.0)
        # Not `window.draw`: until its loop runs, pyglet only queues events.
        show.draw()
        window.flip()
        show.settle()
        loop.freeze_scene()
        gc.enable()
        pyglet.app.run(None)
    finally:
        gc.enable()
        gc.unfreeze()
        window.remove_handlers(loop)


class _Loop:
    def __init__(
        self, window: "arcade.Window", show: Show, inspector: Inspector, stop: Callable[[], None]
    ) -> None:
        self._stop = stop
        self._window, self._show, self._inspector = window, show, inspector
        self._frozen: World | None = None
        self._began = time.perf_counter()
        self._interval = self._update = 0.0
        self._closing = self._switching = False

    def freeze_scene(self) -> None:
        """Hide all that now exists from the collector, whose full pass takes several frames.

        The last scene is thawed and collected first, or its cycles would stay for good.
        """
        thaw = self._frozen is not None
        self._frozen = self._show.world
        if thaw:
            gc.unfreeze()
            gc.collect()
        gc.freeze()
        self._began = time.perf_counter()  # a scene does not hurry to make up for its loading

    def on_update(self, _: float) -> None:
        if self._switching:
            self._switching = False
            _switch_full_screen(self._window)
        now = time.perf_counter()
        self._interval, self._began = now - self._began, now
        self._show.update(self._interval)
        self._update = time.perf_counter() - now
        if self._closing or self._show.finished:
            self._stop()

    def on_draw(self) -> None:
        began = time.perf_counter()
        self._show.draw()
        frame = FrameTime(self._update, time.perf_counter() - began, self._interval)
        self._inspector.measure(self._show.world, frame)
        # Only once a scene has been drawn has the renderer let go of the one before it.
        if self._show.world is not self._frozen:
            self.freeze_scene()

    def on_key_press(self, symbol: int, _: int) -> None:
        self._inspector.press(key_name(symbol))

    def on_key_release(self, symbol: int, _: int) -> None:
        # Not on the press: X11 makes a new window, which would take the key's repeats for presses.
        self._switching |= key_name(symbol) == "F11"

    def on_close(self) -> bool:
        self._closing = True
        return True  # the window stays until what uses its context has been closed


def _switch_full_screen(window: "arcade.Window") -> None:
    window.dispatch_event("on_deactivate")  # keys that go up meanwhile are never heard
    if not window.fullscreen:
        # pyglet comes back at this size, which it does not update when the player resizes.
        window._requested_width, window._requested_height = window.get_size()
    window.set_fullscreen(not window.fullscreen)


def _refresh_rate(window: "arcade.Window") -> float:
    mode = window.screen.get_mode()
    rate = mode.rate if mode else 0
    return rate if rate and 24 <= rate <= 500 else 60
