"""The simulator's keys, which give way to the game's."""

import sys
from collections.abc import Collection
from typing import Literal

Action = Literal["pinch", "pin", "tilt_left", "tilt_right", "rotate", "next", "leave"]

_MAC = sys.platform == "darwin"

# The two that are held while pointing are modifiers, because many laptops switch the trackpad off
# while any other key is down. On a Mac, a click with Control is a right click.
# The last of each is a key that the window keeps from the game, so it is always free.
_CHOICES: dict[Action, tuple[str, ...]] = {
    "pinch": ("LCOMMAND", "RCOMMAND", "F9") if _MAC else ("LCTRL", "RCTRL", "F9"),
    "pin": ("LOPTION", "ROPTION", "F10") if _MAC else ("LALT", "RALT", "F10"),
    "tilt_left": ("Q", "COMMA", "F1"),
    "tilt_right": ("E", "PERIOD", "F2"),
    "rotate": ("O", "F6"),
    "next": ("N", "F7"),
    "leave": ("L", "F8"),
}


def choose_keys(taken: Collection[str]) -> dict[Action, str]:
    """For each action, the first of its keys that the game does not use."""
    return {
        action: next((key for key in keys if key not in taken), keys[-1])
        for action, keys in _CHOICES.items()
    }
