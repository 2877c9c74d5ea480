"""What a pilot wants on a track: the racing line, a speed for what lies ahead, and a way past."""

import numpy as np

from thumbdrive.components import Nitro, Pilot, Track, TrackPosition
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.race.loops import Floats, Ints
from thumbdrive.systems.race.route import STRIDE, Route, current_route
from thumbdrive.systems.race.steering import SLIP, Cars, Wishes
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World

LOOK_AHEAD, LOOK_SECONDS = 5.0, 0.33  # m, and s of travel on top
MAX_GLANCES = 60
NEIGHBOURS = np.array([-1, 1, 2, 3, 4])[:, None]  # in order along the track
ELBOW_ROOM = 0.9  # m between cars side by side
CRAWL = 2.5  # m/s: enough to steer round a car that has stopped
NITRO_SKILL = 0.4  # below this a pilot leaves it alone


def plan_laps(world: World, track: Track, cars: Cars, seconds: float) -> Wishes:
    """`seconds` is the time until the next plan."""
    course, route = course_of(track), current_route(world, track)
    pilot, position, nitro = (
        world.columns(Pilot),
        world.columns(TrackPosition),
        world.columns(Nitro),
    )
    look = ((LOOK_AHEAD + LOOK_SECONDS * cars.speed) / course.spacing + 0.5).astype(np.intp)
    ahead = (position.node + look) % course.count
    line, low, high = route.line[ahead], route.way.low[ahead], route.way.high[ahead]
    if route.hindered:
        # The straight line to the aim has to miss what stands halfway there.
        halfway = (position.node + (look + 1) // 2) % course.count
        least, most = (2 * side[halfway] - position.offset for side in route.way[:2])
        low, high = low.clip(least, most), high.clip(least, most)

    wanted = np.minimum(np.maximum(line + pilot.lane * (1 - 0.7 * seconds), low), high)
    tangent = course.tangent[position.node]
    pace = (cars.velocity * (tangent * cars.unturn).conj()).real
    wanted, following = _mind_traffic(cars, position, pace, wanted, low, high, course.length)
    pilot.lane[:] = wanted - line

    # Each pilot has good and bad spells, or equal cars would run in procession.
    form = 0.985 + 0.015 * np.sin(world.play_time * 0.3 + np.arange(len(line)) * 2.4)
    limit = np.minimum(
        _corner_speed(cars, route, position.node, pilot.skill, course.spacing), following
    )
    top = cars.spec.max_speed * (0.76 + 0.25 * pilot.skill) * form
    ready = nitro.tank > np.where(nitro.burning > 0, 0.02, 1.3 - pilot.skill * 0.8)
    boost = ready & (pilot.skill >= NITRO_SKILL) & (limit > cars.speed + 9) & (cars.speed > 12)
    aim = course.centre[ahead] + 1j * course.tangent[ahead] * wanted
    return Wishes(aim, np.minimum(limit, top + boost * nitro.extra_speed), boost)


def _corner_speed(cars: Cars, route: Route, nodes: Ints, skill: Floats, spacing: float) -> Floats:
    """The highest speed from which a car can still brake for every bend that it can see."""
    braking = cars.spec.braking * (0.55 + 0.3 * skill) + 0.1
    stopping = ((cars.speed + 10) ** 2 / (2 * braking)).max()
    steps = np.arange(min(int(stopping / (STRIDE * spacing)) + 2, MAX_GLANCES))[:, None] * STRIDE
    glances = nodes + steps
    grip = 1 - route.slip.take(glances, mode="wrap") * cars.spec.surface_effect
    turn = np.minimum(grip * (SLIP * cars.bite), 0.9 * cars.yaw) * (0.68 + 0.32 * skill)
    corner = route.radius.take(glances, mode="wrap") * turn
    if route.hindered:
        corner = np.minimum(corner, route.limit.take(glances, mode="wrap"))
    return np.asarray(np.sqrt((corner * corner + (2 * spacing * steps) * braking).min(axis=0)))


def _mind_traffic(
    cars: Cars,
    position: Columns,
    pace: Floats,
    wanted: Floats,
    low: Floats,
    high: Floats,
    lap: float,
) -> tuple[Floats, Floats]:
    """The offset that misses the nearest car in the way, and the speed that does not hit one."""
    order = position.along.argsort(kind="stable")
    if (count := np.count_nonzero(position.present)) < len(order):
        order = np.concatenate([order[position.present[order]], order[~position.present[order]]])
    rank = np.empty_like(order)
    rank[order] = rows = np.arange(len(order))
    other = order[: max(1, count)].take(rank + NEIGHBOURS, mode="wrap")

    spec, theirs = cars.spec, position.offset[other]
    gap = loops.wrap(position.along[other] - position.along, lap)
    room = np.abs(gap) - (spec.length + spec.length[other]) / 2
    berth = (spec.width + spec.width[other]) / 2 + ELBOW_ROOM
    their_pace, in_front = np.maximum(pace[other], 0.0), gap > 0
    catching = np.maximum(pace - their_pace + 3, 0.0) * 1.5 * in_front
    # In the way of the lane that it wants, or between it and that lane.
    across = np.abs(theirs - (wanted + position.offset) / 2) - np.abs(wanted - position.offset) / 2
    in_way = (room < catching + 0.5) & (across < berth) & (other != rows)
    nearest = np.where(in_way, room, np.inf).argmin(axis=0), rows

    to_left, to_right = theirs[nearest] + berth[nearest], theirs[nearest] - berth[nearest]
    on_left, can_cross = position.offset > theirs[nearest], room[nearest] > 1.0
    go_left = np.where(on_left, ~(can_cross & (to_left > high)), can_cross & (to_right < low))
    passing = np.where(go_left, np.maximum(wanted, to_left), np.minimum(wanted, to_right))
    wanted = np.where(in_way[nearest], np.minimum(np.maximum(passing, low), high), wanted)

    behind_it = in_front & (np.abs(theirs - position.offset) < berth - 0.6) & (room > -1.0)
    margin = np.sqrt(np.maximum(room - 1.0, 0.0) * spec.braking) - 1.0
    following = np.where(behind_it, their_pace + margin, np.inf).min(axis=0)
    return wanted, np.maximum(following, CRAWL)
