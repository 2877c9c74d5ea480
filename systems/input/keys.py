"""Keys and gamepad buttons, ramped as the on-screen buttons are."""

from dataclasses import dataclass, field

from thumbdrive.components import HeldKeys, KeyInput, KeyPress, Seat, Settings
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.seats import is_locked
from thumbdrive.systems.input.sources import channels, feed, ramp

_ACTIONS = frozenset({"left", "right", "throttle", "brake", "handbrake", "nitro"})


@dataclass(slots=True)
class _Ramps:
    by_screen: dict[int, dict[str, float]] = field(default_factory=dict)


@system(Stage.INTENT, owns=(KeyInput,), on=(HeldKeys, KeyPress, Seat))
def read_keys(world: World) -> None:
    ramps, presses = world.resource(_Ramps), world.events(KeyPress)
    before, ramps.by_screen = ramps.by_screen, {}
    cars = {}
    for screen, (keys, seat, settings) in world.each(HeldKeys, Seat, Settings):
        # A press that was over within the tick counts as held for that tick.
        held = _ACTIONS & keys.actions.union(p.action for p in presses if p.owner == screen)
        last = before.get(screen, {})
        if held or last:
            world.stay_awake()
        if seat.car is None:
            continue
        values = ramps.by_screen[screen] = {}
        if (held or last) and not is_locked(world, screen):
            rise, fall = settings.key_sensitivity * world.dt, settings.key_gravity * world.dt
            for action in held.union(last):
                if value := ramp(last.get(action, 0.0), action in held, rise, fall):
                    values[action] = value
        cars[seat.car] = channels(values)
    feed(world, KeyInput, cars)
