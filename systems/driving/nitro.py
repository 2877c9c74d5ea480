"""The nitro tank."""

import numpy as np

from thumbdrive.components import DriveInput, Handling, Nitro
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

SLIDE_REFILL = 4.0  # a full slide adds this many times the usual refill


@system(Stage.DRIVE)
def burn_nitro(world: World) -> None:
    """Drain each tank while its button is down, and refill it while it is up."""
    if not (nitro := world.columns(Nitro)):
        return
    wanted, handling, tank = world.columns(DriveInput).nitro, world.columns(Handling), nitro.tank
    burning = np.multiply(wanted, np.sign(tank), out=nitro.burning)
    # No refill under a held button, or an empty tank would sputter on for ever.
    refill = nitro.refill * np.logical_not(wanted)
    if np.count_nonzero(handling.slide):
        refill *= 1.0 + SLIDE_REFILL * handling.slide * handling.skid
    tank += (refill - nitro.drain * burning) * world.dt
    np.minimum(np.maximum(tank, 0.0), 1.0, out=tank)
