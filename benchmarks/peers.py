"""The usual way to write this game: esper and pymunk, a car at a time.

It has the same car model, shapes, substeps and collision events as ours. It is written with care:
plain floats, each body property touched once, and no work for a feature that a car is not using.
"""

import itertools
import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import esper
import pymunk

from thumbdrive.components import CarModel, Wall
from thumbdrive.systems.driving import drive, nitro
from thumbdrive.systems.driving.physics import MAX_TRAVEL, SOFTEST_HIT, make_space
from thumbdrive.systems.driving.shapes import Role, car_body, wall_shapes

DT = 1 / 120
_COASTING_LEFT = math.exp(-drive.COASTING_EASE * DT)
_SPIN_LEFT = math.exp(-drive.SPIN_DRAG * DT)
_SKID_RANGE = drive.SKID_FULL - drive.SKID_START
_contexts = itertools.count()


@dataclass(slots=True)
class Controls:
    steer: float = 0.0
    throttle: float = 0.0
    brake: float = 0.0
    handbrake: float = 0.0
    nitro: float = 0.0


@dataclass(slots=True)
class Vehicle:
    model: CarModel
    grip: float = 1.0  # of the ground
    drag: float = 1.0
    x: float = 0.0  # the pose before the last step, to draw between ticks
    y: float = 0.0
    angle: float = 0.0  # radians
    forward: float = 0.0
    turn: float = 0.0  # rad/s from steering
    coasting: float = 0.0
    slide: float = 0.0
    skid: float = 0.0
    tank: float = 1.0


def drive_car(car: Vehicle, controls: Controls, body: pymunk.Body) -> float:
    """Give one body its velocities for this tick, and return its speed."""
    model, throttle, handbrake = car.model, controls.throttle, controls.handbrake
    car.x, car.y = body.position
    car.angle = body.angle
    vx, vy = body.velocity
    angle = car.angle + car.turn * DT / 2
    cos, sin = math.cos(angle), math.sin(angle)
    forward, sideways = vx * cos + vy * sin, vy * cos - vx * sin

    grip = 1 + (car.grip - 1) * model.surface_effect
    surface = 1 + (car.drag - 1) * model.surface_effect
    turn = math.radians(model.turn_rate) * controls.steer
    pedal = throttle - controls.brake
    push = pedal * (model.acceleration if pedal > 0 else model.braking) * DT
    top_speed, scrub = model.max_speed, abs(sideways)

    if boost := model.nitro:
        if not controls.nitro:
            bonus = 1 + nitro.SLIDE_REFILL * car.slide * car.skid
            car.tank = min(car.tank + bonus * DT / boost.refill_time, 1.0)
        elif car.tank > 0:
            car.tank = max(car.tank - controls.nitro * DT / boost.burn_time, 0.0)
            push += controls.nitro * boost.push * DT
            top_speed += controls.nitro * boost.extra_speed

    if handbrake or car.slide:
        tail_out = min(scrub / (abs(forward) + 1) / drive.HOLDING_SLIP, 1.0)
        held = model.slide_hold * throttle * tail_out * (car.slide + 1)
        change = handbrake * drive.SLIDE_RISE + (held - 1) * drive.SLIDE_FALL
        car.slide = min(max(car.slide + change * DT, 0.0), 1.0)
        grip *= 1 + car.slide * (model.slide_grip - 1)
        turn *= 1 + car.slide * (model.slide_turn - 1)

    drag = surface * drive.ROLLING_DRAG
    if throttle or controls.brake:
        car.coasting = 0.0
    else:
        car.coasting = drive.COASTING_DRAG + (car.coasting - drive.COASTING_DRAG) * _COASTING_LEFT
        drag += car.coasting * min(surface, 1.0)
    kept = math.exp(-drag * DT)
    gripped = sideways * model.drift ** (grip * DT / drive.GRIP_PERIOD)
    carried = 0.0
    if car.slide:
        scrubbed = (scrub * scrub - gripped * gripped) / (2 * max(forward, scrub, 1.0))
        gain = model.slide_carry * scrubbed + model.slide_push * tail_out * DT
        carried = gain * throttle * max(car.slide - handbrake, 0.0)
        scrub += handbrake * abs(forward) + car.slide * drive.SKID_START

    forward *= kept
    if push > 0 and forward < top_speed:
        forward = min(forward + push, top_speed)
    elif push < 0 and forward > -model.reverse_speed:
        forward = max(forward + push, -model.reverse_speed)
    forward += carried
    if handbrake:
        forward -= math.copysign(min(abs(forward), handbrake * model.handbraking * DT), forward)
    if model.full_steer_speed:
        turn *= forward / max(abs(forward), model.full_steer_speed)

    sideways = gripped * kept
    body.velocity = forward * cos - sideways * sin, forward * sin + sideways * cos
    body.angular_velocity = (body.angular_velocity - car.turn) * _SPIN_LEFT - turn
    car.forward, car.turn = forward, -turn
    car.skid = min((scrub - drive.SKID_START) / _SKID_RANGE, 1.0) if scrub > drive.SKID_START else 0
    return math.hypot(forward, sideways)


def substeps(fastest: float) -> int:
    return max(1, math.ceil(fastest * DT / MAX_TRAVEL))


def record_hits(space: pymunk.Space, hits: list[tuple[pymunk.Body, pymunk.Vec2d, float]]) -> None:
    """Have the space append each new hit on a car to `hits`."""

    def record(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: Any) -> None:
        if arbiter.is_first_contact:
            body = arbiter.shapes[0].body
            if (speed := arbiter.total_impulse.length / body.mass) >= SOFTEST_HIT:
                hits.append((body, arbiter.contact_point_set.points[0].point_b, speed))

    space.add_wildcard_collision_handler(Role.CAR).post_solve = record


class PlainLoop:
    """Append to `before` and `after` any processors of your own, which may query esper."""

    def __init__(self) -> None:
        self.context = f"plain-{next(_contexts)}"
        self.space = make_space()
        self.before: list[Callable[[], None]] = []
        self.after: list[Callable[[], None]] = []
        self.hits: list[tuple[pymunk.Body, pymunk.Vec2d, float]] = []
        record_hits(self.space, self.hits)

    def add_car(
        self, model: CarModel, x: float, y: float, heading: float, controls: Controls, *extra: Any
    ) -> pymunk.Body:
        """Make an entity with a `Vehicle`, the `Controls`, a `pymunk.Body` and the `extra`."""
        body, shape = car_body(model.length, model.width, model.mass)
        body.position, body.angle = (x, y), math.radians(heading)
        self.space.add(body, shape)
        esper.switch_world(self.context)
        esper.create_entity(Vehicle(model, x=x, y=y, angle=body.angle), controls, body, *extra)
        return body

    def add_walls(self, walls: Iterable[Wall]) -> None:
        shapes = [shape for wall in walls for shape in wall_shapes(self.space.static_body, wall)]
        random.Random(0).shuffle(shapes)
        self.space.add(*shapes)

    def step(self) -> None:
        esper.switch_world(self.context)
        for process in self.before:
            process()
        fastest = 0.0
        for _, (car, controls, body) in esper.get_components(Vehicle, Controls, pymunk.Body):
            if (speed := drive_car(car, controls, body)) > fastest:
                fastest = speed
        self.hits.clear()
        steps = substeps(fastest)
        for _ in range(steps):
            self.space.step(DT / steps)
        for process in self.after:
            process()

    def close(self) -> None:
        esper.switch_world(self.context)
        esper.switch_world("default")
        esper.delete_world(self.context)
