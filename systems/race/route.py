"""The line that pilots follow, and how fast it bends."""

from functools import lru_cache

import numpy as np

from thumbdrive.components import SURFACES, Prop, Track, Wall
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.race.loops import Floats, Points
from thumbdrive.systems.race.obstacles import Way, find_way, is_fixed
from thumbdrive.systems.world import World

STRIDE = 4  # nodes from one of a pilot's glances ahead to the next
_GAP_SPEED = 9.0  # m/s, with nothing to spare
_GRIP = np.array([surface.grip for surface in SURFACES])
_MARGIN = 0.8  # m that the line keeps in hand


class Route:
    """Each array has a row for each node."""

    def __init__(self, track: Track, props: tuple[Prop, ...], walls: tuple[Wall, ...]) -> None:
        course = course_of(track)
        self.way = way = find_way(track, props, walls)
        self.hindered, self.crosses = bool(way.hindered.any()), bool(track.junction.any())
        self.line = _racing_line(
            course.centre, course.tangent, *_clean_side(track, way)
        )  # m left of the centre
        bend = loops.blur(loops.curvatures(course.centre + 1j * course.tangent * self.line), 2)
        grip = _GRIP[course.surface_at(np.arange(course.count), self.line)]
        # The worst from this node to the next glance, so that nothing falls between two.
        self.radius = loops.least_nearby(1 / np.maximum(np.abs(bend), 1e-4), 0, STRIDE)
        # Pilots look ahead by their speed, and cut corners as they do: so they creep through a gap.
        gap_speed = np.where(way.hindered, _GAP_SPEED + 5 * (way.high - way.low), np.inf)
        self.limit = loops.least_nearby(gap_speed, 1, STRIDE + 3)  # m/s
        self.slip = 1 - loops.least_nearby(grip, 0, STRIDE)


class _Obstacles:
    """A world's props and walls that pilots have to go round."""

    def __init__(self) -> None:
        self.found: dict[int, Prop | Wall] = {}
        self.track: Track | None = None
        self.route: Route | None = None


def current_route(world: World, track: Track) -> Route:
    """The route past the obstacles that are there now, which a player may have built."""
    known = world.resource(_Obstacles)
    enclosing = track.walls[: len(track.walls) - len(track.fences)]
    for entity in world.changes(Prop, Wall):
        prop, wall = world.find(entity, Prop), world.find(entity, Wall)
        beside_road = wall is not None and wall in enclosing
        obstacle = prop if prop and is_fixed(prop) else None if beside_road else wall
        if obstacle != known.found.get(entity):
            known.found.pop(entity, None)
            known.found.update({entity: obstacle} if obstacle else {})
            known.route = None
    if known.route is None or known.track is not track:
        things = known.found.values()
        props = tuple(thing for thing in things if isinstance(thing, Prop))
        walls = tuple(thing for thing in things if isinstance(thing, Wall))
        known.track, known.route = track, route_of(track, props, walls)
    return known.route


@lru_cache(maxsize=2)
def route_of(track: Track, props: tuple[Prop, ...], walls: tuple[Wall, ...]) -> Route:
    return Route(track, props, walls)


def _clean_side(track: Track, way: Way) -> tuple[Floats, Floats]:
    """The way, less any sand or ice that reaches in from its edges and leaves room to pass."""
    if not track.patches:
        return way.low, way.high
    offsets = np.linspace(way.low, way.high, 16)
    surfaces = course_of(track).surface_at(np.arange(len(way.low)), offsets)
    clean = _GRIP[surfaces] >= _GRIP[track.surface] - 0.2
    clean |= np.count_nonzero(clean, axis=0) < 4
    low = np.where(clean, offsets, np.inf).min(axis=0) + ~clean[0]
    high = np.where(clean, offsets, -np.inf).max(axis=0) - ~clean[-1]
    low, high = -loops.taper(-low, 0.3), loops.taper(high, 0.3)
    return low.clip(way.low, way.high), high.clip(way.low, way.high)


def _racing_line(centre: Points, tangent: Points, low: Floats, high: Floats) -> Floats:
    """The offsets of a line that bends as little as the way allows: wide, apex, wide."""
    count, middle = len(centre), (low + high) / 2
    low, high = np.minimum(low + _MARGIN, middle), np.maximum(high - _MARGIN, middle)
    line = middle
    # Coarse to fine, since relaxing every node would take thousands of rounds to cross a corner.
    for stride in (8, 4, 2, 1):
        if count < 12 * stride:
            continue
        nodes = np.linspace(0, count, count // stride, endpoint=False)
        base, normal, least, most, offsets = (
            np.interp(nodes, np.arange(count), values, period=count)
            for values in (centre, 1j * tangent, low, high, line)
        )
        inward, previous = normal.conj(), offsets
        for _ in range(60):
            guess, previous = offsets + 0.85 * (offsets - previous), offsets
            points = base + normal * guess
            ends = np.concatenate([points[-2:], points, points[:2]])
            kink = 6 * points - 4 * (ends[1:-3] + ends[3:-1]) + ends[:-4] + ends[4:]
            offsets = np.minimum(np.maximum(guess - (kink * inward).real / 16, least), most)
        line = np.interp(np.arange(count), nodes, offsets.real, period=count)
    return line
