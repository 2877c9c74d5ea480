"""What a screen looks at."""

from dataclasses import dataclass, field

from thumbdrive.components.settings import CameraMode

__all__ = ["Camera", "Selection"]


@dataclass(frozen=True, slots=True)
class Camera:
    """On each screen. Written by `move_cameras`."""

    x: float = 0.0  # m, at the screen's centre
    y: float = 0.0
    distance: float = 60.0  # the metres that the screen's height spans: the only zoom there is
    angle: float = 0.0  # degrees counter-clockwise; 0 is north up
    mode: CameraMode = "follow"
    # x, y, distance and angle one tick ago, to draw between ticks. None after a cut.
    last: tuple[float, float, float, float] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Selection:
    """On each screen: the car or prop that was tapped, and the one under the mouse."""

    selected: int | None = None
    hovered: int | None = None
