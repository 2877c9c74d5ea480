"""From a player's or pilot's intent to the one input that a car obeys."""

from dataclasses import dataclass

from thumbdrive.components.columnar import Columnar

__all__ = [
    "AutoThrottleInput",
    "Countdown",
    "DriveInput",
    "InputSource",
    "KeyInput",
    "Lock",
    "PadInput",
    "PilotInput",
    "ScriptInput",
    "Seated",
    "TouchInput",
]


class _Channels(Columnar):
    steer: float = 0.0  # +1 is full right
    throttle: float = 0.0
    brake: float = 0.0
    handbrake: float = 0.0
    nitro: float = 0.0


class DriveInput(_Channels):
    """What a car is told to do: its sources, added and clamped. Written by `aggregate_input`."""


class InputSource(_Channels):
    """Subclass this, with no new fields, and put it on a car: it is added into `DriveInput`."""


class TouchInput(InputSource):
    """On-screen controls and tilt. Written by `read_touch`."""


class KeyInput(InputSource):
    """Keys and gamepad buttons, ramped. Written by `read_keys`."""


class PadInput(InputSource):
    """Gamepad sticks and triggers. Written by `read_pads`."""


class AutoThrottleInput(InputSource):
    """Written by `hold_throttle`."""


class PilotInput(InputSource):
    """A rival's driving. Written by `pilot_cars`."""


class ScriptInput(InputSource):
    """What `Drive` events set. Written by `run_scripts`."""


class Seated(Columnar):
    """On a car while a screen sits in it. Written by `take_seats`."""


class Lock(Columnar):
    """Who is holding a car still. Written by `lock_cars`; `SetCanControl` is the game's."""

    game: bool = False
    countdown: bool = False
    editor: bool = False

    @property
    def can_control(self) -> bool:
        return not (self.game or self.countdown or self.editor)


@dataclass(frozen=True, slots=True)
class Countdown:
    """While any entity has this, every car is locked. `count_down` removes it at zero."""

    remaining: float = 3.0  # seconds
