"""Walls and props in the pymunk space. All are static, except a prop that has just been hit."""

import math
import random
from dataclasses import dataclass, replace
from typing import Any

import pymunk

from thumbdrive.components import Collision, Prop, Wall
from thumbdrive.systems.driving.batch import Bodies
from thumbdrive.systems.driving.scalars import Floats
from thumbdrive.systems.driving.shapes import Role, loose_body, standing_shape, wall_shapes
from thumbdrive.systems.world import World

PROP_DRAG = 2.5  # /s
REST_SPEED = 0.15  # m/s, and rad/s
TOPPLE_SPEED = 1.0  # m/s at which one prop knocks another loose
BOUNCE = 0.25
_EVERYTHING = pymunk.ShapeFilter()


@dataclass(frozen=True, slots=True)
class _Knock:
    prop: int
    by: pymunk.Body
    is_car: bool
    point: pymunk.Vec2d
    normal: pymunk.Vec2d  # toward the prop


class Obstacles:
    def __init__(self, bodies: Bodies) -> None:
        self.bodies, self.space = bodies, bodies.space
        self.loose: dict[int, tuple[float, float, float]] = {}  # each one's rates for the next tick
        self.knocks: list[_Knock] = []
        self._props: dict[int, Prop] = {}
        self._standing: dict[int, pymunk.Shape] = {}
        self._prop_of: dict[pymunk.Shape, int] = {}
        self._walls: dict[int, list[pymunk.Shape]] = {}
        for role in (Role.CAR, Role.LOOSE):
            self.space.add_collision_handler(role, Role.RESTING).begin = self._note_knock

    def sync(self, world: World) -> None:
        """Follow the `Wall` and `Prop` components that have come, gone or been replaced."""
        added: list[pymunk.Shape] = []
        for entity in world.changes(Wall):
            self.space.remove(*self._walls.pop(entity, ()))
            if wall := world.find(entity, Wall):
                _check(f"Wall {entity}", wall.radius, *(v for point in wall.points for v in point))
                self._walls[entity] = list(wall_shapes(self.bodies.static, wall))
                added += self._walls[entity]
        for entity in world.changes(Prop):
            if (prop := world.find(entity, Prop)) is not self._props.get(entity):
                self._remove_prop(entity)
                if prop and prop.solid:
                    _check(f"Prop {prop.name!r}", prop.kind.radius, prop.x, prop.y, prop.heading)
                    added.append(self._stand(entity, prop))
        if added:
            # Added in order along a track, they would make pymunk's tree as deep as a list.
            random.Random(0).shuffle(added)
            self.space.add(*added)

    def prop_at(self, point: tuple[float, float]) -> int | None:
        """The standing prop with this point on its edge."""
        near = self.space.point_query(point, 0.001, _EVERYTHING) if self._prop_of else ()
        props = (self._prop_of.get(hit.shape) for hit in near if hit.shape is not None)
        return min((prop for prop in props if prop is not None), default=None)

    def knock_loose(self) -> list[Collision]:
        """Give a body to each resting prop that the last step ran into, and send it flying."""
        collisions = []
        for knock in self.knocks:
            if knock.prop in self.loose:
                continue
            prop, by = self._props[knock.prop], knock.by
            self._remove_prop(knock.prop)
            body, shape = loose_body(prop, prop.kind.mass or 1.0)
            body.position, body.angle = (prop.x, prop.y), math.radians(prop.heading)
            self.bodies.add(knock.prop, body, shape)
            self._props[knock.prop], self.loose[knock.prop] = prop, (0.0, 0.0, 0.0)
            closing = max(by.velocity_at_world_point(knock.point).dot(knock.normal), 0.0)
            impulse = (1 + BOUNCE) * closing / (1 / body.mass + 1 / by.mass)
            body.apply_impulse_at_world_point(knock.normal * impulse, knock.point)
            by.apply_impulse_at_world_point(knock.normal * -impulse, knock.point)
            if knock.is_car:
                car = self.bodies.entity_of(by)
                collisions.append(Collision(car, knock.prop, *knock.point, impulse / by.mass))
        self.knocks.clear()
        return collisions

    def follow_loose(self, world: World, state: Floats) -> None:
        """Move the loose props' components after their bodies, slow them, and let them rest."""
        kept = math.exp(-PROP_DRAG * world.dt)
        rows = state[[self.bodies.slots[entity] for entity in self.loose]].tolist()
        for entity, (x, y, angle, vx, vy, spin) in zip(list(self.loose), rows, strict=True):
            prop = self._props[entity]
            if abs(x - prop.x) + abs(y - prop.y) + abs(angle - math.radians(prop.heading)) > 1e-4:
                prop = self._props[entity] = replace(prop, x=x, y=y, heading=math.degrees(angle))
                world.set(entity, prop)
            self.loose[entity] = vx * kept, vy * kept, spin * kept
            if math.hypot(vx, vy, spin) < REST_SPEED and not self._touches_car(entity):
                self._remove_prop(entity)
                self.space.add(self._stand(entity, prop))

    def _note_knock(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: Any) -> bool:
        """Let a car into a resting prop, which `knock_loose` frees before the next step."""
        by, resting = arbiter.shapes
        is_car = by.collision_type == Role.CAR
        if not is_car and by.body.velocity.length < TOPPLE_SPEED:
            return True
        contact = arbiter.contact_point_set
        point = contact.points[0].point_b
        self.knocks.append(_Knock(self._prop_of[resting], by.body, is_car, point, contact.normal))
        return False

    def _touches_car(self, entity: int) -> bool:
        roles: list[int] = []
        self.bodies[entity].each_arbiter(lambda touch: roles.append(touch.shapes[1].collision_type))
        return Role.CAR in roles

    def _stand(self, entity: int, prop: Prop) -> pymunk.Shape:
        shape = self._standing[entity] = standing_shape(self.bodies.static, prop)
        self._props[entity], self._prop_of[shape] = prop, entity
        return shape

    def _remove_prop(self, entity: int) -> None:
        self._props.pop(entity, None)
        if shape := self._standing.pop(entity, None):
            del self._prop_of[shape]
            self.space.remove(shape)
        elif self.loose.pop(entity, None):
            self.bodies.remove(entity)


def _check(what: str, radius: float, *coordinates: float) -> None:
    # pymunk would end the process.
    if not (radius > 0 and math.isfinite(sum(coordinates, radius))):
        raise ValueError(f"{what} needs a finite position and a radius above 0")
