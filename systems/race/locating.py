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
            position.node[world.row(reset.car, TrackPosition)] = reset.node

    course, motion, nodes = course_of(track), world.columns(Motion), position.node
    spots = motion.x + 1j * motion.y
    past, offset = course.measure(spots, nodes)
    doubtful = (np.abs(past) > 2 * course.spacing) | course.outside(nodes, offset) | (nodes < 0)
    doubtful &= position.present
    position.jumped[:] = position.off_course
    position.off_course[:] = doubtful
    if np.count_nonzero(doubtful):
        nodes[doubtful], lost = _search(course, spots[doubtful], nodes[doubtful])
        past, offset = course.measure(spots, nodes)
        position.jumped[doubtful] |= lost
        position.off_course &= course.outside(nodes, offset)

    along = nodes * course.spacing + past
    position.moved[:] = loops.wrap(along - position.along, course.length)
    position.along[:], position.offset[:] = along % course.length, offset
    nodes[:] = np.rint(along / course.spacing) % course.count


def _search(course: Course, spots: Points, last: Ints) -> tuple[Ints, Flags]:
    """Look near the last node, and failing that everywhere. Also says which needed the latter."""
    nodes = course.nearest_around(spots, last)
    past, offset = course.measure(spots, nodes)
    lost = (last < 0) | (np.abs(past) > course.spacing) | course.outside(nodes, offset)
    nodes[lost] = course.nearest(spots[lost])
    return nodes, lost
