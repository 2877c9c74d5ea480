"""Follows each car along the track."""

import numpy as np

from thumbdrive.components import CarReset, Motion, Track, TrackPosition
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.course import Course, course_of
from thumbdrive.systems.race.loops import Flags, Ints, Points
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World


@system(Stage.RULES, owns=(TrackPosition,))
def locate_cars(world: World) -> None:
    """Step each car on from its last node. Searching the whole track would mistake a crossing."""
    if (track := world.single(Track)) is None:
        return
    for car in world.changes(Motion):
        if world.has(car, Motion) and not world.has(car, TrackPosition):
            world.set(car, TrackPosition())
    if not (position := world.columns(TrackPosition)):
        return
    for reset in world.events(CarReset):
        if world.has(reset.car, TrackPosition):
            row = world.row(reset.car, TrackPosition)
            position.along[row], position.off_course[row] = reset.along, False
            position.node[row] = reset.along // track.spacing

    course, motion, nodes = course_of(track), world.columns(Motion), position.node
    spots = motion.x + 1j * motion.y
    doubtful = course.outside(spots, nodes)
    position.jumped[:] = position.off_course
    if searching := np.count_nonzero(
        np.logical_and(doubtful, position.present, out=position.off_course)
    ):
        rows = position.off_course.nonzero()[0]
        nodes[rows], lost = _search(course, spots[rows], nodes[rows])
        position.jumped[rows] |= lost
        position.off_course[rows] = course.outside(spots[rows], nodes[rows])

    along, position.offset[:] = course.measure(spots, nodes)
    # Unless a car was searched for, its node and last `along` are on one side of the line.
    np.subtract(along, position.along, out=position.moved)
    if searching:
        position.moved[:] = loops.wrap(position.moved, course.length)
    share = np.divide(along, course.length, out=along)
    share -= np.floor(share)
    np.multiply(share, course.length, out=position.along)
    nodes[:] = share * (course.count - 1e-9)  # a share can round up to 1


def _search(course: Course, spots: Points, last: Ints) -> tuple[Ints, Flags]:
    """Look near the last node, and failing that everywhere. Also says which needed the latter."""
    nodes = course.nearest_around(spots, last)
    lost = (last < 0) | course.outside(spots, nodes)
    nodes[lost] = course.nearest(spots[lost])
    return nodes, lost
