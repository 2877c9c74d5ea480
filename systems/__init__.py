"""`World`, the schedule, and the runtime's systems. `pipeline` lists them in order."""

from thumbdrive.systems.schedule import OwnershipError, ScheduleError, Stage, System, system
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World

__all__ = ["Columns", "OwnershipError", "ScheduleError", "Stage", "System", "World", "system"]
