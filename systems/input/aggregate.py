"""Adds every source of input into the one `DriveInput` of each car."""

import numpy as np

from thumbdrive.components import DriveInput, InputSource, Lock, Nitro
from thumbdrive.systems import Stage, World, system

_LOWEST = np.array([[-1.0], [0.0], [0.0], [0.0], [0.0]])
_HIGHEST = np.array(1.0)


@system(Stage.INTENT, owns=(DriveInput,))
def aggregate_input(world: World) -> None:
    drive = world.columns(DriveInput)
    total = drive.floats
    total.fill(0.0)
    for kind in world.column_types():
        if issubclass(kind, InputSource) and (source := world.columns(kind)):
            part, rows = total[:, source.span], source.span
            part += source.floats[:, rows] * source.present[rows]
    nitro, throttle = drive.nitro, drive.throttle
    nitro *= world.columns(Nitro).present
    throttle += nitro
    # Unlike clip, these leave no NaN from a faulty source to reach the physics.
    np.fmax(total, _LOWEST, total)
    np.fmin(total, _HIGHEST, total)
    lock = world.columns(Lock)
    locked = lock.game | lock.countdown | lock.editor
    if np.count_nonzero(locked):
        total[:, locked] = 0.0
