"""The way past props and walls that stand on the road."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from thumbdrive.components import Prop, Track, Wall
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.loops import Flags, Floats, Ints

CLEARANCE = 1.7  # m from a car's middle to anything that it is to miss
_EDGE = 1.2  # m from a car's middle to the road's edge
_LANE = 0.25  # m between the offsets that are tried
_SWERVE = 0.35  # m sideways from one node to the next
_SHARPEST = 5  # lanes from one node to the next, where there is no other way
_RUN_UP = 100  # nodes
_WARNING = 20  # nodes before and after an obstacle in which the way is chosen


class Way(NamedTuple):
    """At each node, the offsets to the left between which a car's middle is safe."""

    low: Floats
    high: Floats
    hindered: Flags  # something stands on the road
    blocked: Flags  # and there is no way past it


def is_fixed(prop: Prop) -> bool:
    return prop.solid and prop.kind.mass is None


def capsules(props: Iterable[Prop], walls: Iterable[Wall] = ()) -> tuple[np.ndarray, Floats]:
    """Props and pieces of wall as shapely lines, with the radius of each."""
    ends, radii = [], []
    for prop in props:
        half = max(prop.kind.length / 2, 1e-3) * np.exp(1j * np.radians(prop.heading))
        ends.append([(prop.x + end.real, prop.y + end.imag) for end in (-half, half)])
        radii.append(prop.kind.radius)
    for wall in walls:
        ends += [list(piece) for piece in zip(wall.points, wall.points[1:], strict=False)]
        radii += [wall.radius] * (len(wall.points) - 1)
    return np.asarray(shapely.linestrings(np.reshape(ends, (-1, 2, 2)))), np.array(radii)


def find_way(track: Track, props: Iterable[Prop], walls: Iterable[Wall]) -> Way:
    """The road, narrowed to one side of each obstacle. Cones are not obstacles: they give way."""
    high = np.minimum(track.left.width - _EDGE, track.left.wall - 0.5 - CLEARANCE)
    low = np.maximum(_EDGE - track.right.width, CLEARANCE + 0.5 - track.right.wall)
    blocked = np.zeros(len(low), bool)
    lanes = np.arange(-track.right.wall.max(), track.left.wall.max(), _LANE)
    taken = _taken_lanes(track, lanes, *capsules(filter(is_fixed, props), walls))
    on_road = (lanes >= low[:, None]) & (lanes <= high[:, None])
    hindered = np.asarray((taken & on_road).any(axis=1))
    if not hindered.any():
        return Way(low, high, hindered, blocked)

    free = ~taken & (lanes <= track.left.wall[:, None] - 0.5 - CLEARANCE)
    free &= lanes >= CLEARANCE + 0.5 - track.right.wall[:, None]
    path = np.full(len(low), np.nan)
    for run, spare in _runs(hindered):
        chosen = _thread(free[run], on_road[run])
        if len(chosen) < len(run):
            blocked[run[len(chosen)]] = True
            continue
        for node, lane in list(zip(run, chosen, strict=True))[spare : len(run) - spare]:
            # The free lanes around the path, and of those the ones on the road, if there are any.
            shut = np.flatnonzero(~free[node])
            least = lanes[shut[shut < lane].max(initial=-1) + 1]
            most = lanes[shut[shut > lane].min(initial=len(lanes)) - 1]
            path[node] = lanes[lane]
            low[node] = min(max(low[node], least), lanes[lane])
            high[node] = max(min(high[node], most), lanes[lane])
    high = loops.taper(loops.least_nearby(high, 1, 2), _SWERVE)
    low = -loops.taper(loops.least_nearby(-low, 1, 2), _SWERVE)
    # Where obstacles on both sides leave nothing between them, the path still gets through.
    middle = np.where(np.isnan(path) | (low < high), (low + high) / 2, path)
    return Way(np.minimum(low, middle), np.maximum(high, middle), hindered, blocked)


def _runs(hindered: Flags) -> list[tuple[Ints, int]]:
    """The stretches of nodes around obstacles, each with how many at its ends are only a run-up."""
    count = len(hindered)
    near = loops.widen(hindered, _WARNING, _WARNING)
    if near.all():
        # The two ends of the path have to meet, so it starts and ends where there is most room.
        clearest = int(loops.taper(np.where(hindered, 0.0, count), 1).argmax())
        return [((clearest + np.arange(-_RUN_UP, count + _RUN_UP)) % count, _RUN_UP)]
    order = np.roll(np.arange(count), -int(near.argmin()))
    runs = np.split(order, np.flatnonzero(np.diff(near[order])) + 1)
    return [(run, 0) for run in runs if near[run[0]]]


def _taken_lanes(track: Track, lanes: Floats, shapes: np.ndarray, radii: Floats) -> Flags:
    """(nodes, lanes): where a car's middle would be too near to one of the shapes."""
    taken = np.zeros((len(track.centre), len(lanes)), bool)
    if not len(shapes):
        return taken
    centre, normal = loops.as_points(track.centre), 1j * loops.as_points(track.tangent)
    across = shapely.linestrings(loops.as_pairs(centre[:, None] + normal[:, None] * lanes[[0, -1]]))
    pairs = shapely.STRtree(np.asarray(across)).query(shapes, "dwithin", radii + CLEARANCE)
    starts, ends = loops.as_points(shapely.get_coordinates(shapes)).reshape(-1, 2).T
    for shape, nodes in np.array_split(pairs, pairs.shape[1] // 2000 + 1, axis=1):
        spine = (ends - starts)[shape, None]
        spots = (centre[nodes] - starts[shape])[:, None] + normal[nodes, None] * lanes
        share = ((spots * spine.conj()).real / (np.abs(spine) ** 2 + 1e-12)).clip(0, 1)
        rows, hit = (np.abs(spots - share * spine) < radii[shape, None] + CLEARANCE).nonzero()
        taken[nodes[rows], hit] = True
    return taken


def _thread(free: Flags, on_road: Flags) -> list[int]:
    """A lane for each node that keeps to the road and swerves little. Short if there is no way."""
    count = free.shape[1]
    moves = np.arange(-_SHARPEST, _SHARPEST + 1)
    sources = (np.arange(count) + moves[:, None]).clip(0, count - 1)
    # Squeezing past an obstacle costs more than giving it room.
    padded = np.pad(free, ((0, 0), (4, 4)))
    room = sum(padded[:, shift : shift + count] for shift in range(9)) / 9
    tolls = np.where(free, 2 * (1 - room) + ~on_road, np.inf)
    cost, came_from = np.zeros(count), list[Ints]()
    for toll in tolls:
        options = cost[sources] + 0.1 * moves[:, None] ** 2
        cost = options.min(axis=0) + toll
        if np.isinf(cost).all():
            return [0] * len(came_from)
        came_from.append(sources[options.argmin(axis=0), sources[_SHARPEST]])
    path = [int(cost.argmin())]
    for choices in came_from[:0:-1]:
        path.append(int(choices[path[-1]]))
    return path[::-1]
