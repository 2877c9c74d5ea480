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
_LOWEST_BRANCH = 0.4  # of a tall prop's height: its crown may be drawn from here up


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
    for entity in index.within((point + furthest) / 2, abs(point - furthest) / 2 + reach):
        if (prop := world.find(entity, Prop)) is None:
            continue
        foot = complex(prop.x, prop.y)
        gap = _to_prop(point - foot, prop, (foot - eye) * lean(camera, prop.kind.height))
        if gap <= reach:
            yield _Hit(max(gap, 0.0), -prop.kind.height, abs(point - foot), entity)


def _to_prop(offset: complex, prop: Prop, rise: complex) -> float:
    """From a point to a prop's outline. The point and the drawn top are measured from its foot."""
    kind = prop.kind
    # A top that is hardly wider than the foot is a roof, and not foliage.
    if kind.length or 0 < kind.crown < 2 * kind.radius:
        half_width = max(kind.radius, kind.crown)
        return _to_block(offset, prop.heading, kind.length / 2 + half_width, half_width, rise)
    trunk = _to_segment(offset, 0j, rise) - kind.radius
    return min(trunk, _to_segment(offset, _LOWEST_BRANCH * rise, rise) - kind.crown)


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
        length, width = spec.length.item(row), spec.width.item(row)
        gap = _to_block(offset, motion.heading.item(row), length / 2, width / 2)
        yield _Hit(gap, -_CAR_HEIGHT, abs(offset), entity)


def _to_block(
    offset: complex, heading: float, half_length: float, half_width: float, rise: complex = 0j
) -> float:
    """To a capsule with square ends, swept along `rise`. Round ends would miss its corners."""
    unturn = cmath.rect(1, -math.radians(heading))
    point, half_rise = (offset - rise / 2) * unturn, rise / 2 * unturn
    past_end = max(abs(point.real) - half_length - abs(half_rise.real), 0.0)
    past_side = max(abs(point.imag) - half_width - abs(half_rise.imag), 0.0)
    gap = math.hypot(past_end, past_side)
    if not rise:
        return gap
    along = half_rise / abs(half_rise)
    girth = half_length * abs(along.imag) + half_width * abs(along.real)
    return max(gap, abs((point / along).imag) - girth)


def _to_segment(point: complex, start: complex, end: complex) -> float:
    along = ((point - start) / (end - start)).real if end != start else 0.0
    return abs(point - start - (end - start) * min(max(along, 0.0), 1.0))
