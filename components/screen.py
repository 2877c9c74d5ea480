"""A screen: the window, a phone or a pane of a split screen, with its seat in a car."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from thumbdrive.components.events import WINDOW

__all__ = [
    "DRIVE",
    "EDIT_LAYOUT",
    "ArmedMode",
    "Container",
    "Mode",
    "ModeChanged",
    "Pane",
    "Paused",
    "Rect",
    "Screen",
    "Seat",
]

DRIVE = "drive"
EDIT_LAYOUT = "edit_layout"


class Rect(NamedTuple):
    """In pixels, from the bottom-left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height


@dataclass(frozen=True, slots=True)
class Screen:
    """Written by `track_screens`. Events and widgets refer to a screen by its name."""

    name: str = WINDOW
    width: float = 1280
    height: float = 720
    dpi: float = 160
    safe: tuple[float, float, float, float] | None = None  # as the platform reported it
    no_tilt: str = "This screen has no tilt sensor"  # empty if it has one

    @property
    def dp(self) -> float:
        """Pixels per dp."""
        return max(1.0, self.dpi / 160)


@dataclass(frozen=True, slots=True)
class Pane:
    """Makes a screen part of another, for split screen. The host's widgets lie above its panes.

    A pane has its own pixels, from its own corner. With an empty area it is only a seat and its
    devices, for players who share the host's camera.
    """

    area: tuple[float, float, float, float] = (0, 0, 0, 0)  # x, y, w, h as fractions of the host
    devices: tuple[str, ...] = ()  # "keyboard", "pad-0", ...; panes can share the keyboard
    host: str = WINDOW


@dataclass(frozen=True, slots=True)
class Container:
    """Where a screen's controls and HUD live. Written by `fit_containers`."""

    rect: Rect
    safe: Rect  # the last good safe area, before padding


@dataclass(frozen=True, slots=True)
class Seat:
    """The car that a screen drives and follows. Written by `take_seats`."""

    car: int | None = None


@dataclass(frozen=True, slots=True)
class Mode:
    """`drive`, `edit_layout` or an `ArmedMode`'s name. On each screen; `switch_modes` writes it."""

    name: str = DRIVE


@dataclass(frozen=True, slots=True)
class ArmedMode:
    """Spawn one to define a mode for `Arm`. While it is armed, its entity owns world presses."""

    name: str


class ModeChanged(Struct, frozen=True):
    screen: str
    old: str
    new: str
    cancelled: bool = False  # the editor was left without saving
    cause: object = None  # the event that asked for it


@dataclass(frozen=True, slots=True)
class Paused:
    """While any entity has this, DRIVE, PHYSICS and RULES are skipped. `SetPaused` adds one."""
