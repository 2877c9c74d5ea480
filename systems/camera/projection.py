"""Between a screen's pixels and the world's metres. Drawing and picking both use these."""

import cmath
import math

from thumbdrive.components import Camera, Screen

# The lean of tall props is that of a lens this many times `distance` above the ground.
EYE_HEIGHT = 1.2


def to_world(camera: Camera, screen: Screen, x: float, y: float) -> tuple[float, float]:
    pixels = complex(x - screen.width / 2, y - screen.height / 2)
    metres = pixels * metres_per_pixel(camera, screen)
    return camera.x + metres.real, camera.y + metres.imag


def to_screen(camera: Camera, screen: Screen, x: float, y: float) -> tuple[float, float]:
    pixels = complex(x - camera.x, y - camera.y) / metres_per_pixel(camera, screen)
    return screen.width / 2 + pixels.real, screen.height / 2 + pixels.imag


def lean(camera: Camera, height: float) -> float:
    """A top at `height` is drawn at `foot + (foot - camera) * lean`."""
    return height / (EYE_HEIGHT * camera.distance)


def wrap(degrees: float) -> float:
    """The same direction in (-180, 180]."""
    wrapped = math.remainder(degrees, 360)
    return 180.0 if wrapped == -180 else wrapped


def between_ticks(camera: Camera, alpha: float) -> Camera:
    """The camera `alpha` of the way from the previous tick to the latest."""
    if camera.last is None:
        return camera
    x, y, distance, angle = camera.last
    return Camera(
        x + (camera.x - x) * alpha,
        y + (camera.y - y) * alpha,
        distance + (camera.distance - distance) * alpha,
        angle + wrap(camera.angle - angle) * alpha,
        camera.mode,
    )


def metres_per_pixel(camera: Camera, screen: Screen) -> complex:
    """Multiply an offset in pixels, as a complex number, by this to get it in metres."""
    return cmath.rect(camera.distance / max(screen.height, 1), math.radians(camera.angle))
