"""Three sets of keys, for players who share one keyboard. None is a key of the simulator's."""

from typing import NamedTuple

_ACTIONS = ("throttle", "left", "brake", "right", "handbrake", "nitro", "reset", "camera")


class Keyboard(NamedTuple):
    title: str
    keys: str  # one for each of _ACTIONS

    @property
    def bindings(self) -> dict[str, tuple[str, ...]]:
        return {action: (key,) for action, key in zip(_ACTIONS, self.keys.split(), strict=True)}


KEYBOARDS = {
    "wasd": Keyboard("W A S D", "W A S D SPACE LSHIFT R C"),
    "arrows": Keyboard("Arrow keys", "UP LEFT DOWN RIGHT SLASH RSHIFT BACKSPACE PERIOD"),
    "yghj": Keyboard("Y G H J", "Y G H J B M U T"),
}
