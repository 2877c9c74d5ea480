"""Commands: events that widgets, games and traces all send, each handled by one system."""

from typing import Any, Literal

from thumbdrive.components.events import Event, Name
from thumbdrive.components.settings import Controller, Layout

__all__ = [
    "Arm",
    "CancelLayout",
    "ChangeScene",
    "Command",
    "EditLayout",
    "FinishLayout",
    "LoadLayout",
    "Quit",
    "ResetCar",
    "RestoreLayout",
    "SaveLayout",
    "SetCanControl",
    "SetController",
    "SetPaused",
    "SetSettings",
    "SetTiltNeutral",
    "SetTouchControls",
    "ShowPanel",
    "TakeCar",
    "ToggleLayout",
]


class Command(Event, frozen=True):
    """A trace spells one as `{"type": "command", "name": TAG, "value": ...}`."""


class SetController(Command, tag="set_controller", frozen=True):
    value: Controller | Literal[0, 1, 2, 3]


class SetTouchControls(Command, tag="set_touch_controls", frozen=True):
    value: bool


class SetSettings(Command, tag="set_settings", frozen=True):
    value: dict[str, Any]  # the fields of Settings to change


class SetTiltNeutral(Command, tag="set_tilt_neutral", frozen=True):
    """Takes the way that the device is held now as straight ahead."""


class SetCanControl(Command, tag="set_can_control", frozen=True):
    """The game's lock on the screen's car."""

    value: bool


class TakeCar(Command, tag="take_car", frozen=True):
    value: Name | None  # None leaves the seat


class ResetCar(Command, tag="reset_car", frozen=True):
    """Puts the screen's car, or the one named, back on the track."""

    value: Name | None = None


class EditLayout(Command, tag="edit_layout", frozen=True):
    pass


class FinishLayout(Command, tag="finish_layout", frozen=True):
    """Leaves the editor and saves."""


class CancelLayout(Command, tag="cancel_layout", frozen=True):
    """Leaves the editor with the layout as it stood on entering."""


class ToggleLayout(Command, tag="toggle_layout", frozen=True):
    pass


class RestoreLayout(Command, tag="restore_layout", frozen=True):
    """Goes back to the authored layout and forgets the saved one."""


class SaveLayout(Command, tag="save_layout", frozen=True):
    pass


class LoadLayout(Command, tag="load_layout", frozen=True):
    value: Layout | None = None  # None goes back to what was last saved or loaded


class Arm(Command, tag="arm", frozen=True):
    value: Name | None = None  # an ArmedMode's name; None disarms


class ShowPanel(Command, tag="show_panel", frozen=True):
    """Shows or hides the screen's widget with this name."""

    value: Name
    visible: bool = True


class SetPaused(Command, tag="set_paused", frozen=True):
    value: bool


class ChangeScene(Command, tag="change_scene", frozen=True):
    """Starts a scene in a new world, after this tick."""

    value: Name | None = None  # None restarts this one
    options: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies it. Fields of Options to change.


class Quit(Command, tag="quit", frozen=True):
    pass
