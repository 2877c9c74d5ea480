"""From raw events to each car's `DriveInput`."""

from thumbdrive.systems.input.aggregate import aggregate_input
from thumbdrive.systems.input.auto_throttle import hold_throttle
from thumbdrive.systems.input.frames import collect_frames
from thumbdrive.systems.input.gate import gate_input
from thumbdrive.systems.input.keys import read_keys
from thumbdrive.systems.input.locks import lock_cars
from thumbdrive.systems.input.modes import switch_modes
from thumbdrive.systems.input.pads import read_pads
from thumbdrive.systems.input.pause import pause_game
from thumbdrive.systems.input.safe_area import fit_containers
from thumbdrive.systems.input.screens import drop_screens, track_screens
from thumbdrive.systems.input.scripts import run_scripts
from thumbdrive.systems.input.seats import take_seats
from thumbdrive.systems.input.settings import apply_settings
from thumbdrive.systems.input.tilt import sense_tilt
from thumbdrive.systems.input.touch import read_touch
from thumbdrive.systems.schedule import Stage, System

INPUT: tuple[System, ...] = (
    collect_frames,
    track_screens,
    apply_settings,
    sense_tilt,
    fit_containers,
    pause_game,
    take_seats,
    switch_modes,
    lock_cars,
    gate_input,
    # Again after the gate, so that Escape ends a mode in the tick that it is pressed.
    switch_modes.at(Stage.UI),
    lock_cars.at(Stage.UI),
    drop_screens,
)

INTENT: tuple[System, ...] = (
    read_touch,
    read_keys,
    read_pads,
    hold_throttle,
    run_scripts,
    aggregate_input,
)
