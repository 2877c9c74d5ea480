"""Gestures, as typed events, and the state that they are recognised from.

Positions are in the screen's pixels unless their names say `world`.
"""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from thumbdrive.components.events import PointerKind

__all__ = [
    "Contact",
    "DeadZones",
    "DoubleTap",
    "GestureAnchor",
    "GestureRules",
    "LongPress",
    "Orbit",
    "Orbiting",
    "Order",
    "Pan",
    "Pinch",
    "Tap",
    "Twist",
]


class _Spot(Struct, frozen=True, gc=False):
    owner: int  # the screen's entity for the world, or an ArmedMode's
    screen: str
    x: float
    y: float
    world_x: float = 0.0  # m: the ground that was under the pointer
    world_y: float = 0.0
    kind: PointerKind = "touch"


class Tap(_Spot, frozen=True):
    """A lone finger or the left button was released without having left its dead zone."""


class DoubleTap(_Spot, frozen=True):
    """Follows the second of two quick taps, each of which is also a `Tap`."""


class LongPress(_Spot, frozen=True):
    """A lone finger was held still, or the right button clicked. Its release is no tap."""


class Pan(Struct, frozen=True, gc=False):
    """The fingers' centroid moved by `dx`, `dy` and is now at `x`, `y`."""

    screen: str
    dx: float
    dy: float
    x: float = 0.0
    y: float = 0.0


class Pinch(Struct, frozen=True, gc=False):
    """The span of the two oldest fingers was multiplied by `ratio`. `x`, `y` is their midpoint."""

    screen: str
    ratio: float
    x: float
    y: float


class Twist(Struct, frozen=True, gc=False):
    """The two oldest fingers turned counter-clockwise about their midpoint `x`, `y`."""

    screen: str
    degrees: float
    x: float
    y: float


class Orbit(Struct, frozen=True, gc=False):
    """A drag with the right button moved by `dx`, `dy`."""

    screen: str
    dx: float
    dy: float


class Order(Struct, frozen=True):
    """An event: the rival `car` is to drive to this spot, in metres."""

    car: int
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class GestureRules:
    """Put one on a screen to change these. Lengths are in dp, or in raw pixels for a mouse."""

    pan_dead_zone: float = 16.0
    mouse_dead_zone: float = 6.0
    pinch_dead_zone: float = 16.0  # of span
    twist_dead_zone: float = 4.0  # degrees
    tap_slop: float = 16.0
    mouse_tap_slop: float = 6.0
    long_press: float = 0.5  # s
    double_tap_time: float = 0.3  # s
    double_tap_reach: float = 48.0
    pick_reach: float = 24.0
    mouse_pick_reach: float = 8.0


class Contact(NamedTuple):
    """One sample of the pointers that the world holds. A point is `complex(x, y)`."""

    centre: complex  # of all of them
    midpoint: complex  # of the two oldest
    span: float = 0.0  # between the two oldest
    turned: float = 0.0  # degrees counter-clockwise since the anchor


class GestureAnchor(Struct, frozen=True, gc=False):
    """On a screen while the world holds fingers or the left button. From `anchor_gestures`."""

    ids: tuple[int, ...]  # oldest first
    kind: PointerKind
    origin: Contact
    before: Contact | None  # None on a fresh anchor
    now: Contact


@dataclass(frozen=True, slots=True)
class DeadZones:
    """Beside a `GestureAnchor`: each zone's size, and whether it has latched.

    Written by `recognise_drags`.
    """

    pan: float  # px from the origin's centre
    pinch: float  # px of span
    twist: float  # degrees
    panning: bool = False
    pinching: bool = False
    twisting: bool = False


@dataclass(frozen=True, slots=True)
class Orbiting:
    """On a screen once a right drag has left its dead zone. Written by `recognise_orbits`."""
