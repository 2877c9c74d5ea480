"""The whole schedule. Order is stage, then position here; `thumbdrive systems` prints it."""

from thumbdrive.systems.camera import VIEW
from thumbdrive.systems.driving import DRIVING
from thumbdrive.systems.input import INPUT, INTENT
from thumbdrive.systems.lobby import LOBBY
from thumbdrive.systems.race import RACE
from thumbdrive.systems.schedule import System
from thumbdrive.systems.ui import LAYOUT, UI


def pipeline(*own: System) -> tuple[System, ...]:
    """Every built-in system, with a game's own after them in each stage.

    Only adding up the input and laying out and presenting widgets come later still, so that a
    game's input sources and widgets take effect in the same tick.
    """
    return (*DRIVING, *INPUT, *UI, *VIEW, *RACE, *LOBBY, *own, *INTENT, *LAYOUT)
