"""The pymunk shapes of cars, walls and props, and what they are made of."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby

import pymunk

from thumbdrive.components import Prop, Wall

CORNER_RADIUS = 0.3  # m; a square corner digs into a wall where a round one slides
STEADINESS = 1.6  # times a plain box's moment, so that a knock does not spin a car like a top


class Role(IntEnum):
    """A shape's collision type."""

    FIXED = 0
    CAR = 1
    RESTING = 2  # a prop that can be knocked away
    LOOSE = 3


def car_body(length: float, width: float, mass: float) -> tuple[pymunk.Body, pymunk.Shape]:
    body = pymunk.Body(mass, STEADINESS * pymunk.moment_for_box(mass, (length, width)))
    radius = min(CORNER_RADIUS, width / 4, length / 4)
    shape = pymunk.Poly.create_box(body, (length - 2 * radius, width - 2 * radius), radius)
    return body, _finish(shape, Role.CAR)


def wall_shapes(static: pymunk.Body, wall: Wall) -> Iterator[pymunk.Shape]:
    points = [point for point, _ in groupby(wall.points)]
    if len(points) == 1:
        yield _finish(pymunk.Circle(static, wall.radius, points[0]), Role.FIXED)
    elif points:
        closed = points[0] == points[-1] and len(points) > 3
        before, after = (points[-2], points[1]) if closed else (points[0], points[-1])
        chain = [before, *points, after]
        for index in range(len(points) - 1):
            previous, start, end, following = chain[index : index + 4]
            segment = pymunk.Segment(static, start, end, wall.radius)
            segment.set_neighbors(previous, following)
            yield _finish(segment, Role.FIXED)


def standing_shape(static: pymunk.Body, prop: Prop) -> pymunk.Shape:
    role = Role.FIXED if prop.kind.mass is None else Role.RESTING
    return _finish(_capsule(static, prop, pymunk.Vec2d(prop.x, prop.y), prop.heading), role)


def loose_body(prop: Prop, mass: float) -> tuple[pymunk.Body, pymunk.Shape]:
    half, radius = prop.kind.length / 2, prop.kind.radius
    body = pymunk.Body(mass, mass * (half**2 / 3 + radius**2 / 2))
    return body, _finish(_capsule(body, prop, pymunk.Vec2d.zero(), 0.0), Role.LOOSE)


def _capsule(body: pymunk.Body, prop: Prop, centre: pymunk.Vec2d, heading: float) -> pymunk.Shape:
    if not prop.kind.length:
        return pymunk.Circle(body, prop.kind.radius, centre)
    half = pymunk.Vec2d(prop.kind.length / 2, 0).rotated_degrees(heading)
    return pymunk.Segment(body, centre - half, centre + half, prop.kind.radius)


def _finish(shape: pymunk.Shape, role: Role) -> pymunk.Shape:
    # pymunk multiplies the two shapes' values: a contact has friction 0.09 and bounce 0.25.
    shape.friction, shape.elasticity = 0.3, 0.5
    if role:
        shape.collision_type = role
    return shape
