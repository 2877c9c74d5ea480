"""Turns where a pilot wants to go, and how fast, into steering and pedals."""

from dataclasses import dataclass

import numpy as np

from thumbdrive.components import CarSpec, Ground, Motion
from thumbdrive.systems.driving.drive import GRIP_PERIOD
from thumbdrive.systems.race.loops import Flags, Floats, Points
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World

SLIP = 0.42  # the tangent of the slip angle that a pilot will hold through a corner
HEADING_GAIN = 7.0  # /s
PEDAL_GAIN = 0.6  # per m/s
TURNING_SPEED = 4.0  # m/s at which a car that faces the wrong way comes round


class Cars:
    """What every pilot knows of its own car, a row each."""

    def __init__(self, world: World) -> None:
        motion, ground = world.columns(Motion), world.columns(Ground)
        self.spec = spec = world.columns(CarSpec)
        self.spot: Points = motion.x + 1j * motion.y
        self.unturn: Points = np.exp(motion.heading * (-1j * np.pi / 180))
        self.velocity: Points = (motion.vx + 1j * motion.vy) * self.unturn  # real part is forward
        self.speed: Floats = np.abs(self.velocity)
        self.spin: Floats = np.radians(motion.spin)
        self.yaw: Floats = np.radians(spec.turn_rate) + 1e-9  # rad/s at full lock
        # The rate at which sideways speed dies away on asphalt, and on the ground that it is on.
        self.bite: Floats = np.log(np.maximum(spec.drift, 1e-3)) * (-1 / GRIP_PERIOD) + 1e-3
        self.bite_here: Floats = self.bite * (
            (ground.grip - ground.present) * spec.surface_effect + 1
        )


@dataclass(slots=True)
class Wishes:
    aim: Points  # the spot to steer for
    speed: Floats  # m/s
    boost: Flags  # the road ahead is clear enough for nitro


def work_controls(cars: Cars, wishes: Wishes, reversing: Flags, out: Columns) -> None:
    """Fill in every row of `out`, a `PilotInput`."""
    ahead = (wishes.aim - cars.spot) * cars.unturn
    forward = cars.velocity.real
    # The way that the car is going, which at a crawl or in reverse is the way that it points.
    slip = np.arctan2(cars.velocity.imag, np.abs(forward) + 2.0)
    error = np.angle(ahead) - slip
    # The arc that leaves along the car's path and passes through the aim.
    bend = 2 * np.sin(np.minimum(np.maximum(error, -np.pi / 2), np.pi / 2)) / (np.abs(ahead) + 0.1)
    swing = bend * np.maximum(cars.speed, TURNING_SPEED)
    # A car that slides has to point further in than it is to go.
    lean = np.minimum(np.maximum(np.arctan(swing / cars.bite_here), -0.8), 0.8)
    turn = swing + HEADING_GAIN * (lean + slip) - cars.spin
    fade = np.minimum((np.abs(forward) + 1.0) / (cars.spec.full_steer_speed + 1e-9), 1.0)
    mirrored = (forward < 0) & (cars.spec.full_steer_speed > 0)
    steer = turn / (cars.yaw * np.where(mirrored, fade, -fade))
    np.minimum(np.maximum(steer, -1.0), 1.0, out=out.steer)

    can_turn = np.minimum(cars.yaw, 1.6 * SLIP * cars.bite_here)
    speed = np.minimum(wishes.speed, np.maximum(can_turn / (np.abs(bend) + 1e-6), TURNING_SPEED))
    pedal = np.where(reversing, -1.0, (speed - forward) * PEDAL_GAIN + np.minimum(speed, 0.3))
    np.minimum(np.maximum(pedal, 0.0), 1.0, out=out.throttle)
    np.minimum(np.maximum(-pedal, 0.0), 1.0, out=out.brake)
    out.nitro[:] = wishes.boost & (pedal > 1) & (np.abs(steer) < 0.5)
