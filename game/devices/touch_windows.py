"""Multi-touch on Windows, from the WM_POINTER messages."""

import ctypes
from collections.abc import Callable
from ctypes import wintypes
from typing import Any

from thumbdrive.components import Event, PointerCancel, PointerDown, PointerMove, PointerUp

WM_POINTERUPDATE = 0x0245
WM_POINTERDOWN = 0x0246
WM_POINTERUP = 0x0247
WM_POINTERCAPTURECHANGED = 0x024C
MESSAGES = (WM_POINTERUPDATE, WM_POINTERDOWN, WM_POINTERUP, WM_POINTERCAPTURECHANGED)

_IN_CONTACT = 0x0004
_CANCELLED = 0x8000


def decode(message: int, wparam: int, lparam: int, corner: tuple[int, int]) -> Event | None:
    """`corner` is where the window's bottom-left corner is on the desktop, whose y runs down."""
    pointer, flags = wparam & 0xFFFF, wparam >> 16 & 0xFFFF
    if message == WM_POINTERCAPTURECHANGED or flags & _CANCELLED:
        return PointerCancel(pointer)
    # Signed, since a monitor may lie left of or above the main one.
    x = ctypes.c_int16(lparam).value - corner[0]
    y = corner[1] - ctypes.c_int16(lparam >> 16).value
    if message == WM_POINTERDOWN:
        return PointerDown(pointer, x, y)
    if message == WM_POINTERUP:
        return PointerUp(pointer, x, y)
    return PointerMove(pointer, x, y) if flags & _IN_CONTACT else None  # a pen can hover


class WindowsTouch:
    """Fingers and pens. A mouse sends no such messages unless a program asks for that."""

    def __init__(self, window: Any, send: Callable[[Event], None], user32: Any = None) -> None:
        self._window, self._send = window, send
        self._user32 = user32 or vars(ctypes)["WinDLL"]("user32")
        window._view_event_handlers.update(dict.fromkeys(MESSAGES, self._handle))

    def poll(self) -> None:
        """The messages come through pyglet's own loop."""

    def close(self) -> None:
        for message in MESSAGES:
            self._window._view_event_handlers.pop(message, None)

    def _handle(self, message: int, wparam: int, lparam: int) -> int:
        corner = wintypes.POINT(0, self._window.get_framebuffer_size()[1])
        self._user32.ClientToScreen(wintypes.HWND(self._window._view_hwnd), ctypes.pointer(corner))
        if event := decode(message, wparam, lparam, (corner.x, corner.y)):
            self._send(event)
        # Any result keeps pyglet from calling DefWindowProc, which is what fakes mouse clicks.
        return 0
