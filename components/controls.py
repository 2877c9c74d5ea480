"""The on-screen driving controls. Each is a `Widget`, a `Control` and one of the kinds here."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from thumbdrive.components.events import Name
from thumbdrive.components.settings import Controller, Layout
from thumbdrive.components.widgets import Anchor

__all__ = [
    "Button",
    "ButtonState",
    "Control",
    "ControlDesign",
    "ControlScheme",
    "Dragged",
    "Editing",
    "Joystick",
    "JoystickState",
    "Skin",
    "StoredLayout",
    "Tilted",
    "Wheel",
    "WheelState",
]

_Byte = Annotated[int, Meta(ge=0, le=255)]
_Colour = tuple[_Byte, _Byte, _Byte, _Byte]
_Positive = Annotated[float, Meta(gt=0, le=10_000)]
_Length = Annotated[float, Meta(ge=0, le=10_000)]
_Offset = Annotated[float, Meta(ge=-10_000, le=10_000)]


@dataclass(frozen=True, slots=True)
class Control:
    """Puts a widget under the master switch and in the layout editor."""

    controllers: tuple[Controller, ...] = ()  # those that show it; empty is all
    image: str | None = None
    tint: _Colour | None = None  # when pressed; None takes the skin's accent
    twin: str | None = None  # swaps places with this control when mirrored, as left and right must


class Button(Struct, frozen=True, forbid_unknown_fields=True):
    """`action` is left, right, throttle, brake, handbrake, nitro, or a word of the game's own."""

    action: str
    sensitivity: _Positive = 5.0  # rise per second while held
    gravity: _Positive = 5.0  # fall per second while not


class ButtonState(Struct, frozen=True, gc=False):
    """Written by `press_buttons`."""

    value: float = 0.0
    fingers: frozenset[int] = frozenset()
    latched: bool = False


class Wheel(Struct, frozen=True, forbid_unknown_fields=True):
    max_angle: _Positive = 270.0  # degrees
    reset_speed: _Positive = 20.0  # hundreds of degrees per second
    dead_zone: _Length = 5.0  # dp from the centre


class WheelState(Struct, frozen=True, gc=False):
    """Written by `turn_wheels`."""

    value: float = 0.0
    angle: float = 0.0  # degrees clockwise
    finger: int | None = None
    grip: tuple[float, float] | None = None  # where the finger last was


class Joystick(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class JoystickState(Struct, frozen=True, gc=False):
    """Written by `move_joysticks`."""

    x: float = 0.0
    y: float = 0.0
    finger: int | None = None
    grip: tuple[float, float] | None = None
    shift: complex = 0j  # px added to the finger's offset, which make up for a resize under it


class Tilted(Struct, frozen=True, gc=False):
    """On a screen: gravity in g along its right-pointing axis. Written by `sense_tilt`."""

    x: float = 0.0


@dataclass(frozen=True, slots=True)
class Editing:
    """On a screen while its layout is edited: what a cancel goes back to. From `edit_layout`."""

    layout: Layout
    stored: Layout
    mirror: bool
    opacity: float
    selected: int | None = None  # the control that was touched last


@dataclass(frozen=True, slots=True)
class StoredLayout:
    """On a screen: its layout as last saved or loaded. Written by `edit_layout`."""

    layout: Layout


@dataclass(frozen=True, slots=True)
class Dragged:
    """On a control while a finger moves it in the editor. Written by `edit_layout`."""

    pointer: int
    start: tuple[float, float]  # the control's centre at the press, px
    pressed_at: tuple[float, float]
    centre: tuple[float, float]
    anchor: Anchor


class Skin(Struct, frozen=True, forbid_unknown_fields=True):
    """A resource: the interface's colours, as red, green, blue and alpha."""

    accent: _Colour = (255, 176, 32, 255)
    on_accent: _Colour = (22, 20, 16, 255)
    text: _Colour = (244, 246, 250, 255)
    faint: _Colour = (156, 166, 186, 255)
    panel: _Colour = (20, 24, 36, 242)
    button: _Colour = (50, 58, 80, 255)
    groove: _Colour = (34, 40, 57, 255)
    control: _Colour = (14, 17, 26, 170)
    outline: _Colour = (255, 255, 255, 150)
    radius: _Length = 10.0  # dp


class ControlDesign(Struct, frozen=True, forbid_unknown_fields=True):
    """One control in a controls file. It has one of `button`, `wheel` and `joystick`."""

    anchor: Anchor
    offset: tuple[_Offset, _Offset]
    size: tuple[_Positive, _Positive]
    controllers: tuple[Controller, ...] = ()
    image: str | None = None
    tint: _Colour | None = None
    twin: str | None = None
    button: Button | None = None
    wheel: Wheel | None = None
    joystick: Joystick | None = None

    def __post_init__(self) -> None:
        if [self.button, self.wheel, self.joystick].count(None) != 2:
            raise ValueError("A control needs exactly one of `button`, `wheel` and `joystick`")


class ControlScheme(Struct, frozen=True, forbid_unknown_fields=True):
    """A resource, from a controls file: the controls that every screen is given."""

    format: Literal["thumbdrive-controls"] = "thumbdrive-controls"
    version: Literal[1] = 1
    skin: Skin = field(default_factory=Skin)
    controls: Annotated[dict[Name, ControlDesign], Meta(max_length=100)] = field(
        default_factory=dict
    )
