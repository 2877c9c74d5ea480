"""How a camera keeps up with what it follows.

It is fixed to the car, and only its offsets from the car are eased. So it is smooth, and however
fast the car goes, the car cannot get away from it.
"""

import cmath
import math
from dataclasses import dataclass

from thumbdrive.components import Camera, CameraRules, CarSpec, Framing, Motion, Screen, Settings
from thumbdrive.systems.camera.projection import wrap
from thumbdrive.systems.camera.subjects import resting_angle

_TELEPORT = 3.0  # m in a tick, beyond what the car's speed explains
_SETTLED = 1e-3  # an eased gap that is this small closes, so that the camera comes to rest


@dataclass(slots=True)
class Tether:
    """What ties a camera to its car. A free camera has none."""

    at: complex | None = None  # the car, a tick ago
    framing: Framing | None = None  # or the shared view, a tick ago
    lead: complex = 0j  # m of looking ahead
    orbit: float = 0.0  # degrees added to the mode's angle
    cut: bool = False  # jump to the car, and do not glide


@dataclass(slots=True)
class Widening:
    """How much of the camera's distance is due to speed, so that it can be given back."""

    factor: float = 1.0


def follow_car(
    camera: Camera,
    tether: Tether,
    motion: Motion,
    screen: Screen,
    settings: Settings,
    rules: CameraRules,
    dt: float,
) -> tuple[complex, float]:
    """The camera's next position and angle."""
    car, velocity = complex(motion.x, motion.y), complex(motion.vx, motion.vy)
    angle = resting_angle(camera.mode, motion) + tether.orbit
    was = car if tether.at is None else tether.at
    slack = complex(camera.x, camera.y) - was - tether.lead
    tether.at = car
    if tether.cut or abs(car - was) > _TELEPORT + abs(velocity) * dt:
        tether.cut, tether.lead = True, 0j
        return car, wrap(angle)
    if settings.look_ahead or tether.lead:
        ahead = velocity * settings.look_ahead
        lead = ahead + decay(tether.lead - ahead, rules.look_ahead_rate, dt)
        tether.lead = _within_view(lead, camera, screen, rules.max_look_ahead)
    if angle != camera.angle:
        angle = wrap(angle + decay(wrap(camera.angle - angle), rules.turn_rate, dt).real)
    return car + tether.lead + decay(slack, rules.return_rate, dt), angle


def follow_framing(
    camera: Camera, tether: Tether, framing: Framing, rules: CameraRules, dt: float
) -> tuple[complex, float, float]:
    """The camera's next position, angle and distance."""
    centre, angle, was = (
        complex(framing.x, framing.y),
        wrap(tether.orbit),
        tether.framing or framing,
    )
    tether.framing = framing
    if tether.cut:
        return centre, angle, framing.distance
    return (
        centre + decay(complex(camera.x - was.x, camera.y - was.y), rules.return_rate, dt),
        wrap(angle + decay(wrap(camera.angle - angle), rules.turn_rate, dt).real),
        framing.distance + decay(camera.distance - was.distance, rules.return_rate, dt).real,
    )


def widen(
    distance: float,
    widening: Widening,
    motion: Motion,
    spec: CarSpec | None,
    settings: Settings,
    rules: CameraRules,
    dt: float,
) -> float:
    """The camera's next distance: whatever the player chose, widened for the car's speed."""
    top_speed = max(spec.max_speed, 1.0) if spec else math.inf
    wanted = 1 + settings.speed_zoom * min(math.hypot(motion.vx, motion.vy) / top_speed, 1.0)
    factor = wanted + decay(widening.factor - wanted, rules.speed_zoom_rate, dt).real
    if factor == widening.factor:
        return distance
    wider = min(max(distance * factor / widening.factor, rules.min_distance), rules.max_distance)
    widening.factor = factor if wider < rules.max_distance else widening.factor * wider / distance
    return wider


def decay(gap: complex, rate: float, dt: float) -> complex:
    """What is left of a gap after a tick, the same over a second at any tick rate."""
    return gap * math.exp(-rate * dt) if abs(gap) > _SETTLED else 0.0


def _within_view(offset: complex, camera: Camera, screen: Screen, share: float) -> complex:
    """`offset`, cut to an ellipse that has the view's shape."""
    seen = offset * cmath.rect(1 / camera.distance, -math.radians(camera.angle))
    size = math.hypot(seen.real * screen.height / screen.width, seen.imag)
    return offset * (share / size) if size > share else offset
