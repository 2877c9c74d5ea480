"""Counts laps and times them."""

import numpy as np

from thumbdrive.components import (
    CarFinished,
    CarReset,
    Countdown,
    LapDone,
    Progress,
    Race,
    Track,
    TrackPosition,
)
from thumbdrive.systems.race.course import Course, course_of
from thumbdrive.systems.race.loops import Floats, Ints
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World


@system(Stage.RULES, owns=(Progress, Race))
def count_laps(world: World) -> None:
    """A car's distance grows only as it drives along the track, so no short cut adds to it."""
    if not (races := world.each(Race)) or (track := world.single(Track)) is None:
        return
    (entity, race), progress = races[0], world.columns(Progress)
    position = world.columns(TrackPosition)
    if race.start is None and not world.each(Countdown):
        race = world.update(entity, Race, start=world.play_time)
        progress.lap_start[progress.present] = world.play_time

    moved = position.moved * progress.present
    if np.count_nonzero(position.jumped):
        rows = np.flatnonzero(position.jumped & progress.present)
        moved[rows] = _judge_jumps(course_of(track), progress, position, rows)
    for reset in world.events(CarReset):
        if world.has(reset.car, Progress):
            row = world.row(reset.car, Progress)
            moved[row] = reset.moved + position.moved[row]
            progress.astray[row] = False
            progress.timed[row] &= not reset.carried
    distance = np.add(progress.distance, moved, out=progress.distance)
    if np.count_nonzero(progress.astray):
        progress.astray &= (distance < progress.furthest) | position.off_course
    np.maximum(progress.furthest, distance, out=progress.furthest)

    crossed = (distance / track.length - progress.laps >= 1) > progress.finished
    if race.start is not None and np.count_nonzero(crossed):
        rows = crossed.nonzero()[0]
        over = distance[rows] - (progress.laps[rows] + 1) * track.length
        _cross_line(world, race, progress, rows, over / np.maximum(moved[rows], 1e-9))
        _tally(world, entity, progress)
    elif world.changes(Progress):
        _tally(world, entity, progress)


def _judge_jumps(course: Course, progress: Columns, position: Columns, rows: Ints) -> Floats:
    """How far each car that did not drive here has moved: never past the furthest it has earned."""
    new = np.isinf(progress.furthest[rows])
    furthest = np.where(new, 0.0, progress.furthest[rows])
    ahead = (position.along[rows] - furthest) % course.length
    forgiven = np.where(position.off_course[rows], 0.0, ahead)
    distance = furthest + np.where(ahead < course.leeway, forgiven, ahead - course.length)
    moved: Floats = distance - progress.distance[rows]
    progress.astray[rows] |= (moved < -course.leeway) & ~new
    return moved


def _cross_line(world: World, race: Race, progress: Columns, rows: Ints, late: Floats) -> None:
    """`late` is the share of this tick that each car spent beyond the line."""
    times = world.play_time - np.minimum(late, 1.0) * world.dt
    place = int(np.count_nonzero(progress.finished))
    carried = {reset.car for reset in world.events(CarReset) if reset.carried}
    for now, row in sorted(zip(times.tolist(), rows.tolist(), strict=True)):
        car, timed = progress.entities.item(row), progress.timed.item(row)
        lap, seconds = progress.laps.item(row) + 1, now - progress.lap_start.item(row)
        best = timed and not 0 < progress.best_lap.item(row) <= seconds
        progress.laps[row], progress.last_lap[row], progress.lap_start[row] = lap, seconds, now
        progress.timed[row] = car not in carried
        if best:
            progress.best_lap[row] = seconds
        world.emit(LapDone(car, lap, seconds, best, timed))
        if lap == race.laps:
            place += 1
            progress.finished[row], progress.finish_time[row] = True, now - (race.start or 0.0)
            world.emit(CarFinished(car, place, progress.finish_time.item(row)))


def _tally(world: World, race: int, progress: Columns) -> None:
    finishers = int(np.count_nonzero(progress.finished))
    everyone = 0 < finishers == int(np.count_nonzero(progress.present))
    world.update(race, Race, finishers=finishers, finished=everyone)
