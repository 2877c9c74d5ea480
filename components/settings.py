"""What a player chooses and expects to find again: settings, and the layout of the controls."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr

from thumbdrive.components.events import Fraction, Name, Signed

__all__ = [
    "CONTROLLERS",
    "DEFAULT_BINDINGS",
    "CameraMode",
    "Controller",
    "DefaultSettings",
    "Layout",
    "LayoutSaved",
    "Placement",
    "Settings",
    "SettingsChanged",
]

Controller = Literal["buttons", "tilt", "wheel", "joystick"]
CameraMode = Literal["follow", "chase", "free"]
CONTROLLERS: tuple[Controller, ...] = get_args(Controller)

DEFAULT_BINDINGS: dict[str, tuple[str, ...]] = {
    "throttle": ("W", "UP", "PAD_UP"),
    "brake": ("S", "DOWN", "PAD_DOWN"),
    "left": ("A", "LEFT", "PAD_LEFT"),
    "right": ("D", "RIGHT", "PAD_RIGHT"),
    "handbrake": ("SPACE", "PAD_A"),
    "nitro": ("LSHIFT", "PAD_X"),
    "camera": ("C", "PAD_Y"),
    "reset": ("R", "PAD_BACK"),
    "pause": ("ESCAPE", "P", "PAD_START"),
}


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """On each screen. Written by `apply_settings`; send `SetSettings` to change it."""

    touch_controls: bool = False
    controller: Controller | Literal[0, 1, 2, 3] = "buttons"  # an index becomes its name
    handbrake: Literal["toggle", "hold"] = "toggle"
    auto_throttle: bool = False
    joystick_drives: bool = False
    tilt_sensitivity: Annotated[float, Meta(ge=0, le=100)] = 2.5
    tilt_neutral: Signed = 0.0  # g
    tilt_invert: bool = False
    opacity: Fraction = 0.85
    mirror: bool = False
    extra_padding: Annotated[float, Meta(ge=-1e6, le=1e6)] = 0.0  # px; below 0 counts as 0
    apply_horizontal: bool = True
    apply_vertical: bool = True
    edge_padding: Annotated[float, Meta(ge=0, le=1000)] = 12.0  # dp
    layout_version: int = 1
    camera: CameraMode | None = None  # None is chase with tilt and follow otherwise
    look_ahead: Annotated[float, Meta(ge=0, le=2)] = 0.0  # seconds of travel
    speed_zoom: Fraction = 0.0  # how much wider the view is at top speed
    phone_view: Literal["pad", "mirror"] = "pad"
    volume: Fraction = 0.7
    rumble: bool = True
    stick_dead_zone: Annotated[float, Meta(ge=0, le=0.9)] = 0.15
    trigger_dead_zone: Annotated[float, Meta(ge=0, le=0.9)] = 0.05
    key_sensitivity: Annotated[float, Meta(gt=0, le=1000)] = 5.0  # per second
    key_gravity: Annotated[float, Meta(gt=0, le=1000)] = 5.0
    # Action to keys. An action that is left out keeps its default keys.
    bindings: Annotated[dict[Name, tuple[Name, ...]], Meta(max_length=64)] = field(
        default_factory=dict
    )

    def __post_init__(self) -> None:
        if isinstance(self.controller, int):
            force_setattr(self, "controller", CONTROLLERS[self.controller])


class DefaultSettings(Struct, frozen=True):
    """A resource: what a screen starts with if a `ScreenReport` creates it."""

    settings: Settings = field(default_factory=Settings)


class Placement(Struct, frozen=True, forbid_unknown_fields=True):
    """A moved control's centre, as fractions of the unmirrored container, and its size."""

    x: Fraction
    y: Fraction
    scale: Annotated[float, Meta(ge=0.5, le=3)] = 1.0


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    """On each screen: the controls that the player has moved. Written by `edit_layout`."""

    layout_version: int = 1
    controls: Annotated[dict[Name, Placement], Meta(max_length=1000)] = field(default_factory=dict)


class SettingsChanged(Struct, frozen=True):
    screen: str
    fields: tuple[str, ...]


class LayoutSaved(Struct, frozen=True):
    """Asks for the layout to be stored. One with no controls forgets the save."""

    screen: str
    layout: Layout
