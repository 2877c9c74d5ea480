"""Places, and the warning for going the wrong way."""

import numpy as np

from thumbdrive.components import (
    CarFinished,
    CarReset,
    Motion,
    Progress,
    Standing,
    Track,
    TrackPosition,
)
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World

RANKS_PER_SECOND = 10
WRONG_WAY_AFTER = 0.8  # s
_REVERSING_SHARE = 0.3  # backing out of trouble takes longer to count
_CRAWL = 1.0  # m/s


@system(Stage.RULES, owns=(Standing,))
def rank_cars(world: World) -> None:
    """Finishers come first, by time, and then the rest by distance."""
    if not (standing := world.columns(Standing)):
        return
    period = max(1, world.tick_rate // RANKS_PER_SECOND)
    due, events = world.played_ticks % period == 0, world.events(CarFinished, CarReset)
    if not (world.changes(Progress) or due or events):
        return
    progress = world.columns(Progress)
    rows = standing.present.nonzero()[0]
    score = np.where(progress.finished, progress.finish_time, -progress.distance)[rows]
    standing.place[rows[np.lexsort((score, ~progress.finished[rows]))]] = np.arange(len(rows)) + 1

    if due and (track := world.single(Track)):
        _watch_direction(world, track, standing, period * world.dt)
    for event in events:
        if isinstance(event, CarReset) and world.has(event.car, Standing):
            standing.backwards_for[world.row(event.car, Standing)] = 0.0
    standing.wrong_way[:] = (standing.backwards_for >= WRONG_WAY_AFTER) | progress.astray


def _watch_direction(world: World, track: Track, standing: Columns, seconds: float) -> None:
    motion = world.columns(Motion)
    tangent = course_of(track).tangent[world.columns(TrackPosition).node]
    onward = motion.vx * tangent.real + motion.vy * tangent.imag
    facing_on = np.cos(np.radians(motion.heading) - np.angle(tangent)) > 0
    standing.backwards_for += (
        (onward < -_CRAWL) * np.where(facing_on, _REVERSING_SHARE, 1) * seconds
    )
    standing.backwards_for *= (onward < _CRAWL) & standing.present
