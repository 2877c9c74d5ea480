"""Gamepad sticks and triggers, past their dead zones."""

import math

from thumbdrive.components import HeldKeys, PadInput, Seat, Settings
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.sources import channels, feed

_ACTIONS = {"left_x": "right", "right_trigger": "throttle", "left_trigger": "brake"}


@system(Stage.INTENT, owns=(PadInput,), on=(HeldKeys, Seat, Settings))
def read_pads(world: World) -> None:
    cars = {}
    for _, (keys, seat, settings) in world.each(HeldKeys, Seat, Settings):
        actions: dict[str, float] = {}
        for (_, axis), value in keys.axes.items():
            if action := _ACTIONS.get(axis):
                zone = settings.stick_dead_zone if axis == "left_x" else settings.trigger_dead_zone
                # Rescaled, so that it rises from 0 at the zone's edge and still reaches 1.
                strength = math.copysign(max(0.0, abs(value) - zone) / (1 - zone), value)
                actions[action] = actions.get(action, 0.0) + strength
        if seat.car is not None:
            cars[seat.car] = channels(actions)
    feed(world, PadInput, cars)
