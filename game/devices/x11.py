"""Two corrections to pyglet's X11 window."""

from typing import Any

from pyglet.libs.x11 import xlib


def ignore_shift(window: Any) -> None:
    """Name a key by what it is, not by what it types.

    Shift is nitro. A 1 that is let go during nitro would come up as !, and so stay held.
    """
    look_up = window._event_text_symbol

    def unshifted(event: Any) -> Any:
        event.xkey.state &= ~xlib.ShiftMask
        return look_up(event)

    window._event_text_symbol = unshifted


def free_pointer(window: Any) -> None:
    """pyglet grabs the pointer in full screen, and under a grab a finger arrives as a mouse."""
    window._applied_mouse_exclusive = False
    xlib.XUngrabPointer(window._x_display, xlib.CurrentTime)
