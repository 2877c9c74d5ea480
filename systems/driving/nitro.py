"""The nitro tank."""

import numpy as np

from thumbdrive.components import DriveInput, Handling, Nitro
from thumbdrive.systems.driving.scalars import ONE, saturate
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

SLIDE_REFILL = 4.0  # a full slide adds this many times the usual refill


@system(Stage.DRIVE)
def burn_nitro(world: World) -> None:
    """Drain each tank while its button is down, and refill it while it is up."""
    if not (nitro := world.columns(Nitro)):
        return
    wanted, handling = world.columns(DriveInput).nitro, world.columns(Handling)
    flow = nitro.refill
    if np.count_nonzero(handling.slide):
        flow = flow * (SLIDE_REFILL * handling.slide * handling.skid + ONE)
    if np.count_nonzero(wanted):
        burning = np.multiply(wanted, np.sign(nitro.tank), nitro.burning)
        # No refill under a held button, or an empty tank would sputter on for ever.
        flow = flow * (ONE - np.sign(wanted)) - nitro.drain * burning
    else:
        nitro.burning.fill(0.0)
    saturate(nitro.tank + flow * world.dt, nitro.tank)
