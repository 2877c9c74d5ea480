"""How a pilot follows, passes and makes room for the cars around it."""

import numpy as np

from thumbdrive.systems.race import loops
from thumbdrive.systems.race.loops import Floats
from thumbdrive.systems.race.steering import Cars
from thumbdrive.systems.table import Columns

ELBOW_ROOM = 0.9  # m between cars side by side


def cars_watched(cars: int, lap: float) -> int:
    """How many places ahead a pilot looks. In a dense pack the car in front is several on."""
    return min(3 + int(40 * cars / lap), 9)


def mind_traffic(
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
    watched = cars_watched(int(count), lap)
    places = np.arange(-(watched // 3), watched + 1)
    other = order[: max(1, count)].take(rank + places[places != 0, None], mode="wrap")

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

    # Whatever it wants, it does not move over on a car that is alongside.
    beside, to_its_left = (room < 0.5) & (other != rows), theirs > position.offset
    most = np.where(beside & to_its_left, theirs - berth, np.inf).min(axis=0)
    least = np.where(beside > to_its_left, theirs + berth, -np.inf).max(axis=0)
    held = position.offset
    wanted = np.minimum(np.maximum(wanted, np.minimum(least, held)), np.maximum(most, held))

    behind_it = in_front & (np.abs(theirs - position.offset) < berth - 0.6) & (room > -1.0)
    margin = np.sqrt(np.maximum(room - 1.0, 0.0) * spec.braking) - 1.0
    following = np.where(behind_it, their_pace + margin, np.inf).min(axis=0)
    return wanted, following
