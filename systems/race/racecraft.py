"""What a pilot wants on a track: the racing line, a speed for what lies ahead, and a way past."""

import numpy as np

from thumbdrive.components import Nitro, Pilot, Track, TrackPosition
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.race.loops import Floats, Ints
from thumbdrive.systems.race.route import STRIDE, Route, current_route
from thumbdrive.systems.race.signals import BIG_FIELD, distance_to_stop
from thumbdrive.systems.race.steering import SLIP, Cars, Wishes
from thumbdrive.systems.race.traffic import mind_traffic
from thumbdrive.systems.world import World

LOOK_AHEAD, LOOK_SECONDS = 5.0, 0.33  # m, and s of travel on top
MAX_GLANCES = 60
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
    wanted, following = mind_traffic(cars, position, pace, wanted, low, high, course.length)
    if route.hindered:
        wanted = wanted.clip(low, high)  # better to rub a car than to hit a rock
    pilot.lane[:] = wanted - line

    slowest = np.full(len(line), CRAWL)
    if len(line) > BIG_FIELD and route.crosses:
        to_stop = distance_to_stop(track, position.node, world.play_time)
        stopping = np.sqrt(np.maximum(to_stop - 4.0, 0.0) * (cars.spec.braking + 0.1))
        # A car that is too near to stop goes on.
        following = np.minimum(following, np.where(pace < 1.4 * stopping + 6, stopping, np.inf))
        slowest[to_stop < np.inf] = 0.0
    following = np.maximum(following, slowest)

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
