"""From raw events to each car's DriveInput."""

from thumbdrive.systems.schedule import System

INPUT: tuple[System, ...] = ()
