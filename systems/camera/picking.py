"""Which car or prop is drawn at a pixel, or nearly."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from thumbdrive.components import Camera, Car, CarSpec, Motion, PointerKind, Prop, Screen
from thumbdrive.systems.camera.projection import lean, to_world
from thumbdrive.systems.camera.prop_index import PropIndex
from thumbdrive.systems.camera.subjects import camera_of
from thumbdrive.systems.camera.thresholds import gesture_rules, in_pixels
from thumbdrive.systems.world import World

_CAR_HEIGHT = 0.01  # m: a car is drawn over flat props, and under tall ones


class _Hit(NamedTuple):
    """Sorts best first: the nearest, then of direct hits the one on top, then the most central."""

    gap: float  # m from the pointer to the thing's outline; 0 inside it
    depth: float
    off_centre: float
    entity: int


def pick(
    world: World, screen: int, x: float, y: float, kind: PointerKind = "touch", *, cars: bool = True
) -> int | None:
    """The car or prop at a pixel of a screen, or else the nearest within the pointer's reach."""
    camera, size = camera_of(world, screen), world.get(screen, Screen)
    rules = gesture_rules(world, screen)
    point = complex(*to_world(camera, size, x, y))
    pixels = in_pixels(size, kind, rules.pick_reach, rules.mouse_pick_reach)
    reach = pixels * camera.distance / max(size.height, 1)
    hits = list(_prop_hits(world, camera, point, reach))
    if cars:
        hits += _car_hits(world, point, reach)
    best = min(hits, default=None)
    return best.entity if best is not None and best.gap <= reach else None


def _prop_hits(world: World, camera: Camera, point: complex, reach: float) -> Iterator[_Hit]:
    if (index := world.single(PropIndex)) is None:
        return
    eye = complex(camera.x, camera.y)
    # Whatever leans over the point stands between it and the foot of the tallest that could.
    furthest = eye + (point - eye) / (1 + lean(camera, index.tallest))
    radius = abs(point - furthest) / 2 + index.widest + reach
    for entity in index.within((point + furthest) / 2, radius):
        if (prop := world.find(entity, Prop)) is None:
            continue
        kind, foot = prop.kind, complex(prop.x, prop.y)
        half = cmath.rect(kind.length / 2, math.radians(prop.heading))
        gap = _to_segment(point, foot - half, foot + half) - kind.radius
        if kind.height:
            top = foot + (foot - eye) * lean(camera, kind.height)
            gap = min(
                gap, _to_segment(point, foot, top) - kind.radius, abs(point - top) - kind.crown
            )
        if gap <= reach:
            yield _Hit(max(gap, 0.0), -kind.height, abs(point - foot), entity)


def _car_hits(world: World, point: complex, reach: float) -> Iterator[_Hit]:
    if not (motion := world.columns(Motion)):
        return
    spec = world.columns(CarSpec)
    apart = np.hypot(motion.x - point.real, motion.y - point.imag)
    for row in np.flatnonzero(apart - spec.length - spec.width <= reach).tolist():
        entity = motion.entities.item(row)
        if not (world.has(entity, Car) and motion.present[row]):
            continue
        offset = point - complex(motion.x.item(row), motion.y.item(row))
        local = offset * cmath.rect(1, -math.radians(motion.heading.item(row)))
        # The capsule's ends are square, or a close view would miss the car's corners.
        past_end = max(abs(local.real) - spec.length.item(row) / 2, 0.0)
        past_side = max(abs(local.imag) - spec.width.item(row) / 2, 0.0)
        yield _Hit(math.hypot(past_end, past_side), -_CAR_HEIGHT, abs(offset), entity)


def _to_segment(point: complex, start: complex, end: complex) -> float:
    along = ((point - start) / (end - start)).real if end != start else 0.0
    return abs(point - start - (end - start) * min(max(along, 0.0), 1.0))
