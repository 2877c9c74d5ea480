"""A pilot of your own: it takes the first rival round by aiming at the centre line ahead.

thumbdrive play --scene race --plugin examples/custom_pilot.py
"""

import math

from thumbdrive import Setup, Stage, World, system
from thumbdrive.components import Car, InputSource, Motion, Pilot, Track, TrackPosition

TOP_SPEED = 26.0  # m/s


class LineFollower(InputSource):
    """A pilot is one more source of input, so it drives by the same rules as a player."""


@system(Stage.INTENT, owns=(LineFollower,))
def follow_the_line(world: World) -> None:
    if (track := world.single(Track)) is None:
        return
    for _, (pedals, motion, place) in world.each(LineFollower, Motion, TrackPosition):
        speed = math.hypot(motion.vx, motion.vy)
        near = _degrees_to(track, motion, place, ahead=6 + 0.4 * speed)
        far = _degrees_to(track, motion, place, ahead=10 + 1.2 * speed)
        wanted = TOP_SPEED / (1 + abs(far) / 30)
        pedals.steer = -near / 20  # +1 is full right, and the sum is clamped for you
        pedals.throttle, pedals.brake = float(speed < wanted), float(speed > wanted + 2)


def _degrees_to(track: Track, motion: Motion, place: TrackPosition, ahead: float) -> float:
    """How far to the car's left the centre line is, `ahead` metres on."""
    x, y = track.centre[(place.node + round(ahead / track.spacing)) % len(track.centre)]
    bearing = math.degrees(math.atan2(y - motion.y, x - motion.x))
    return (bearing - motion.heading + 180) % 360 - 180


def setup(world: World, scene: Setup) -> None:
    if (car := world.named(Car, "rival-1")) is not None:
        world.remove(car, Pilot)
        world.set(car, LineFollower())


SYSTEMS = (follow_the_line,)
