"""What a screen's camera follows, and where it starts."""

from thumbdrive.components import (
    Camera,
    CameraMode,
    Motion,
    Pilot,
    Progress,
    Race,
    Seat,
    Seated,
    Settings,
    SharedCamera,
    Watching,
)
from thumbdrive.systems.camera.projection import wrap
from thumbdrive.systems.world import World


def followed_car(world: World, screen: int) -> int | None:
    """The car that the screen sits in, or else the one that it is watching."""
    if (seat := world.find(screen, Seat)) and seat.car is not None:
        return seat.car
    watching = world.find(screen, Watching)
    return watching.car if watching else None


def chosen_mode(settings: Settings | None) -> CameraMode:
    return (settings.camera or attached_mode(settings)) if settings else "follow"


def attached_mode(settings: Settings | None) -> CameraMode:
    """The mode in which the camera goes back to the car."""
    if settings is None:
        return "follow"
    if settings.camera in ("follow", "chase"):
        return settings.camera
    return "chase" if settings.controller == "tilt" else "follow"


def resting_angle(mode: CameraMode, motion: Motion) -> float:
    return wrap(motion.heading - 90) if mode == "chase" else 0.0


def camera_of(world: World, screen: int) -> Camera:
    """The screen's camera, or before the first tick has given it one, the one that it will get."""
    if camera := world.find(screen, Camera):
        return camera
    mode = chosen_mode(world.find(screen, Settings))
    if motion := world.find(followed_car(world, screen), Motion):
        return Camera(motion.x, motion.y, angle=resting_angle(mode, motion), mode=mode)
    return Camera(mode=mode)


def is_racing(world: World, screen: int) -> bool:
    """Whether the screen's players are driving in a live race, and so must not lose the car."""
    if world.paused or not world.each(Race):
        return False
    if shared := world.find(screen, SharedCamera):
        return any(world.has(car, Seated) and _is_driven(world, car) for car in shared.cars)
    seat = world.find(screen, Seat)
    return seat is not None and seat.car is not None and _is_driven(world, seat.car)


def _is_driven(world: World, car: int) -> bool:
    pilot, progress = world.find(car, Pilot), world.find(car, Progress)
    return not (pilot and pilot.autopilot) and not (progress and progress.finished)
