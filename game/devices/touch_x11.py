"""Multi-touch on X11, through XInput 2.2 on a connection of our own."""

import logging
from collections.abc import Callable
from typing import Any

from thumbdrive.components import Event, PointerCancel, PointerDown, PointerMove, PointerUp

_FIXED_POINT = 1 << 16


def open_x11_touch(window: Any, send: Callable[[Event], None]) -> "X11Touch | None":
    """None if the server predates XInput 2.2, where a finger still arrives as the mouse."""
    import xcffib
    import xcffib.xinput
    import xcffib.xproto  # registers the core protocol, which a connection needs

    try:
        connection: Any = xcffib.connect()  # type: ignore[no-untyped-call]
    except xcffib.ConnectionException as error:
        logging.getLogger(__name__).warning("Multi-touch is off: %s", error)
        return None
    name = "XInputExtension"
    if connection.core.QueryExtension(len(name), name).reply().present:
        version = connection(xcffib.xinput.key).XIQueryVersion(2, 2).reply()
        if (version.major_version, version.minor_version) >= (2, 2):
            return X11Touch(window, send, connection, xcffib.xinput)
    connection.disconnect()
    return None


class X11Touch:
    def __init__(
        self, window: Any, send: Callable[[Event], None], connection: Any, xinput: Any
    ) -> None:
        self._window, self._send, self._connection, self._xinput = window, send, connection, xinput
        self._kinds: dict[type, type[PointerDown | PointerMove | PointerUp]] = {
            xinput.TouchBeginEvent: PointerDown,
            xinput.TouchUpdateEvent: PointerMove,
            xinput.TouchEndEvent: PointerUp,
        }
        self._view = 0
        self._live: set[int] = set()
        self._select()

    def poll(self) -> None:
        if self._window._view != self._view:
            self._select()
        while (touch := self._connection.poll_for_event()) is not None:
            if (kind := self._kinds.get(type(touch))) is None:
                continue
            if kind is PointerDown:
                self._live.add(touch.detail)
            elif kind is PointerUp:
                self._live.discard(touch.detail)
            x = touch.event_x / _FIXED_POINT
            y = self._window.get_framebuffer_size()[1] - touch.event_y / _FIXED_POINT
            self._send(kind(touch.detail, round(x, 2), round(y, 2)))

    def close(self) -> None:
        self._connection.disconnect()

    def _select(self) -> None:
        """Asking for touches on pyglet's child window also stops the server faking a mouse.

        pyglet makes that window anew on entering and leaving full screen.
        """
        while self._live:
            self._send(PointerCancel(self._live.pop()))
        self._view = self._window._view
        xinput, bits = self._xinput, self._xinput.XIEventMask
        wanted = bits.TouchBegin | bits.TouchUpdate | bits.TouchEnd
        mask = xinput.EventMask.synthetic(xinput.Device.AllMaster, 1, [wanted])
        self._connection(xinput.key).XISelectEvents(self._view, 1, [mask])
        self._connection.flush()
