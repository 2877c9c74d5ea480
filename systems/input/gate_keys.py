"""The gate's handling of keys and gamepads."""

from collections.abc import Callable

from thumbdrive.components import (
    DEFAULT_BINDINGS,
    EDIT_LAYOUT,
    HeldKeys,
    KeyClaim,
    KeyPress,
    Mode,
    PadAxis,
    Pane,
    Screen,
    Settings,
    Widget,
)
from thumbdrive.systems import World
from thumbdrive.systems.input.stacking import Stack

_STICK_KEYS = {"left_x": ("PAD_LEFT", "PAD_RIGHT"), "left_y": ("PAD_DOWN", "PAD_UP")}
_FLICK = 0.6  # how far a stick goes to count as a key in a menu


def bindings_of(settings: Settings) -> dict[str, tuple[str, ...]]:
    """Every action with its keys, the player's own choices first."""
    return settings.bindings | (DEFAULT_BINDINGS | settings.bindings)


class KeyRouter:
    """The keys and gamepads of one device's screen, and of the panes that share them."""

    def __init__(self, world: World, host: int, stack_of: Callable[[str], Stack]) -> None:
        self._world, self._host, self._stack_of = world, host, stack_of
        self._name = world.get(host, Screen).name
        self._down: dict[tuple[str, str], tuple[int, str | None]] = {}  # to its owner and action
        self._axes: dict[tuple[int, str], float] = {}
        self._stale = False

    def key(self, device: str, key: str, pressed: bool) -> None:
        self._stale = True
        if not pressed:
            self._down.pop((device, key), None)
        elif (device, key) not in self._down:
            self._down[device, key] = self._press(device, key)

    def axis(self, event: PadAxis) -> None:
        self._stale = True
        before = self._axes.get((event.pad, event.axis), 0.0)
        self._axes[event.pad, event.axis] = event.value
        modal = self._stack_of(self._name).modal
        if modal and event.axis in _STICK_KEYS and abs(before) < _FLICK <= abs(event.value):
            key = _STICK_KEYS[event.axis][event.value > 0]
            self._world.emit(KeyPress(modal, self._name, key, None, f"pad-{event.pad}"))

    def release(self, device: str | None = None) -> None:
        """Let go of everything on one device, or on all."""
        self._stale = True
        self._down = {k: v for k, v in self._down.items() if device not in (None, k[0])}
        self._axes = {k: v for k, v in self._axes.items() if device not in (None, f"pad-{k[0]}")}

    def publish(self) -> None:
        if not self._stale:
            return
        self._stale = False
        panes = [entity for entity, pane in self._world.each(Pane) if pane.host == self._name]
        for screen in (self._host, *panes):
            actions = {act for owner, act in self._down.values() if owner == screen and act}
            axes = {k: v for k, v in self._axes.items() if self._users(f"pad-{k[0]}")[0] == screen}
            self._world.set(screen, HeldKeys(frozenset(actions), axes))

    def _users(self, device: str) -> list[int]:
        """The screens that may have a device's input, in order of right."""
        panes = self._world.each(Pane)
        found = [e for e, pane in panes if pane.host == self._name and device in pane.devices]
        return [*found, self._host]

    def _press(self, device: str, key: str) -> tuple[int, str | None]:
        world, users = self._world, self._users(device)
        for screen in dict.fromkeys((self._host, *users)):
            name = world.get(screen, Screen).name
            if (owner := self._claimant(name, key)) is not None:
                world.emit(KeyPress(owner, name, key, None, device))
                return owner, None
        for screen in users:
            bindings = bindings_of(world.find(screen, Settings) or Settings())
            if action := next((name for name, keys in bindings.items() if key in keys), None):
                break
        # In the editor a key is held, so that it counts afterwards, but it sets nothing off.
        editing = world.find(screen, Mode) == Mode(EDIT_LAYOUT)
        name = world.get(screen, Screen).name
        world.emit(KeyPress(screen, name, key, None if editing else action, device))
        return screen, action

    def _claimant(self, screen: str, key: str) -> int | None:
        stack = self._stack_of(screen)
        for entity, claim in reversed(self._world.each(KeyClaim)):
            if claim.keys is not None and key not in claim.keys:
                continue
            if self._world.has(entity, Widget):
                if entity in stack.live:
                    return entity
            elif claim.screen == screen and stack.modal is None:
                return entity
        return stack.modal
