"""Corrections to pyglet's X11 window."""

from typing import Any

from pyglet.libs.x11 import xlib


def correct_window(window: Any) -> None:
    look_up = window._event_text_symbol

    def unshifted(event: Any) -> Any:
        event.xkey.state &= ~xlib.ShiftMask
        return look_up(event)

    # Shift is nitro. A 1 that is let go during nitro would come up as !, and so stay held.
    window._event_text_symbol = unshifted
    # In full screen pyglet grabs the pointer, and under a grab a finger arrives as a mouse.
    window._update_exclusivity = lambda: None
