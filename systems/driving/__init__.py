"""The car model and physics."""

from thumbdrive.systems.schedule import System

DRIVING: tuple[System, ...] = ()
