"""Holds the throttle down for players who ask for it."""

from thumbdrive.components import AutoThrottleInput, KeyInput, PadInput, Seat, Settings, TouchInput
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.sources import channels, feed


@system(Stage.INTENT, owns=(AutoThrottleInput,), on=(Seat, Settings))
def hold_throttle(world: World) -> None:
    cars = {}
    for _, (seat, settings) in world.each(Seat, Settings):
        if settings.auto_throttle and seat.car is not None:
            sources = (world.find(seat.car, kind) for kind in (TouchInput, KeyInput, PadInput))
            braking = any(source and source.brake > 0 for source in sources)
            cars[seat.car] = channels({"throttle": 0.0 if braking else 1.0})
            world.stay_awake()
    feed(world, AutoThrottleInput, cars)
