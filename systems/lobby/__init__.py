"""The join screen, the lobby and a phone's dashboard."""

from thumbdrive.systems.schedule import System

LOBBY: tuple[System, ...] = ()
