from types import SimpleNamespace

import pytest

from thumbdrive.components import PointerCancel, PointerDown, PointerMove, PointerUp
from thumbdrive.devices.touch_windows import WindowsTouch

# From winuser.h.
UPDATE, DOWN, UP, CAPTURE_CHANGED = 0x245, 0x246, 0x247, 0x24C
NEW, IN_RANGE, IN_CONTACT, PRIMARY, CANCELLED = 0x1, 0x2, 0x4, 0x2000, 0x8000


def words(low, high):
    return (high & 0xFFFF) << 16 | low & 0xFFFF


@pytest.fixture
def desktop():
    """An 800 x 600 window whose top-left corner is on a monitor left of the main one."""

    def client_to_screen(_, point):
        point.contents.x -= 1000
        point.contents.y -= 50

    sent, handlers = [], {}
    window = SimpleNamespace(
        _view_event_handlers=handlers, _view_hwnd=1, get_framebuffer_size=lambda: (800, 600)
    )
    touch = WindowsTouch(window, sent.append, SimpleNamespace(ClientToScreen=client_to_screen))
    return SimpleNamespace(sent=sent, handlers=handlers, touch=touch)


@pytest.mark.parametrize(
    ("message", "flags", "expected"),
    [
        (DOWN, NEW | IN_RANGE | IN_CONTACT | PRIMARY, [PointerDown(7, 100, 570)]),
        (UPDATE, IN_RANGE | IN_CONTACT, [PointerMove(7, 100, 570)]),
        (UP, 0, [PointerUp(7, 100, 570)]),
        (UP, CANCELLED, [PointerCancel(7)]),
        (CAPTURE_CHANGED, 0, [PointerCancel(7)]),
        (UPDATE, IN_RANGE, []),
    ],
)
def test_a_message_is_decoded_and_kept_from_becoming_a_click(desktop, message, flags, expected):
    result = desktop.handlers[message](message, words(7, flags), words(-900, -20))
    assert desktop.sent == expected
    assert result == 0


def test_closing_gives_the_messages_back(desktop):
    desktop.touch.close()
    assert desktop.handlers == {}
