"""In a big field, pilots take turns at a crossing. Two unbroken streams would lock it solid."""

from functools import lru_cache

import numpy as np

from thumbdrive.components import Track
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.junctions import Junctions
from thumbdrive.systems.race.loops import Floats, Ints

BIG_FIELD = 50  # cars
_TURN, _CLEARING = 14.0, 4.0  # s; both roads wait at the end of each turn
_SET_BACK = 4  # nodes from a junction to where cars wait


def distance_to_stop(track: Track, nodes: Ints, time: float) -> Floats:
    """Metres to the next crossing if it is the other road's turn there, and otherwise infinity."""
    turn, elapsed = divmod(time, _TURN)
    to_go, road = _approaches(track)
    waits = (road[nodes] == turn % 2) | (elapsed > _TURN - _CLEARING)
    return np.where(waits, to_go[nodes], np.inf)


@lru_cache(maxsize=2)
def _approaches(track: Track) -> tuple[Floats, Ints]:
    """For each node: metres to the next place to wait, and which of the two roads that is on."""
    count, nodes = len(track.centre), np.arange(len(track.centre))
    inside = loops.widen(track.junction, _SET_BACK, 0)
    to_go, road = np.full(count, np.inf), np.zeros(count, np.intp)
    for crossing in Junctions(loops.as_points(track.centre), 0).crossings:
        for which, middle in enumerate(crossing[:2]):
            line = int(middle) - int(inside[(int(middle) - nodes) % count].argmin())
            metres = (line - nodes) % count * track.spacing
            road[metres < to_go] = which
            to_go = np.minimum(to_go, metres)
    return np.where(inside, np.inf, to_go), road
