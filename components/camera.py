"""What a screen looks at."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from thumbdrive.components.commands import Command
from thumbdrive.components.events import Coordinate
from thumbdrive.components.settings import CameraMode

__all__ = [
    "Camera",
    "CameraBounds",
    "CameraRules",
    "Deselect",
    "Framing",
    "LeftBehind",
    "LookAt",
    "ReturnCamera",
    "Selection",
    "SetCamera",
    "SharedCamera",
    "Watching",
]


@dataclass(frozen=True, slots=True)
class Camera:
    """On each screen. Written by `move_cameras`.

    A scene may give a screen its first one. Left at `follow`, that takes its mode from `Settings`.
    """

    x: float = 0.0  # m, at the screen's centre
    y: float = 0.0
    distance: float = 60.0  # the metres that the screen's height spans: the only zoom there is
    angle: float = 0.0  # degrees counter-clockwise; 0 is north up
    mode: CameraMode = "follow"
    # x, y, distance and angle one tick ago, to draw between ticks. None after a cut.
    last: tuple[float, float, float, float] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Selection:
    """On each screen: the car or prop that was tapped, and the one under the mouse.

    Written by `select_things`.
    """

    selected: int | None = None
    hovered: int | None = None


@dataclass(frozen=True, slots=True)
class CameraRules:
    """Put one on a screen to change these. A rate is how fast a gap closes, per second."""

    min_distance: float = 8.0  # m
    max_distance: float = 1000.0
    pinch_gain: float = 1.0
    scroll_factor: float = 0.9  # on distance, for each notch up
    orbit_gain: float = 0.25  # degrees for each pixel of a right drag
    return_rate: float = 10.0
    turn_rate: float = 7.0
    look_ahead_rate: float = 2.5
    speed_zoom_rate: float = 1.2
    max_look_ahead: float = 0.28  # of the view's width and height


@dataclass(frozen=True, slots=True)
class CameraBounds:
    """Where a free camera's centre may go, in metres. Written by `widen_bounds`.

    A world has at most one, and none if it has no track or scenery.
    """

    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True, slots=True)
class Watching:
    """Put this on a screen, and it follows `car` whenever it has no seat."""

    car: int


@dataclass(frozen=True, slots=True)
class SharedCamera:
    """Put this on a screen to keep several cars in view. If they cannot all fit, the leader does.

    The leader is the best placed in the race, or else the first listed.
    """

    cars: tuple[int, ...]
    min_distance: float = 60.0  # m
    max_distance: float = 130.0
    margin: float = 0.18  # of the view, kept clear on each side


class Framing(Struct, frozen=True, gc=False):
    """Beside a `SharedCamera`: the view that holds its cars. Written by `frame_cars`."""

    x: float
    y: float
    distance: float
    outside: tuple[int, ...] = ()  # the cars that it has left behind


class LeftBehind(Struct, frozen=True):
    """An event: `car` has just dropped out of a shared camera's view."""

    screen: str
    car: int
    leader: int


class Deselect(Command, tag="deselect", frozen=True):
    """Clears the screen's selection, as a tap on empty ground does."""


class SetCamera(Command, tag="set_camera", frozen=True):
    """None is the camera key: back to the car, or if already there, between follow and chase."""

    value: CameraMode | None = None


class ReturnCamera(Command, tag="return_camera", frozen=True):
    """Takes a freed or orbited camera back to the car."""


class LookAt(Command, tag="look_at", frozen=True):
    """Cuts to a free view of the spot `value`. What is None stays as it is."""

    value: tuple[Coordinate, Coordinate]
    distance: Annotated[float, Meta(gt=0, le=1e6)] | None = None
    angle: Coordinate | None = None
