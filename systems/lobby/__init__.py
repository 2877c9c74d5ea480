"""The join screen, the lobby and a phone's dashboard."""

from thumbdrive.systems.lobby.dashboard import furnish_phones
from thumbdrive.systems.lobby.dashboard_display import show_dashboards
from thumbdrive.systems.lobby.join_display import show_join_screen
from thumbdrive.systems.lobby.join_screen import run_join_screen
from thumbdrive.systems.schedule import System

LOBBY: tuple[System, ...] = (run_join_screen, furnish_phones, show_join_screen, show_dashboards)
