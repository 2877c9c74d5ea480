"""How gestures move a camera. Each function gives a new one."""

from thumbdrive.components import Camera, CameraBounds, CameraRules, Screen
from thumbdrive.systems.camera.projection import metres_per_pixel, wrap


def pan(camera: Camera, screen: Screen, dx: float, dy: float) -> Camera:
    """The ground slides by this many pixels."""
    shift = complex(dx, dy) * metres_per_pixel(camera, screen)
    return Camera(
        camera.x - shift.real, camera.y - shift.imag, camera.distance, camera.angle, "free"
    )


def turn(camera: Camera, degrees: float) -> Camera:
    """The ground turns counter-clockwise about the screen's centre."""
    return Camera(camera.x, camera.y, camera.distance, wrap(camera.angle - degrees), camera.mode)


def zoom(camera: Camera, factor: float, rules: CameraRules) -> Camera:
    distance = min(max(camera.distance * factor, rules.min_distance), rules.max_distance)
    return Camera(camera.x, camera.y, distance, camera.angle, camera.mode)


def pin(old: Camera, new: Camera, screen: Screen, x: float, y: float) -> Camera:
    """`new`, freed and moved so that the pixel at `x`, `y` shows the ground that it did."""
    pixels = complex(x - screen.width / 2, y - screen.height / 2)
    shift = pixels * (metres_per_pixel(old, screen) - metres_per_pixel(new, screen))
    return Camera(old.x + shift.real, old.y + shift.imag, new.distance, new.angle, "free")


def confine(old: Camera, new: Camera, bounds: CameraBounds) -> Camera:
    """A camera that was freed outside the bounds does not jump in; it only cannot go further."""
    x = min(max(new.x, min(bounds.left, old.x)), max(bounds.right, old.x))
    y = min(max(new.y, min(bounds.bottom, old.y)), max(bounds.top, old.y))
    return new if (x, y) == (new.x, new.y) else Camera(x, y, new.distance, new.angle, new.mode)
