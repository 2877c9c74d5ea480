"""A screen is driving, editing its layout, or has one armed mode."""

from dataclasses import dataclass

from thumbdrive.components import (
    DRIVE,
    EDIT_LAYOUT,
    Arm,
    ArmedMode,
    CancelLayout,
    EditLayout,
    FinishLayout,
    KeyClaim,
    KeyPress,
    Leave,
    Mode,
    ModeChanged,
    Rejected,
    Screen,
    Settings,
    SettingsChanged,
    ToggleLayout,
)
from thumbdrive.systems import Stage, World, system

BACK_KEYS = frozenset({"ESCAPE", "PAD_B"})
_CAUSES = (
    Arm,
    EditLayout,
    FinishLayout,
    CancelLayout,
    ToggleLayout,
    KeyPress,
    SettingsChanged,
    Leave,
)


@dataclass(frozen=True, slots=True)
class _WayOut:
    """Claims the back keys while a screen is in a mode, so that they do nothing else."""

    name: str  # the screen's


def is_editing(world: World, screen: str | None = None) -> bool:
    """Whether this screen, or with None any screen, has the layout editor open."""
    return any(
        mode.name == EDIT_LAYOUT and screen in (None, candidate.name)
        for _, (candidate, mode) in world.each(Screen, Mode)
    )


@system(Stage.FRAME, owns=(Mode,), on=_CAUSES)
def switch_modes(world: World) -> None:
    for event in world.events(*_CAUSES):
        if (screen := world.named(Screen, event.screen)) is None:
            continue
        old = world.get(screen, Mode).name
        new = _next_mode(world, event, old, world.get(screen, Settings))
        if new == old:
            continue
        world.set(screen, Mode(new))
        cancelled = old == EDIT_LAYOUT and not isinstance(event, FinishLayout | ToggleLayout)
        world.emit(ModeChanged(event.screen, old, new, cancelled, event))
        if (way_out := world.named(_WayOut, event.screen)) is not None:
            world.despawn(way_out)
        if new != DRIVE:
            world.spawn(_WayOut(event.screen), KeyClaim(BACK_KEYS, event.screen))


def _next_mode(world: World, event: object, mode: str, settings: Settings) -> str:
    editing = mode == EDIT_LAYOUT
    match event:
        case Arm(value=str(name)) if world.named(ArmedMode, name) is None:
            known = ", ".join(armed.name for _, armed in world.each(ArmedMode)) or "none"
            world.emit(Rejected(event, f"there is no mode named {name!r}; this scene has: {known}"))
        case Arm() if not editing:
            return event.value or DRIVE
        case FinishLayout() | CancelLayout() | ToggleLayout() if editing:
            return DRIVE
        case EditLayout() | ToggleLayout() if settings.touch_controls:
            return EDIT_LAYOUT
        case SettingsChanged() if editing and not settings.touch_controls:
            return DRIVE
        case KeyPress() if world.has(event.owner, _WayOut):
            return DRIVE
        case Leave():
            return DRIVE
    return mode
