"""What goes into the gate, and what it hands out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from thumbdrive.components.events import WINDOW, Event, MouseButton, PointerKind

__all__ = [
    "HeldKeys",
    "Hover",
    "InputFrame",
    "KeyClaim",
    "KeyPress",
    "Pointer",
    "Pointers",
    "Scrolled",
    "Turned",
]


class Turned(Event, tag="turned", frozen=True):
    """Stands in an `InputFrame` where the screen went between landscape and portrait."""


class InputFrame(Struct, frozen=True):
    """One screen's raw input for one tick, in order. Only the gate may read it."""

    screen: str
    events: tuple[Event, ...]


class Pointer(Struct, frozen=True, gc=False):
    """An event: something happened to a pointer that `owner` holds.

    The owner is a widget, an `ArmedMode`, or, for the world, the screen's own entity. It gets one
    press, any number of moves, then one release or one cancel. A cancel is never a tap.
    """

    phase: Literal["press", "move", "release", "cancel"]
    owner: int
    screen: str
    id: int
    x: float
    y: float
    kind: PointerKind = "touch"
    button: MouseButton = "left"


class Pointers(Struct, frozen=True):
    """On each screen: the latest `Pointer` of each live id, in order of arrival. From the gate."""

    live: Mapping[int, Pointer] = {}


class Hover(Struct, frozen=True):
    """On a screen while a mouse is over it with no button down. Written by the gate."""

    owner: int  # who would get a press here
    x: float
    y: float


class Scrolled(Struct, frozen=True):
    """An event: the scroll wheel turned over `owner`, a widget or the screen's entity."""

    owner: int
    screen: str
    x: float
    y: float
    notches: float


class KeyPress(Struct, frozen=True):
    """An event: a key or gamepad button went down, once however long it is held.

    The owner is a `KeyClaim`, else the top `Modal`, else the screen's entity. `action` is what the
    key is bound to, and is set only in that last case: `if press.action == "camera"` is enough.
    """

    owner: int
    screen: str
    key: str
    action: str | None = None
    device: str = "keyboard"  # or "pad-0", "pad-1"...


@dataclass(frozen=True, slots=True)
class KeyClaim:
    """Makes its entity the owner of these keys, or of all if None. The newest claim wins.

    On a widget it counts only while that is shown, enabled and not beneath a modal.
    """

    keys: frozenset[str] | None
    screen: str = WINDOW


@dataclass(frozen=True, slots=True)
class HeldKeys:
    """On each screen: what the keys and gamepads that it owns are doing. Written by the gate."""

    actions: frozenset[str] = frozenset()
    axes: Mapping[tuple[int, str], float] = field(default_factory=dict)  # (pad, axis): raw value
