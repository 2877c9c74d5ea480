"""Moving and colliding, by pymunk."""

import math

import pymunk

from thumbdrive.components import Collision, LastPose, Motion, Stride
from thumbdrive.systems.driving.batch import Bodies, Touch
from thumbdrive.systems.driving.fleet import Fleet
from thumbdrive.systems.driving.obstacles import Obstacles
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

# pymunk looks for overlaps only between steps, so nothing may move far in one.
MAX_TRAVEL = 0.36  # m
MAX_TRAVEL_IN_WIDTHS = 0.2
LONGEST_STEP = 1 / 120  # s; contacts are as firm at a low tick rate as at the usual one
SOFTEST_HIT = 0.5  # m/s; anything less is no Collision


def make_space() -> pymunk.Space:
    space = pymunk.Space()
    space.collision_slop = 0.02  # m
    space.collision_bias = 0.8**120  # a fifth of an overlap goes in each step
    return space


class Physics:
    """A world's pymunk space, as a resource. Read `space`, but change it through components."""

    def __init__(self) -> None:
        self.space = make_space()
        self.bodies = Bodies(self.space)
        self.fleet = Fleet(self.bodies)
        self.obstacles = Obstacles(self.bodies)


@system(Stage.PHYSICS)
def step_physics(world: World) -> None:
    """Move every car by its `Motion`, collide it, and emit a `Collision` for each new hit."""
    physics = world.resource(Physics)
    bodies, fleet, obstacles = physics.bodies, physics.fleet, physics.obstacles
    motion, stride = world.columns(Motion), world.columns(Stride)
    obstacles.sync(world)
    poses = world.columns(LastPose).floats[:] = motion.floats[:3]
    fleet.sync(world, motion, poses)
    if not bodies.slots:
        return

    rates, fastest = fleet.rates(world, motion, stride)
    for entity, prop_rates in obstacles.loose.items():
        rates[bodies.slots[entity]] = prop_rates
        fastest = max(fastest, math.hypot(*prop_rates[:2]))
    longest_travel = min(MAX_TRAVEL, MAX_TRAVEL_IN_WIDTHS * fleet.narrowest)
    steps = math.ceil(max(fastest * world.dt / longest_travel, world.dt / LONGEST_STEP))
    bodies.write_rates(rates)

    hits: list[Collision] = []
    for _ in range(steps):
        physics.space.step(world.dt / steps)
        if obstacles.knocks:
            hits += obstacles.knock_loose()
        for touch in bodies.new_touches(SOFTEST_HIT * fleet.lightest):
            hits += _collisions(physics, touch)

    state = bodies.read()
    fleet.follow(motion, stride, state)
    if obstacles.loose:
        obstacles.follow_loose(world, state)
    if hits:
        _emit_merged(world, hits)


def _collisions(physics: Physics, touch: Touch) -> list[Collision]:
    masses = physics.fleet.masses
    return [
        Collision(car, physics.obstacles.prop_at(at) if other is None else other, *at, speed)
        for car, other, at in ((touch.a, touch.b, touch.on_b), (touch.b, touch.a, touch.on_a))
        if car in masses and (speed := touch.impulse / masses[car]) >= SOFTEST_HIT
    ]


def _emit_merged(world: World, hits: list[Collision]) -> None:
    """One event for each car and thing, as a hit can span several wall segments or steps."""
    merged: dict[tuple[int, int | None], Collision] = {}
    # pymunk lists contacts by memory address, which would differ in a replay.
    for hit in sorted(hits, key=lambda hit: (hit.car, hit.other or 0, -hit.speed, hit.x, hit.y)):
        if hardest := merged.get((hit.car, hit.other)):
            hit = Collision(hit.car, hit.other, hardest.x, hardest.y, hardest.speed + hit.speed)
        merged[hit.car, hit.other] = hit
    for hit in merged.values():
        world.emit(hit)
