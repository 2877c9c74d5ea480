"""Adds every source of input into the one `DriveInput` of each car."""

import numpy as np

from thumbdrive.components import DriveInput, InputSource, Lock, Nitro
from thumbdrive.systems import Stage, World, system

# Arrays, as NumPy would convert a Python float on every call.
_LOWEST, _HIGHEST = np.array([[-1.0], [0.0], [0.0], [0.0], [0.0]]), np.array(1.0)


@system(Stage.INTENT, owns=(DriveInput,))
def aggregate_input(world: World) -> None:
    drive = world.columns(DriveInput).floats
    total = np.zeros(drive.shape)
    for kind in world.column_types(InputSource):
        source = world.columns(kind)
        if (rows := source.span).stop:
            part = total[:, rows]
            np.add(part, source.floats[:, rows], part, where=source.in_span)
    if np.count_nonzero(nitro := total[4]):
        nitro *= world.columns(Nitro).present
        total[1] += nitro
    # Unlike clip, these leave no NaN from a faulty source to reach the physics.
    np.fmax(total, _LOWEST, total)
    np.fmin(total, _HIGHEST, drive)
    lock = world.columns(Lock)
    locked = lock.game | lock.countdown | lock.editor
    if np.count_nonzero(locked):
        drive[:, locked] = 0.0
