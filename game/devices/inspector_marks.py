"""What the inspector draws over a screen, in that screen's pixels. `unit` is one readable dp."""

from collections.abc import Iterator
from itertools import islice

import pymunk

from thumbdrive.components import (
    ArmedMode,
    Box,
    Camera,
    Container,
    DeadZones,
    DisplayItem,
    GestureAnchor,
    Line,
    Pane,
    Placed,
    Pointers,
    Rect,
    Screen,
    Text,
    Tint,
    Wheel,
    Widget,
)
from thumbdrive.devices.shapes import ACCENT, FAINT, INK, disc, faded, frame, grown
from thumbdrive.devices.simulated_fingers import FINGER_RADIUS
from thumbdrive.systems.camera.projection import to_screen, to_world
from thumbdrive.systems.driving.physics import Physics
from thumbdrive.systems.input.stacking import stack_widgets
from thumbdrive.systems.world import World

SAFE: Tint = (90, 230, 130, 255)
HIT: Tint = (80, 200, 255, 255)
SHAPE: Tint = (255, 96, 200, 255)
GESTURE: Tint = (255, 236, 110, 255)

MAX_SHAPES = 600  # the nearest are drawn


def screen_marks(world: World, entity: int, unit: float) -> list[DisplayItem]:
    screen = world.get(entity, Screen)
    split = any(p.host == screen.name and min(p.area[2:]) > 0 for _, p in world.each(Pane))
    return [
        *(() if split else _physics_shapes(world, entity, screen, unit)),
        *_safe_area(world, entity, unit),
        *_hit_areas(world, screen, unit),
        *_gesture(world, entity, unit),
        *_pointers(world, entity, unit),
    ]


def owner_name(world: World, owner: int) -> str:
    named = world.find(owner, Widget) or world.find(owner, ArmedMode)
    return named.name if named else "world"


def _tag(text: str, x: float, y: float, unit: float, tint: Tint) -> list[DisplayItem]:
    """Text on a dark slip, from its top-left corner."""
    width, height = unit * (8 + 6 * len(text)), 15 * unit
    place = x + width / 2, y - height / 2, width, height
    return [Box(*place, (0, 0, 0, 190), 3 * unit), Text(text, *place, 11 * unit, tint)]


def _safe_area(world: World, entity: int, unit: float) -> Iterator[DisplayItem]:
    if container := world.find(entity, Container):
        for rect in dict.fromkeys((container.safe, container.rect)):
            yield frame(grown(rect, -unit), 2 * unit, SAFE if rect == container.safe else FAINT)


def _hit_areas(world: World, screen: Screen, unit: float) -> Iterator[DisplayItem]:
    stack = stack_widgets(world).get(screen.name)
    for *_, widget in reversed(stack.solid) if stack else ():
        placed = world.get(widget, Placed)
        rect, tint = placed.rect, HIT if placed.enabled else FAINT
        yield frame(rect, 1.5 * unit, tint)
        yield from _tag(owner_name(world, widget), rect.x, rect.y + rect.height, unit, tint)
        if wheel := world.find(widget, Wheel):
            yield disc(rect.centre, wheel.dead_zone * placed.scale, GESTURE, unit)


def _gesture(world: World, entity: int, unit: float) -> Iterator[DisplayItem]:
    anchor, zones = world.find(entity, GestureAnchor), world.find(entity, DeadZones)
    if anchor is None or zones is None:
        return
    origin, now = anchor.origin, anchor.now
    start, middle = (origin.centre.real, origin.centre.imag), (now.midpoint.real, now.midpoint.imag)
    yield Line((start, (now.centre.real, now.centre.imag)), unit, GESTURE)
    yield disc(start, 2.5 * unit, GESTURE)
    yield disc(start, zones.pan, faded(GESTURE, 90 if zones.panning else 255), 1.5 * unit)
    states = [_latch("pan", zones.panning)]
    if len(anchor.ids) > 1:
        # The fingers pinch once they leave the band between these two rings.
        for span in origin.span - zones.pinch, origin.span + zones.pinch:
            ring = grown(Rect(*middle, 0, 0), max(span, 0) / 2)
            yield frame(ring, unit, faded(GESTURE, 90 if zones.pinching else 255), ring.width)
        turned = f"twist {now.turned:+.0f}° of {zones.twist:g}°"
        states += [_latch("pinch", zones.pinching), "twist on" if zones.twisting else turned]
    yield from _tag(", ".join(states), start[0], start[1] - zones.pan - 4 * unit, unit, GESTURE)


def _latch(gesture: str, latched: bool) -> str:
    return f"{gesture} {'on' if latched else 'waits'}"


def _pointers(world: World, entity: int, unit: float) -> Iterator[DisplayItem]:
    reach = FINGER_RADIUS * world.get(entity, Screen).dp
    for pointer in (world.find(entity, Pointers) or Pointers()).live.values():
        yield disc((pointer.x, pointer.y), 9 * unit, ACCENT, 2 * unit)
        text = f"{pointer.id}: {owner_name(world, pointer.owner)}"
        yield from _tag(text, pointer.x - reach, pointer.y + reach + 20 * unit, unit, INK)


def _physics_shapes(
    world: World, entity: int, screen: Screen, unit: float
) -> Iterator[DisplayItem]:
    """Taken from pymunk itself, so that a collider that has strayed from its picture shows."""
    physics, camera = world.single(Physics), world.find(entity, Camera)
    if physics is None or camera is None:
        return
    corners = [
        to_world(camera, screen, x, y) for x in (0, screen.width) for y in (0, screen.height)
    ]
    xs, ys = zip(*corners, strict=True)
    shapes = physics.space.bb_query(
        pymunk.BB(min(xs), min(ys), max(xs), max(ys)), pymunk.ShapeFilter()
    )
    if len(shapes) > MAX_SHAPES:
        shapes.sort(key=lambda shape: shape.bb.center().get_dist_sqrd((camera.x, camera.y)))
    for shape in islice(shapes, MAX_SHAPES):
        if isinstance(shape, pymunk.Poly):
            local = [*shape.get_vertices(), shape.get_vertices()[0]]
        elif isinstance(shape, pymunk.Segment):
            local = [shape.a, shape.b]
        elif isinstance(shape, pymunk.Circle):
            local = [shape.offset]
        else:
            continue
        points = tuple(to_screen(camera, screen, *shape.body.local_to_world(p)) for p in local)
        radius = shape.radius * screen.height / camera.distance
        if len(points) == 1:
            yield disc(points[0], radius, faded(SHAPE, 150))
        else:
            yield Line(points, max(2 * radius, unit), faded(SHAPE, 150))
