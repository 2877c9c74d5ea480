"""Gestures, picking, building and the camera."""

from thumbdrive.systems.schedule import System

VIEW: tuple[System, ...] = ()
