"""The car model: engine, grip, drag and steering, for all cars at once.

A NumPy call costs nearly as much for 8 cars as for 1,000, so this file counts its calls and skips
a term while it is zero for every car.
"""

import math
from functools import cache

import numpy as np
from numpy import count_nonzero, maximum, minimum

from thumbdrive.components import CarSpec, DriveInput, Ground, Handling, Motion, Nitro, Stride
from thumbdrive.systems.driving.scalars import ONE, ZERO, Floats, saturate, scalar
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World

GRIP_PERIOD = 0.02  # s over which the sideways speed keeps `drift` of itself
ROLLING_DRAG = 0.1  # /s
COASTING_DRAG = 1.9  # /s more, once neither pedal has been pressed for a while
COASTING_EASE = 3.0  # /s
SPIN_DRAG = 4.0  # /s
SKID_START, SKID_FULL = 5.0, 10.0  # m/s of scrub
SLIDE_RISE, SLIDE_FALL = 25.0, 3.0  # /s; so steep that one tap of a ramped button is enough
HOLDING_SLIP = 0.25  # sideways over forward speed, 14°, from which a slide holds

_MINUS_HALF, _TWO, _HALF_RADIANS = scalar(-0.5), scalar(2), scalar(math.pi / 360)
_COASTING_DRAG, _HOLDING_SLIP = scalar(COASTING_DRAG), scalar(HOLDING_SLIP)
_SKID_START, _SKID_RANGE = scalar(SKID_START), scalar(SKID_FULL - SKID_START)


class _Tick:
    """The model's rates, for a tick of `dt` seconds."""

    def __init__(self, dt: float) -> None:
        self.dt, self.half, self.grip_periods = scalar(dt), scalar(dt / 2), scalar(dt / GRIP_PERIOD)
        self.rolling_loss = scalar(-ROLLING_DRAG * dt)
        self.spin_left = scalar(math.exp(-SPIN_DRAG * dt))
        self.ease_left = scalar(math.exp(-COASTING_EASE * dt))
        self.mean_ease_left = scalar(-math.expm1(-COASTING_EASE * dt) / (COASTING_EASE * dt))
        self.slide_rise, self.slide_fall = scalar(SLIDE_RISE * dt), scalar(SLIDE_FALL * dt)


_tick_of = cache(_Tick)


@system(Stage.DRIVE)
def drive_cars(world: World) -> None:
    """Turn each car's `DriveInput` into its new velocity and its rate of turn."""
    columns, tick = world.columns, _tick_of(world.dt)
    if not (spec := columns(CarSpec)):
        return
    drive, motion = columns(DriveInput), columns(Motion)
    handling, stride, nitro = columns(Handling), columns(Stride), columns(Nitro)
    vx, vy, spin, handbrake = motion.vx, motion.vy, motion.spin, drive.handbrake

    # The tyres act along the heading that the car will have in the middle of the tick.
    cos, sin = _cos_and_sin(motion.heading + stride.turn * tick.half)
    forward, sideways = vx * cos + vy * sin, vy * cos - vx * sin

    grip, surface_drag = _feel_ground(spec, columns(Ground))
    turn, scrub = spec.turn_rate * drive.steer, np.abs(sideways)
    if sliding := count_nonzero(handling.slide) or count_nonzero(handbrake):
        pace = np.abs(forward)
        tail_out = minimum(scrub / ((pace + ONE) * _HOLDING_SLIP), ONE)
        slide = _slide(spec, drive, handling, tail_out, tick)
        grip *= (spec.slide_grip - ONE) * slide + ONE
        turn *= (spec.slide_turn - ONE) * slide + ONE
    gripped = sideways * spec.drift ** (grip * tick.grip_periods)

    pedal, top_speed = drive.throttle - drive.brake, spec.max_speed
    push = pedal * np.where(np.signbit(pedal), spec.braking, spec.acceleration)
    if nitro and count_nonzero(nitro.burning):
        push += nitro.burning * nitro.push
        top_speed = top_speed + nitro.burning * nitro.extra_speed
    push *= tick.dt

    # The engine stops at its limits, but does not hold back a car that is already past one.
    kept = _kept_by_drag(drive, handling, surface_drag, tick)
    rolling = forward * kept
    slowest, fastest = minimum(rolling, -spec.reverse_speed), maximum(rolling, top_speed)
    driven = minimum(maximum(rolling + push, slowest), fastest, out=handling.forward)
    if sliding:
        # This is outside the engine's limit, so a good drift leaves a bend above `max_speed`.
        speed = maximum(maximum(forward, scrub), ONE)
        scrubbed = (scrub * scrub - gripped * gripped) / (speed + speed)
        gain = spec.slide_carry * scrubbed + spec.slide_push * tail_out * tick.dt
        driven += gain * drive.throttle * maximum(slide - handbrake, ZERO)
        scrub += handbrake * pace + slide * _SKID_START
        held_back = minimum(np.abs(driven), handbrake * spec.handbraking * tick.dt)
        driven -= np.copysign(held_back, driven)

    ahead, aside = driven - forward, np.multiply(gripped, kept, handling.sideways) - sideways
    dvx, dvy = ahead * cos - aside * sin, ahead * sin + aside * cos
    vx += dvx
    vy += dvy
    spin *= tick.spin_left
    np.multiply(dvx, _MINUS_HALF, stride.vx)
    np.multiply(dvy, _MINUS_HALF, stride.vy)
    np.negative(turn, stride.turn)
    if count_nonzero(spec.full_steer_speed):
        _fade_steering(stride.turn, spec.full_steer_speed, driven + ahead * _MINUS_HALF)
    saturate((scrub - _SKID_START) / _SKID_RANGE, handling.skid)


