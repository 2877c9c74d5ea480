"""The car model: engine, grip, drag and steering, for all cars at once.

A NumPy call costs about the same for 8 cars as for 500, so this file counts its calls.
"""

import math

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import CarSpec, DriveInput, Ground, Handling, Motion, Nitro, Stride
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World

Floats = NDArray[np.float64]

GRIP_PERIOD = 0.02  # s over which the sideways speed keeps `drift` of itself
ROLLING_DRAG = 0.1  # /s
COASTING_DRAG = 1.9  # /s more, once neither pedal has been pressed for a while
COASTING_EASE = 3.0  # /s
SPIN_DRAG = 4.0  # /s
SKID_START, SKID_FULL = 4.0, 9.0  # m/s of scrub
SLIDE_RISE, SLIDE_FALL = 25.0, 3.0  # /s; so steep that one tap of a ramped button is enough


@system(Stage.DRIVE)
def drive_cars(world: World) -> None:
    """Turn each car's `DriveInput` into its new velocity and its rate of turn."""
    if not (spec := world.columns(CarSpec)):
        return
    dt, columns = world.dt, world.columns
    drive, motion = columns(DriveInput), columns(Motion)
    handling, stride = columns(Handling), columns(Stride)

    # The tyres act along the heading that the car will have in the middle of the tick.
    angle = (motion.heading + stride.turn * (dt / 2)) * (math.pi / 180)
    cos, sin = np.cos(angle), np.sin(angle)
    forward = motion.vx * cos + motion.vy * sin
    sideways = motion.vy * cos - motion.vx * sin

    # A row with no Ground holds zeros; taking `present` off makes that plain asphalt too.
    ground = columns(Ground)
    grip, surface_drag = (ground.floats - ground.present) * spec.surface_effect + 1.0
    turn = spec.turn_rate * drive.steer
    pedal = drive.throttle - drive.brake
    push = np.maximum(pedal, 0.0) * spec.acceleration + np.minimum(pedal, 0.0) * spec.braking
    top_speed, scrub = spec.max_speed, np.abs(sideways)

    if nitro := columns(Nitro):
        push += nitro.burning * nitro.push
        top_speed = top_speed + nitro.burning * nitro.extra_speed

    if sliding := np.count_nonzero(drive.handbrake) or np.count_nonzero(handling.slide):
        slide = _slide(spec, drive, handling, dt)
        grip *= 1.0 + slide * (spec.slide_grip - 1.0)
        turn *= 1.0 + slide * (spec.slide_turn - 1.0)

    kept = np.exp(_drag(drive, handling, surface_drag, dt) * -dt)
    gripped = sideways * spec.drift ** (grip * (dt / GRIP_PERIOD))
    rolling = forward * kept
    push *= dt
    if sliding:
        carry = spec.slide_carry * drive.throttle * np.maximum(slide - drive.handbrake, 0.0)
        push += carry * (sideways - gripped) * sideways / np.hypot(np.abs(forward) + 1.0, scrub)
        scrub += drive.handbrake * np.abs(forward)

    # The engine stops at its limits, but does not hold back a car that is already past one.
    slowest = np.minimum(rolling, -spec.reverse_speed)
    driven = np.minimum(np.maximum(rolling + push, slowest), np.maximum(rolling, top_speed))
    if sliding:
        driven -= np.copysign(
            np.minimum(np.abs(driven), drive.handbrake * spec.handbraking * dt), driven
        )

    ahead = (driven - forward) * spec.present
    aside = (np.multiply(gripped, kept, out=handling.sideways) - sideways) * spec.present
    change = stride.floats[:2]
    np.subtract(ahead * cos, aside * sin, out=stride.vx)
    np.add(ahead * sin, aside * cos, out=stride.vy)
    motion.floats[3:5] += change
    change *= -0.5
    np.multiply(motion.spin, math.exp(-SPIN_DRAG * dt), out=motion.spin)
    np.multiply(turn, _steering_sense(spec, (forward + driven) * -0.5), out=stride.turn)

    handling.forward[:] = driven
    skid = (scrub - SKID_START) * (1 / (SKID_FULL - SKID_START))
    np.minimum(np.maximum(skid, 0.0), 1.0, out=handling.skid)


def _slide(spec: Columns, drive: Columns, handling: Columns, dt: float) -> Floats:
    """The handbrake starts a slide, which lasts while the throttle is down and the tyres skid."""
    held = spec.slide_hold * drive.throttle * handling.skid
    change = drive.handbrake * (SLIDE_RISE * dt) + (held - 1.0) * (SLIDE_FALL * dt)
    slide: Floats = np.minimum(np.maximum(handling.slide + change, 0.0), 1.0, out=handling.slide)
    return slide


def _drag(drive: Columns, handling: Columns, surface: Floats, dt: float) -> Floats:
    """Each car's mean drag over this tick, per second."""
    left = math.exp(-COASTING_EASE * dt)
    mean_left = (1 - left) / (COASTING_EASE * dt)
    lifted = np.logical_not(drive.throttle + drive.brake)
    short = handling.coasting - COASTING_DRAG
    np.multiply(short * left + COASTING_DRAG, lifted, out=handling.coasting)
    coasting = (short * mean_left + COASTING_DRAG) * lifted
    # Multiplied by a loose surface as well, lifting off would stop a car like a wall.
    drag: Floats = surface * ROLLING_DRAG + coasting * np.minimum(surface, 1.0)
    return drag


def _steering_sense(spec: Columns, backward: Floats) -> Floats:
    """-1 (clockwise) going forward, +1 in reverse, and fading between them around rest."""
    sense = np.full(len(backward), -1.0)
    full = spec.full_steer_speed
    np.divide(backward, np.maximum(np.abs(backward), full), out=sense, where=full > 0.0)
    return sense
