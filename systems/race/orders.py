"""Orders: a pilot leaves what it was doing and drives to a spot."""

from collections.abc import Iterable

import numpy as np

from thumbdrive.components import (
    CarSpec,
    Destination,
    Order,
    Pilot,
    PilotInput,
    Seated,
    Track,
    TrackPosition,
)
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.race.steering import Cars, Wishes
from thumbdrive.systems.world import World

ARRIVED = 2.0  # m
GIVE_UP_AFTER = 8.0  # s without getting nearer
_IN_SIGHT = 20.0  # m along a track, within which no wall is in the way
_AGAINST_TRAFFIC = 10.0  # m/s


def take_orders(world: World, orders: Iterable[Order]) -> None:
    track = world.single(Track)
    for order in orders:
        if not world.has(order.car, CarSpec) or world.has(order.car, Seated):
            continue
        for part in (Pilot(standby=True), PilotInput()):
            if not world.has(order.car, type(part)):
                world.set(order.car, part)
        spot = np.array([complex(order.x, order.y)])
        along = course_of(track).nearest(spot).item() * track.spacing if track else 0.0
        world.set(order.car, Destination(order.x, order.y, along))


def follow_orders(world: World, cars: Cars, wishes: Wishes, seconds: float) -> list[int]:
    """Overrule the wishes of each car that has a `Destination`. Returns the cars that are done."""
    goal, pilot = world.columns(Destination), world.columns(Pilot)
    spot = goal.x + 1j * goal.y
    to_go, direct = np.abs(spot - cars.spot), goal.present
    if track := world.single(Track):
        course, position = course_of(track), world.columns(TrackPosition)
        round_track = loops.wrap(goal.along - position.along, track.length)
        direct = direct & (np.abs(round_track) < _IN_SIGHT)
        back = goal.present & ~direct & (round_track < 0)
        wishes.aim[back] = course.centre.take(position.node[back] - 5, mode="wrap")
        wishes.speed[back] = _AGAINST_TRAFFIC
        to_go = np.where(direct, to_go, np.abs(round_track) + to_go)

    wishes.aim[direct], wishes.speed[direct] = spot[direct], np.inf
    stopping = np.sqrt(np.maximum(to_go - ARRIVED, 0.0) * cars.spec.braking) + 1.0
    np.minimum(wishes.speed, stopping, out=wishes.speed, where=goal.present)
    wishes.boost &= ~goal.present
    # A car would circle for ever round a spot that is inside its turning circle.
    ahead, radius = (spot - cars.spot) * cars.unturn, cars.spec.full_steer_speed / cars.yaw
    too_tight = np.hypot(ahead.real, np.abs(ahead.imag) - radius) < radius - ARRIVED / 2
    pilot.reverse_for[direct & too_tight & (cars.speed < 6)] = 0.5

    nearer = to_go < goal.nearest - 1.0
    goal.nearest[nearer] = to_go[nearer]
    goal.waited[:] = (goal.waited + seconds) * (goal.present & ~nearer)
    done = goal.present & ((to_go < ARRIVED) | (goal.waited > GIVE_UP_AFTER))
    return [int(car) for car in goal.entities[done]]
