"""Outside events: the only way into a world, and all that a trace records."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

__all__ = [
    "MAX_POINTERS",
    "MAX_SCREENS",
    "WINDOW",
    "Blur",
    "Drive",
    "End",
    "Event",
    "FileUsed",
    "Key",
    "Leave",
    "MouseButton",
    "PadAxis",
    "PadButton",
    "PadPlugged",
    "PointerCancel",
    "PointerDown",
    "PointerKind",
    "PointerMove",
    "PointerUp",
    "Rejected",
    "ScreenReport",
    "Scroll",
    "Spawn",
    "Tilt",
]

WINDOW = "window"
MAX_SCREENS = 32
MAX_POINTERS = 32  # live at once on one screen

Name = Annotated[str, Meta(min_length=1, max_length=64)]
Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
Extent = Annotated[float, Meta(ge=0, le=16384)]
Signed = Annotated[float, Meta(ge=-1, le=1)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Gravity = Annotated[float, Meta(ge=-100, le=100)]
Speed = Annotated[float, Meta(ge=-200, le=200)]
PadNumber = Annotated[int, Meta(ge=0, lt=16)]
PointerKind = Literal["touch", "mouse"]
MouseButton = Literal["left", "right", "middle"]


class Event(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    """Subclass this, with `tag="my_type"` and `frozen=True`, for an event that traces can hold."""

    screen: Name = WINDOW


class ScreenReport(Event, tag="screen", frozen=True):
    """A screen's size in pixels. The first report that names a screen creates it."""

    width: Extent
    height: Extent
    dpi: Annotated[float, Meta(gt=0, le=2000)] = 160
    safe: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None  # x, y, w, h
    no_tilt: Annotated[str, Meta(max_length=120)] | None = None  # why not; "" if it has a sensor


class Leave(Event, tag="leave", frozen=True):
    """The screen has gone for good."""


class PointerDown(Event, tag="down", frozen=True):
    id: int
    x: Coordinate
    y: Coordinate
    kind: PointerKind = "touch"
    button: MouseButton = "left"


class PointerMove(Event, tag="move", frozen=True):
    """A mouse's move with no press under its id is a hover."""

    id: int
    x: Coordinate
    y: Coordinate
    kind: PointerKind = "touch"
    button: MouseButton = "left"


class PointerUp(Event, tag="up", frozen=True):
    id: int
    x: Coordinate
    y: Coordinate
    kind: PointerKind = "touch"
    button: MouseButton = "left"


class PointerCancel(Event, tag="cancel", frozen=True):
    id: int


class Scroll(Event, tag="scroll", frozen=True):
    x: Coordinate
    y: Coordinate
    notches: Annotated[float, Meta(ge=-1000, le=1000)]  # up is positive


class Key(Event, tag="key", frozen=True):
    key: Annotated[str, Meta(pattern="^[A-Z0-9_]{1,32}$")]  # Arcade's name: W, UP, SPACE
    pressed: bool


class Tilt(Event, tag="tilt", frozen=True):
    """Gravity in g along the screen's right, up and outward axes."""

    x: Gravity
    y: Gravity = 0.0
    z: Gravity = 0.0


class Blur(Event, tag="blur", frozen=True):
    """Focus was lost: everything held on the screen is released."""


class PadPlugged(Event, tag="pad", frozen=True):
    pad: PadNumber
    connected: bool
    name: Annotated[str, Meta(max_length=120)] = ""


class PadButton(Event, tag="pad_button", frozen=True):
    """It is gated as the key `PAD_<button>`."""

    pad: PadNumber
    button: Annotated[str, Meta(pattern="^[A-Z0-9_]{1,28}$")]  # A B X Y LB RB START BACK UP LEFT...
    pressed: bool


class PadAxis(Event, tag="pad_axis", frozen=True):
    """A raw reading, before any dead zone. Sticks are positive right and up; triggers 0 to 1."""

    pad: PadNumber
    axis: Literal["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"]
    value: Signed


class Spawn(Event, tag="spawn", frozen=True):
    """Adds a scripted car."""

    name: Name
    x: Coordinate
    y: Coordinate
    heading: Coordinate
    car: str = "classic"
    vx: Speed = 0.0
    vy: Speed = 0.0


class Drive(Event, tag="drive", frozen=True):
    """Sets a scripted car's input. Each value holds until it is given another."""

    name: Name
    steer: Signed | None = None
    throttle: Fraction | None = None
    brake: Fraction | None = None
    handbrake: Fraction | None = None
    nitro: Fraction | None = None


class FileUsed(Event, tag="file", frozen=True):
    """Marks, in a recording, a track or car that was loaded after the start."""

    name: str
    sha256: str


class End(Event, tag="end", frozen=True):
    """Marks how far a recording has got. It does nothing."""


class Rejected(Struct, frozen=True):
    """Emitted for an event that names something that is not there. A replay stops on it."""

    event: Event
    reason: str
