"""Gestures, picking, building and the camera."""

from thumbdrive.systems.camera.anchoring import anchor_gestures
from thumbdrive.systems.camera.armed_modes import add_build_modes, build_props, disarm_modes
from thumbdrive.systems.camera.cameras import move_cameras
from thumbdrive.systems.camera.card import add_card, refresh_cards, show_cards
from thumbdrive.systems.camera.drags import recognise_drags
from thumbdrive.systems.camera.framing import frame_cars
from thumbdrive.systems.camera.loading_bar import add_loading_bar, show_loading
from thumbdrive.systems.camera.orbits import recognise_orbits
from thumbdrive.systems.camera.picking import pick
from thumbdrive.systems.camera.projection import to_screen, to_world
from thumbdrive.systems.camera.prop_index import index_props
from thumbdrive.systems.camera.selection import order_rivals, select_things
from thumbdrive.systems.camera.streaming import stream_scenery, widen_bounds
from thumbdrive.systems.camera.subjects import camera_of, followed_car, is_racing
from thumbdrive.systems.camera.taps import recognise_taps
from thumbdrive.systems.camera.toolbar import add_build_toolbar, show_toolbars
from thumbdrive.systems.schedule import System

__all__ = [
    "GESTURES",
    "VIEW",
    "add_build_modes",
    "add_build_toolbar",
    "add_card",
    "add_loading_bar",
    "camera_of",
    "followed_car",
    "is_racing",
    "pick",
    "to_screen",
    "to_world",
]

# These alone turn gated pointers into gesture events, in any world that has a screen.
GESTURES: tuple[System, ...] = (anchor_gestures, recognise_drags, recognise_orbits, recognise_taps)

VIEW: tuple[System, ...] = (
    *GESTURES,
    disarm_modes,
    index_props,
    select_things,
    order_rivals,
    build_props,
    show_cards,
    show_toolbars,
    frame_cars,
    move_cameras,
    stream_scenery,
    widen_bounds,
    show_loading,
    refresh_cards,
)
