"""Track geometry, laps and rivals."""

from thumbdrive.systems.schedule import System

RACE: tuple[System, ...] = ()
