"""The settings panel. `ShowPanel("settings")` opens it on any screen."""

from dataclasses import dataclass

from thumbdrive.components import (
    CONTROLLERS,
    DEFAULT_BINDINGS,
    Chooser,
    EditLayout,
    Label,
    Modal,
    Notice,
    Panel,
    Picture,
    PushButton,
    RestoreLayout,
    Screen,
    SetSettings,
    SetTiltNeutral,
    Settings,
    ShowPanel,
    Skin,
    Slider,
    Toggle,
    ValueChanged,
    Widget,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.pause import from_guest
from thumbdrive.systems.ui.rebinding import Rebinder
from thumbdrive.systems.ui.rows import Rows

SETTINGS_Z = 900
_CLOSE = ShowPanel("settings", visible=False)


@dataclass(frozen=True, slots=True)
class _SettingsPanel:
    name: str  # the screen's
    tabs: Chooser
    pages: dict[str, int]
    controller: Chooser
    reason: Label
    need_controls: list[int]


def controller_chooser(segmented: bool = True) -> Chooser:
    """A ready-made switch between the four controllers."""
    options = {name: name.title() for name in CONTROLLERS}
    return Chooser("", options, setting="controller", segmented=segmented)


def unavailable_controllers(screen: Screen) -> dict[str, str]:
    return {"tilt": screen.no_tilt} if screen.no_tilt else {}


@system(Stage.FRAME, on=(ShowPanel, ValueChanged, Settings, Screen))
def run_settings_panel(world: World) -> None:
    for event in world.events(ShowPanel):
        # Built when first opened, as most scenes and tests never open it.
        if event.value == "settings" and world.named(_SettingsPanel, event.screen) is None:
            _build(world, event.screen)
    for _, panel in world.each(_SettingsPanel):
        if (screen := world.named(Screen, panel.name)) is not None:
            _refresh(world, panel, world.get(screen, Screen), world.get(screen, Settings))


def _refresh(world: World, panel: _SettingsPanel, screen: Screen, settings: Settings) -> None:
    for title, page in panel.pages.items():
        world.update(page, Widget, visible=title == panel.tabs.value)
    for button in panel.need_controls:
        world.update(button, Widget, enabled=settings.touch_controls)
    panel.controller.unavailable = unavailable_controllers(screen)
    panel.reason.text = screen.no_tilt


def _build(world: World, screen: str) -> None:
    frame = Widget(
        "settings",
        (-12, -12),
        screen=screen,
        z=SETTINGS_Z,
        stretch=(1, 1),
        limit=(520, 318),
        fit=True,
        zoom=1.4,
        visible=False,
    )
    root = world.spawn(frame, Modal(_CLOSE), Panel())
    has_keys = not from_guest(world, screen)
    titles = ("Touch", "Motion", "Driving", *["Keys"] * has_keys)
    tabs = Chooser("", {title: title for title in titles}, titles[0], segmented=True)
    world.spawn(Widget("tabs", (-72, 42), "top", (-26, -29), parent=root, stretch=(1, 0)), tabs)
    close = Widget("close_settings", (46, 42), "top_right", (-33, -29), parent=root)
    world.spawn(close, PushButton(_CLOSE), Picture("ui/close", inset=11))
    pages = {
        title: world.spawn(Widget(title, (0, 0), parent=root, stretch=(1, 1), see_through=True))
        for title in titles
    }
    touch, motion, driving, *keys = (Rows(world, page, top=58) for page in pages.values())

    controller, reason = controller_chooser(True), Label("", 12, world.resource(Skin).faint)
    touch.add({"touch_controls": [Toggle("Touch controls", setting="touch_controls")]}, 42)
    touch.add({"controller": [controller]}, 42)
    touch.add({"tilt_reason": [reason]}, 12)
    touch.add({"opacity": [Slider("Opacity", 0.2, 1, setting="opacity")]}, 42)
    touch.add({"mirror": [Toggle("Mirror for the other hand", setting="mirror")]}, 42)
    buttons = touch.add(
        {
            "edit_controls": [PushButton(EditLayout()), Label("Edit Controls")],
            "reset_controls": [
                PushButton((RestoreLayout(), Notice("Controls reset", screen, 2))),
                Label("Reset Controls"),
            ],
        },
        42,
    )
    _add_motion(motion, screen)
    _add_driving(driving)
    if has_keys:
        _add_keys(*keys)
    world.set(root, _SettingsPanel(screen, tabs, pages, controller, reason, buttons))


def _add_fields(rows: Rows, *fields: Slider | Toggle | Chooser) -> None:
    for field in fields:
        rows.add({str(field.setting): [field]})


def _add_motion(rows: Rows, screen: str) -> None:
    _add_fields(
        rows,
        Slider("Tilt sensitivity", 0.5, 6, 0.25, setting="tilt_sensitivity", format="{:g}"),
        Toggle("Invert tilt", setting="tilt_invert"),
    )
    set_neutral = (SetTiltNeutral(), Notice("This pose is now straight ahead", screen, 2))
    rows.add(
        {
            "set_neutral": [PushButton(set_neutral), Label("Set neutral pose")],
            "clear_neutral": [PushButton(SetSettings({"tilt_neutral": 0})), Label("Level")],
        }
    )
    _add_fields(
        rows,
        Toggle("Vibration", setting="rumble"),
        Slider("Stick dead zone", 0, 0.5, setting="stick_dead_zone"),
    )


def _add_driving(rows: Rows) -> None:
    cameras = {None: "Automatic", "follow": "North up", "chase": "Chase"}
    _add_fields(
        rows,
        Chooser("Handbrake", {"hold": "Hold", "toggle": "Toggle"}, setting="handbrake"),
        Toggle("Auto throttle", setting="auto_throttle"),
        Toggle("Joystick works the pedals", setting="joystick_drives"),
        Chooser("Camera", cameras, setting="camera"),
        Slider("Volume", step=0.1, setting="volume"),
    )


def _add_keys(rows: Rows) -> None:
    cells: list[tuple[str, list[object]]] = [
        (f"bind_{action}", [PushButton(), Label(size=14), Rebinder(action)])
        for action in DEFAULT_BINDINGS
    ]
    cells.append(("default_keys", [PushButton(SetSettings({"bindings": {}})), Label("Defaults")]))
    for index in range(0, len(cells), 2):
        rows.add(dict(cells[index : index + 2]))
