"""The public names that `thumbdrive` hands on. Components and events are in `components`."""

from importlib import import_module
from typing import TYPE_CHECKING

from thumbdrive.cli import run
from thumbdrive.definitions import Game, Plugin, Scene, scene
from thumbdrive.errors import BadInput
from thumbdrive.files.cars import load_car
from thumbdrive.files.devices import load_device
from thumbdrive.files.reading import shipped
from thumbdrive.files.saved import Document, SavedData
from thumbdrive.files.track_saving import save_track
from thumbdrive.files.tracks import load_track
from thumbdrive.headless import lap_time
from thumbdrive.options import Options
from thumbdrive.phones import Phones
from thumbdrive.plugins import load_plugin
from thumbdrive.replay import Replay
from thumbdrive.scenes import fill_race, guest_entrants, race, rival_entrants, sandbox
from thumbdrive.session import InputDevice, Session
from thumbdrive.setup import Setup
from thumbdrive.systems import Columns, OwnershipError, ScheduleError, Stage, System, World, system
from thumbdrive.systems.camera import (
    GESTURES,
    add_build_modes,
    add_build_toolbar,
    add_card,
    add_loading_bar,
    is_racing,
    pick,
    to_screen,
    to_world,
)
from thumbdrive.systems.driving import place_car, spawn_car
from thumbdrive.systems.input.gate_keys import bindings_of
from thumbdrive.systems.input.modes import is_editing
from thumbdrive.systems.input.screens import add_screen
from thumbdrive.systems.input.seats import seat
from thumbdrive.systems.pipeline import pipeline
from thumbdrive.systems.race import Entrant, spawn_track, start_race
from thumbdrive.systems.ui.furnish import add_hud_button
from thumbdrive.systems.ui.panels import find_widget
from thumbdrive.systems.ui.rebinding import key_caption
from thumbdrive.systems.ui.rows import Rows
from thumbdrive.systems.ui.settings_panel import controller_chooser

if TYPE_CHECKING:
    from thumbdrive.devices.opengl import offscreen_context
    from thumbdrive.devices.overlay import TouchOverlay
    from thumbdrive.devices.screenshot import screenshot
    from thumbdrive.devices.viewer import run_viewer
    from thumbdrive.devices.window import run_window
    from thumbdrive.systems.render import ImageError, render_systems
else:
    # These bring in all the drawing code, which a test or a headless run has no use for.
    _WINDOWED = {
        "ImageError": "systems.render",
        "TouchOverlay": "devices.overlay",
        "offscreen_context": "devices.opengl",
        "render_systems": "systems.render",
        "run_viewer": "devices.viewer",
        "run_window": "devices.window",
        "screenshot": "devices.screenshot",
    }

    def __getattr__(name: str) -> object:
        if name not in _WINDOWED:
            raise AttributeError(name)
        return getattr(import_module(f"thumbdrive.{_WINDOWED[name]}"), name)


__all__ = [
    "GESTURES",
    "BadInput",
    "Columns",
    "Document",
    "Entrant",
    "Game",
    "ImageError",
    "InputDevice",
    "Options",
    "OwnershipError",
    "Phones",
    "Plugin",
    "Replay",
    "Rows",
    "SavedData",
    "Scene",
    "ScheduleError",
    "Session",
    "Setup",
    "Stage",
    "System",
    "TouchOverlay",
    "World",
    "add_build_modes",
    "add_build_toolbar",
    "add_card",
    "add_hud_button",
    "add_loading_bar",
    "add_screen",
    "bindings_of",
    "controller_chooser",
    "fill_race",
    "find_widget",
    "guest_entrants",
    "is_editing",
    "is_racing",
    "key_caption",
    "lap_time",
    "load_car",
    "load_device",
    "load_plugin",
    "load_track",
    "offscreen_context",
    "pick",
    "pipeline",
    "place_car",
    "race",
    "render_systems",
    "rival_entrants",
    "run",
    "run_viewer",
    "run_window",
    "sandbox",
    "save_track",
    "scene",
    "screenshot",
    "seat",
    "shipped",
    "spawn_car",
    "spawn_track",
    "start_race",
    "system",
    "to_screen",
    "to_world",
]
