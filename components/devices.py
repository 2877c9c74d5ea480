"""Commands for the window and its devices."""

from thumbdrive.components.commands import Command
from thumbdrive.components.events import Name

__all__ = ["SimulateDevice"]


class SimulateDevice(Command, tag="simulate_device", frozen=True):
    """Puts the game inside a drawn phone or tablet. With no window, it does nothing."""

    value: Name | None = "notch"  # a shipped device's name; None leaves the simulator
