"""The interface as entities: a `Widget` says where, and the components beside it say what."""

from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from thumbdrive.components.display import WHITE, Tint
from thumbdrive.components.events import WINDOW
from thumbdrive.components.screen import Rect

__all__ = [
    "Anchor",
    "Chooser",
    "Clicked",
    "Focus",
    "Gauge",
    "Label",
    "Modal",
    "Notice",
    "Nudge",
    "Panel",
    "Picture",
    "Placed",
    "Pressed",
    "PushButton",
    "Slider",
    "Toggle",
    "ValueChanged",
    "Widget",
]

Anchor = Literal[
    "bottom_left", "bottom", "bottom_right", "left", "centre", "right",
    "top_left", "top", "top_right",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Widget:
    """A rectangle of interface. By existing, it keeps presses from whatever is beneath it.

    Its centre is `offset` from the `anchor` of its parent, or else of the screen's container.
    Change one with `world.update(entity, Widget, visible=False)`. It goes when its parent does.
    """

    name: str
    size: tuple[float, float] = (48, 48)  # dp
    anchor: Anchor = "centre"
    offset: tuple[float, float] = (0, 0)  # dp
    screen: str = WINDOW  # a child is on its parent's screen, whatever this says
    parent: int | None = None
    z: float = 0  # added to its parent's. Among equals, the newest is on top.
    stretch: tuple[float, float] = (0, 0)  # this share of the parent's size is added to `size`
    limit: tuple[float, float] | None = None  # dp, the most that it stretches to
    shift: tuple[float, float] = (0, 0)  # this share of the parent's size is added to `offset`
    safe: bool = True  # False measures from the whole screen, not the container
    fit: bool = False  # shrink, with its children, to fit a small screen; grow past 1280 x 720 dp
    zoom: float = 1  # with `fit`: how much larger to be on a screen that has the room
    visible: bool = True
    enabled: bool = True  # a disabled widget is greyed out, and still blocks
    see_through: bool = False  # presses go to what is beneath
    hide_while_editing: bool = False


@dataclass(frozen=True, slots=True)
class Placed:
    """Where a widget is now, in pixels. Written by `place_widgets`."""

    screen: str
    rect: Rect
    anchor: Anchor = "centre"
    scale: float = 1.0  # pixels per dp
    z: float = 0
    shown: bool = True
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class Modal:
    """While shown, the widget takes every press and key that nothing above it takes."""

    back: object = None  # the event that Escape, or B on a gamepad, sends
    dim: Tint = (8, 10, 18, 150)


@dataclass(slots=True)
class Panel:
    tint: Tint | None = None  # None takes the skin's
    radius: float = 14  # dp


@dataclass(slots=True)
class Label:
    text: str = ""
    size: float = 16  # dp
    tint: Tint | None = None
    align: Literal["left", "centre", "right"] = "centre"


@dataclass(slots=True)
class Picture:
    image: str
    tint: Tint = WHITE
    angle: float = 0.0
    inset: float = 0.0  # dp


@dataclass(slots=True)
class Gauge:
    """A bar that fills along its longer side."""

    value: float = 0.0  # 0 to 1
    tint: Tint | None = None


@dataclass(slots=True)
class PushButton:
    """Emits `Clicked`, and `sends`, when released. An `Event` is sent as from the button's screen.

    A tuple sends several. With a `KeyClaim` beside it, those keys press it too.
    """

    sends: object = None
    lit: bool = False  # drawn in the accent colour: a main action, or a chosen tool


@dataclass(slots=True)
class Slider:
    """With a `setting`, it shows and changes that field of the screen's `Settings`."""

    title: str = ""
    low: float = 0.0
    high: float = 1.0
    step: float = 0.05
    value: float = 0.0
    setting: str | None = None
    format: str = "{:.0%}"


@dataclass(slots=True)
class Toggle:
    title: str = ""
    value: bool = False
    setting: str | None = None


@dataclass(slots=True)
class Chooser:
    """Steps through `options`, which maps each value to its caption."""

    title: str
    options: dict[Any, str]
    value: Any = None
    setting: str | None = None
    segmented: bool = False  # show all options side by side, with no title
    unavailable: dict[Any, str] | None = None  # greyed-out values, each with its reason


@dataclass(frozen=True, slots=True)
class Pressed:
    """On a button, slider, toggle or chooser while a pointer holds it. From `work_widgets`."""

    pointer: int


@dataclass(frozen=True, slots=True)
class Focus:
    """On a screen: the widget that keys and gamepads work. Written by `move_focus`."""

    widget: int


class Nudge(Struct, frozen=True):
    """An event: keys worked a widget. A step of 0 presses it; -1 and 1 move its value."""

    widget: int
    step: int = 0


class Clicked(Struct, frozen=True):
    widget: int
    screen: str
    name: str


class ValueChanged(Struct, frozen=True):
    """The player changed a slider, toggle or chooser."""

    widget: int
    screen: str
    name: str
    value: Any


class Notice(Struct, frozen=True):
    """Emit this to show a short message for a few seconds."""

    text: str
    screen: str = WINDOW
    seconds: float = 4.0
