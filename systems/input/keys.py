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
    active: bool = False


@system(Stage.INTENT, owns=(KeyInput,))
def read_keys(world: World) -> None:
    ramps, presses = world.resource(_Ramps), world.events(KeyPress)
    if not (world.changes(HeldKeys, Seat) or presses or ramps.active):
        return
    before, ramps.by_screen, ramps.active = ramps.by_screen, {}, False
    cars = {}
    for screen, (keys, seat, settings) in world.each(HeldKeys, Seat, Settings):
        # A press that was over within the tick counts as held for that tick.
        held = _ACTIONS & keys.actions.union(p.action for p in presses if p.owner == screen)
        last = before.get(screen, {})
        ramps.active |= bool(held or last)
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
