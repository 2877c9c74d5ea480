"""Widgets."""

from thumbdrive.systems.schedule import System

UI: tuple[System, ...] = ()
