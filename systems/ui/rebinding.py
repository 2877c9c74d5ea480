"""Buttons that show an action's keys and, once pressed, take a new one."""

from dataclasses import dataclass

from thumbdrive.components import (
    Clicked,
    KeyClaim,
    KeyPress,
    Label,
    Placed,
    PushButton,
    Screen,
    SetSettings,
    Settings,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.gate_keys import bindings_of

_CAPTIONS = {"LSHIFT": "Shift", "RSHIFT": "Right Shift", "ESCAPE": "Esc"}


@dataclass(frozen=True, slots=True)
class Rebinder:
    """Goes beside a `PushButton` and a `Label`."""

    action: str


def key_caption(key: str) -> str:
    return _CAPTIONS.get(key) or key.removeprefix("KEY_").replace("_", " ").title()


@system(Stage.UI, on=(Clicked, KeyPress, Settings, Placed))
def rebind_keys(world: World) -> None:
    events = world.events(Clicked, KeyPress)
    for entity, (rebinder, placed, label) in world.each(Rebinder, Placed, Label):
        if (settings := world.find(world.named(Screen, placed.screen), Settings)) is None:
            continue
        waiting = world.has(entity, KeyClaim) and placed.shown
        press = next((e for e in events if isinstance(e, KeyPress) and e.owner == entity), None)
        clicks = [e.widget for e in events if isinstance(e, Clicked) and e.screen == placed.screen]
        if press and press.key != "ESCAPE":
            bindings = _rebound(bindings_of(settings), rebinder.action, press.key)
            world.emit(SetSettings({"bindings": bindings}, screen=placed.screen))
        if press or clicks:
            waiting = not press and not waiting and clicks[-1] == entity
        if waiting:
            world.set(entity, KeyClaim(None))
        else:
            world.remove(entity, KeyClaim)
        world.get(entity, PushButton).lit = waiting
        keys = ", ".join(map(key_caption, bindings_of(settings).get(rebinder.action, ())))
        label.text = f"{rebinder.action.title()}\n{'Press a key' if waiting else keys or 'No key'}"


def _rebound(
    bindings: dict[str, tuple[str, ...]], action: str, key: str
) -> dict[str, tuple[str, ...]]:
    """The key replaces the action's keys on the same device, and leaves any other action."""
    rest = {name: tuple(old for old in keys if old != key) for name, keys in bindings.items()}
    on_pad = key.startswith("PAD_")
    kept = (old for old in rest.get(action, ()) if old.startswith("PAD_") != on_pad)
    return rest | {action: (key, *kept)}
