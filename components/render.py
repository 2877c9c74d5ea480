"""Pictures in the world, and what the renderer tells RENDER systems."""

from dataclasses import dataclass, field

from thumbdrive.components.camera import Camera
from thumbdrive.components.display import WHITE, Tint
from thumbdrive.components.events import WINDOW

__all__ = ["Decal", "Land", "View"]


@dataclass(slots=True)
class Decal:
    """A picture that lies in the world, under the cars, and that nothing collides with."""

    image: str  # as in `Image`
    x: float = 0.0  # m
    y: float = 0.0
    width: float = 1.0
    height: float = 1.0
    heading: float = 0.0  # degrees
    tint: Tint = WHITE
    last: tuple[float, float, float] | None = None  # x, y and heading one tick ago, if it moves


@dataclass(frozen=True, slots=True)
class Land:
    """What a world with no track looks like, in place of the skid pad. It does not alter grip."""

    image: str = "ground/asphalt"  # tiled; as in `Image`


@dataclass(slots=True)
class View:
    """The view that is being drawn: `world.resource(View)`. Written by the renderer."""

    screen: str = WINDOW  # a pane's own name, in split screen
    alpha: float = 1.0  # how far from `LastPose` to `Motion` the cars are drawn; 1 while paused
    time: float = 0.0  # `world.play_time` at that point between the ticks
    camera: Camera = field(default_factory=Camera)  # between ticks too
    pixel: float = 1.0  # the metres that one pixel spans
    bounds: tuple[float, float, float, float] = (
        0,
        0,
        0,
        0,
    )  # least x and y in sight, then greatest
