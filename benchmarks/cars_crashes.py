"""Crashes at top speed, at all angles and in pile-ups. No car may escape, stick or blow up."""

import math
import random
from collections import Counter
from collections.abc import Iterator

import numpy as np
import shapely

from benchmarks.harness import Result
from thumbdrive.components import (
    PROP_KINDS,
    CarSpec,
    Collision,
    DriveInput,
    Motion,
    Prop,
    Wall,
)
from thumbdrive.files.cars import load_car
from thumbdrive.files.reading import shipped
from thumbdrive.systems import World
from thumbdrive.systems.driving import DRIVING, spawn_car

FAULTS = ("escaped", "stuck", "not finite")
PEN_RADIUS = 20.0  # m, to the middle of a side
WALL_RADIUS = Wall(()).radius
DEEPEST = 0.15  # m into a wall or another car, once things have settled
_SPOTS = [(x * 6.5, y * 6.5) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) < 4]


def crash(cars: int, seed: int, tick_rate: int = 120) -> Counter[str]:
    """Crash at least this many cars in walled pens. Counts those that "crashed", and each fault."""
    with World(*DRIVING, tick_rate=tick_rate) as world:
        pens = np.array(_fill_pens(world, cars, random.Random(seed)))
        motion, drive = world.columns(Motion), world.columns(DriveInput)
        escaped, crashed = np.zeros(len(pens), bool), set()

        def run(seconds: float, throttle: float = 0.0, brake: float = 0.0) -> None:
            drive.floats[1:] = [[throttle], [brake], [0.0], [throttle]]
            for tick in range(round(seconds * tick_rate)):
                world.step()
                crashed.update(hit.car for hit in world.events(Collision))
                if tick % (tick_rate // 10) == 0:
                    escaped[~shapely.contains_xy(pens, motion.x, motion.y)] = True

        run(3.0, throttle=1.0)
        hit_at_speed = len(crashed)
        run(1.5)
        if not (finite := np.isfinite(motion.floats).all(axis=0)).all():
            return Counter({"not finite": int((~finite).sum())})
        stuck = _sunk(world, pens)

        # A car that is alone in its pen must be able to drive off, one way or the other. The props
        # go first, as a long car can come to rest boxed in between a post and the wall.
        for entity, _ in world.each(Prop):
            world.despawn(entity)
        start, moved = motion.floats[:2].copy(), np.zeros(len(pens), bool)
        drive.floats[0] = 0.0
        for throttle, brake in ((0.0, 1.0), (1.0, 0.0)):
            run(1.5, throttle, brake)
            moved |= np.hypot(*(motion.floats[:2] - start)) > 1.0
        crowds = Counter(map(id, pens))
        stuck |= ~moved & [crowds[id(pen)] == 1 for pen in pens]
        return Counter(crashed=hit_at_speed, escaped=int(escaped.sum()), stuck=int(stuck.sum()))


def _fill_pens(world: World, cars: int, chance: random.Random) -> list[shapely.Polygon]:
    """Each car's pen, by row. Its sides may meet at a sharp corner or in a long curve."""
    models = [load_car(name) for name in shipped("cars")]
    pens: list[shapely.Polygon] = []
    for number in range(cars):
        if len(pens) >= cars:
            break
        x, y = number % 30 * 100.0, number // 30 * 100.0
        sides, turned = chance.choice((3, 4, 7, 60)), chance.uniform(0, math.tau)
        reach = PEN_RADIUS / math.cos(math.pi / sides)
        angles = [turned + math.tau * side / sides for side in range(sides)]
        corners = [(x + reach * math.cos(a), y + reach * math.sin(a)) for a in angles]
        world.spawn(Wall((*corners, corners[0])))
        pen = shapely.Polygon(corners)
        shapely.prepare(pen)
        *spots, (prop_x, prop_y) = chance.sample(_SPOTS, 1 + chance.choice((1,) * 9 + (2, 5, 20)))
        kind = PROP_KINDS[chance.choice(("cone", "lamp", "barrier", "tyres", "hay"))]
        world.spawn(Prop(f"prop-{number}", kind, x + prop_x, y + prop_y, chance.uniform(0, 180)))
        aim = chance.choice(((x, y), corners[0]))  # a pile-up is in the middle or in a corner
        for dx, dy in spots:
            model = chance.choice(models)
            speed = model.max_speed + (model.nitro.extra_speed if model.nitro else 0)
            course = chance.uniform(0, math.tau)
            if len(spots) > 1:
                course = math.atan2(aim[1] - y - dy, aim[0] - x - dx)
            pose = x + dx, y + dy, math.degrees(course) + chance.choice((0, chance.uniform(0, 360)))
            moving = Motion(*pose, speed * math.cos(course), speed * math.sin(course))
            steering = DriveInput(steer=chance.choice((0, chance.uniform(-1, 1))))
            spawn_car(world, model, f"car-{len(pens)}", *pose, moving, steering)
            pens.append(pen)
    return pens


def _sunk(world: World, pens: np.ndarray) -> np.ndarray:
    """Which cars are in a wall, a fixed prop or each other, judged by shapely and not by pymunk."""
    motion, spec = world.columns(Motion), world.columns(CarSpec)
    inset = 0.3  # m; a rounded box is a smaller box and all that is within its corners' radius
    corners = np.array([[1, 1, -1, -1], [1, -1, -1, 1]])
    local = np.outer(spec.length / 2 - inset, corners[0]) + 1j * np.outer(
        spec.width / 2 - inset, corners[1]
    )
    points = local * np.exp(1j * np.radians(motion.heading))[:, None]
    points += (motion.x + 1j * motion.y)[:, None]
    boxes = shapely.polygons(np.dstack((points.real, points.imag)))
    sunk = shapely.distance(boxes, shapely.boundary(pens)) < inset + WALL_RADIUS - DEEPEST
    one, other = shapely.STRtree(boxes).query(boxes, "dwithin", 2 * inset - DEEPEST)
    sunk[one[one != other]] = True
    fixed = [prop for _, prop in world.each(Prop) if prop.kind.mass is None]
    middles = shapely.points([(prop.x, prop.y) for prop in fixed])
    reaches = [inset + prop.kind.radius - DEEPEST for prop in fixed]
    sunk[shapely.STRtree(boxes).query(middles, "dwithin", reaches)[1]] = True
    return sunk


def run() -> Iterator[Result]:
    counts: Counter[str] = Counter()
    for seed in range(100):
        counts.update(crash(500, seed, tick_rate=(120, 120, 120, 20, 60)[seed % 5]))
        if counts["crashed"] >= 10_000 or counts["not finite"]:
            break
    yield Result("Cars crashed at top speed", counts["crashed"], at_least=10_000)
    for fault in FAULTS:
        yield Result(f"Of those, {fault}", counts[fault], at_most=0)
