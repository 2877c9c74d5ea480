"""The countdown before a start."""

import math

from thumbdrive.components import Countdown, CountdownBeep
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_SLACK = 1e-9  # s of rounding that adding up ticks can leave


@system(Stage.RULES, owns=(Countdown,), on=(Countdown,))
def count_down(world: World) -> None:
    """Beep as each whole second begins, and remove `Countdown` at zero."""
    for entity, countdown in world.each(Countdown):
        remaining = countdown.remaining - world.dt
        if remaining <= _SLACK:
            world.remove(entity, Countdown)
            world.emit(CountdownBeep(0))
            continue
        world.set(entity, Countdown(remaining))
        world.stay_awake()
        number = math.floor(countdown.remaining + _SLACK)
        if remaining + _SLACK < number:
            world.emit(CountdownBeep(number))