def _cos_and_sin(degrees: Floats) -> tuple[Floats, Floats]:
    """By the half-angle tangent, which costs NumPy far less than a cosine and a sine."""
    tangent = np.tan(degrees * _HALF_RADIANS)
    scale = _TWO / (tangent * tangent + ONE)
    return scale - ONE, scale * tangent


def _feel_ground(spec: Columns, ground: Columns) -> tuple[Floats, Floats]:
    """What multiplies each car's grip and drag. A row that is no car gets neither."""
    # A car with no Ground has zeros there; taking `present` off makes that plain asphalt too.
    asphalt, is_car = ground.present.astype(float), spec.present.astype(float)
    effect = spec.surface_effect
    return (ground.grip - asphalt) * effect + is_car, (ground.drag - asphalt) * effect + is_car


def _slide(
    spec: Columns, drive: Columns, handling: Columns, tail_out: Floats, tick: _Tick
) -> Floats:
    """The handbrake starts a slide, which lasts while the throttle is down and the tail is out."""
    # The deeper the slide, the less it takes to hold, so it survives the gaps in tapped steering.
    held = spec.slide_hold * drive.throttle * tail_out * (handling.slide + ONE)
    change = drive.handbrake * tick.slide_rise + (held - ONE) * tick.slide_fall
    return saturate(handling.slide + change, handling.slide)


def _kept_by_drag(drive: Columns, handling: Columns, surface: Floats, tick: _Tick) -> Floats:
    """The share of its speed that each car keeps over this tick."""
    exponent, pressed = surface * tick.rolling_loss, drive.throttle + drive.brake
    if count_nonzero(pressed) == len(pressed):
        handling.coasting.fill(0.0)
    else:
        lifted, short = ONE - np.sign(pressed), handling.coasting - _COASTING_DRAG
        np.multiply(short * tick.ease_left + _COASTING_DRAG, lifted, handling.coasting)
        mean = (short * tick.mean_ease_left + _COASTING_DRAG) * lifted
        # If a loose surface multiplied this too, lifting off there would be like hitting a wall.
        exponent -= mean * minimum(surface, ONE) * tick.dt
    return np.exp(exponent)


def _fade_steering(turn: Floats, full_steer_speed: Floats, forward: Floats) -> None:
    """Fade the turn to nothing at rest and mirror it in reverse, unless the speed given is 0."""
    scale = maximum(np.abs(forward), full_steer_speed)
    np.divide(turn * forward, scale, out=turn, where=full_steer_speed > ZERO)
