"""Widgets: placing them, working them and showing them."""

from thumbdrive.systems.schedule import Stage, System
from thumbdrive.systems.ui.buttons import press_buttons
from thumbdrive.systems.ui.editor import edit_layout
from thumbdrive.systems.ui.editor_overlay import show_editor
from thumbdrive.systems.ui.focus import move_focus
from thumbdrive.systems.ui.forms import work_widgets
from thumbdrive.systems.ui.furnish import furnish_screens
from thumbdrive.systems.ui.joystick import move_joysticks
from thumbdrive.systems.ui.notices import keep_notices, present_notices
from thumbdrive.systems.ui.panels import show_panels
from thumbdrive.systems.ui.placing import place_widgets
from thumbdrive.systems.ui.presenting import clear_display, present_widgets
from thumbdrive.systems.ui.rebinding import rebind_keys
from thumbdrive.systems.ui.settings_panel import run_settings_panel
from thumbdrive.systems.ui.wheel import turn_wheels

UI: tuple[System, ...] = (
    furnish_screens,
    run_settings_panel,
    show_panels,
    press_buttons,
    turn_wheels,
    move_joysticks,
    move_focus,
    work_widgets,
    rebind_keys,
    edit_layout,
    show_editor,
    keep_notices,
    clear_display,
    present_notices,
)

# These follow every other system of their stages, a game's own included, to take in its changes.
LAYOUT: tuple[System, ...] = (place_widgets, place_widgets.at(Stage.CAMERA), present_widgets)
