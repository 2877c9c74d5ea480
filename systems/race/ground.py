"""Tells each car what it is driving on."""

import numpy as np

from thumbdrive.components import SURFACES, Ground, Motion, Track, TrackPosition
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

SENSES_PER_SECOND = 30  # a fast car covers less than a node in that time, and the map is no finer
_EFFECTS = np.array([(surface.grip, surface.drag) for surface in SURFACES]).T.copy()


@system(Stage.RULES, owns=(Ground,))
def sense_ground(world: World) -> None:
    track = world.single(Track)
    if track is None or not (position := world.columns(TrackPosition)):
        return
    due = world.played_ticks % max(1, world.tick_rate // SENSES_PER_SECOND) == 0
    if not (world.changes(TrackPosition, Motion) or due or np.count_nonzero(position.jumped)):
        return
    ground = world.columns(Ground)
    surface = course_of(track).surface_at(position.node, position.offset)
    # A row with no Ground has to stay zeros.
    np.multiply(surface, ground.present, out=ground.surface)
    np.multiply(_EFFECTS.take(surface, axis=1), ground.present, out=ground.floats)
