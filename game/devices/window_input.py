"""Everything that happens to an Arcade window, as ordinary events in framebuffer pixels."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from thumbdrive.components import Blur, Event, Key, MouseButton, ScreenReport, Scroll
from thumbdrive.devices.mouse import Mouse

if TYPE_CHECKING:
    import arcade

_BUTTONS: dict[int, MouseButton] = {1: "left", 2: "middle", 4: "right"}


class Touchscreen(Protocol):
    def poll(self) -> None: ...
    def close(self) -> None: ...


def key_name(symbol: int) -> str:
    """Arcade's name for a key. One that has none, such as Ö, is named by its code."""
    from pyglet.window import key

    name = key.symbol_string(symbol)
    if not name.isidentifier():
        return f"CODE_{symbol:X}"
    return f"KEY{name}" if name.startswith("_") else name


class WindowInput:
    """Listens until `close`, and hides nothing from the window's other handlers."""

    def __init__(self, window: "arcade.Window", send: Callable[[Event], None]) -> None:
        self._window, self._send = window, send
        self._mouse = Mouse(send)
        self._reported: ScreenReport | None = None
        self._touchscreen: Touchscreen | None = None
        window.push_handlers(self)

    @property
    def report(self) -> ScreenReport:
        """The window as a screen. A desktop gives no physical density: a logical pixel is a dp."""
        width, height = self._window.get_framebuffer_size()
        return ScreenReport(width, height, 160 * self._window.get_pixel_ratio())

    @property
    def multi_touch(self) -> bool:
        return self._touchscreen is not None

    def listen_for_touch(self) -> None:
        """It is slow to load on X11, so it can follow the first frame."""
        self._touchscreen = _open_touchscreen(self._window, self._send)

    def poll(self) -> None:
        """Call this before each frame. A drag of the window's edge is then one report a frame."""
        if (report := self.report) != self._reported:
            self._reported = report
            self._send(report)
        if self._touchscreen:
            self._touchscreen.poll()

    def close(self) -> None:
        self._window.remove_handlers(self)
        if self._touchscreen:
            self._touchscreen.close()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._mouse.press(_BUTTONS[button], *self._pixels(x, y))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._mouse.release(_BUTTONS[button], *self._pixels(x, y))

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._mouse.move(*self._pixels(x, y))

    def on_mouse_drag(self, x: float, y: float, *_: float) -> None:
        self._mouse.move(*self._pixels(x, y))

    def on_mouse_leave(self, x: float, y: float) -> None:
        # A last hover, outside the window, so that nothing at the edge stays lit.
        if not self._mouse.held:
            self._mouse.move(*self._pixels(x, y))

    def on_mouse_scroll(self, x: float, y: float, _sideways: float, notches: float) -> None:
        if notches:
            self._send(Scroll(*self._pixels(x, y), max(-1000, min(notches, 1000))))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._send(Key(key_name(symbol), True))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._send(Key(key_name(symbol), False))

    def on_deactivate(self) -> None:
        self._mouse.held.clear()
        # On X11 pyglet never hears a key go up elsewhere, and takes its next press for a repeat.
        getattr(self._window, "pressed_keys", set()).clear()
        self._send(Blur())

    def _pixels(self, x: float, y: float) -> tuple[float, float]:
        ratio = self._window.get_pixel_ratio()
        return round(x * ratio, 2), round(y * ratio, 2)


def _open_touchscreen(window: "arcade.Window", send: Callable[[Event], None]) -> Touchscreen | None:
    platform: str = sys.platform  # a plain str, so that type checkers read every branch
    if platform == "win32":
        from thumbdrive.devices.touch_windows import WindowsTouch

        return WindowsTouch(window, send)
    if platform == "linux" and not window.headless:
        from thumbdrive.devices.touch_x11 import open_x11_touch

        return open_x11_touch(window, send)
    return None
