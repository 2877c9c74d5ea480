"""Applies changes to a screen's settings."""

from typing import Any

import msgspec

from thumbdrive.components import (
    Rejected,
    Screen,
    SetController,
    SetSettings,
    SetTiltNeutral,
    Settings,
    SettingsChanged,
    SetTouchControls,
    Tilted,
)
from thumbdrive.systems import Stage, World, system

_COMMANDS = (SetSettings, SetController, SetTouchControls, SetTiltNeutral)


def with_changes(settings: Settings, changes: dict[str, Any]) -> Settings:
    """Raises `msgspec.ValidationError` for an unknown name or a wrong value."""
    return msgspec.convert(msgspec.structs.asdict(settings) | changes, Settings)


@system(Stage.FRAME, owns=(Settings,), on=_COMMANDS)
def apply_settings(world: World) -> None:
    for event in world.events(*_COMMANDS):
        if (entity := world.named(Screen, event.screen)) is None:
            continue
        match event:
            case SetController():
                changes: dict[str, Any] = {"controller": event.value}
            case SetTouchControls():
                changes = {"touch_controls": event.value}
            case SetTiltNeutral():
                tilt = world.find(entity, Tilted) or Tilted()
                changes = {"tilt_neutral": min(max(tilt.x, -1), 1)}
            case _:
                changes = event.value
        old = world.get(entity, Settings)
        try:
            new = with_changes(old, changes)
        except msgspec.ValidationError as error:
            world.emit(Rejected(event, f"settings: {error}"))
            continue
        world.set(entity, new)
        if fields := tuple(name for name in changes if getattr(new, name) != getattr(old, name)):
            world.emit(SettingsChanged(event.screen, fields))
