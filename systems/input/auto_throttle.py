"""Holds the throttle down for players who ask for it."""

from thumbdrive.components import (
    AutoThrottleInput,
    KeyInput,
    PadInput,
    Pilot,
    Progress,
    Seat,
    Settings,
    TouchInput,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.sources import channels, feed


@system(Stage.INTENT, owns=(AutoThrottleInput,), on=(Seat, Settings))
def hold_throttle(world: World) -> None:
    cars = {}
    for _, (seat, settings) in world.each(Seat, Settings):
        if settings.auto_throttle and seat.car is not None:
            sources = (world.find(seat.car, kind) for kind in (TouchInput, KeyInput, PadInput))
            braking = any(source and source.brake > 0 for source in sources)
            cars[seat.car] = channels(
                {"throttle": 0.0 if braking or _piloted(world, seat.car) else 1.0}
            )
            world.stay_awake()
    feed(world, AutoThrottleInput, cars)


def _piloted(world: World, car: int) -> bool:
    """A pilot that is driving the player's car has to be able to lift off."""
    pilot, progress = world.find(car, Pilot), world.find(car, Progress)
    return pilot is not None and (pilot.autopilot or (progress is not None and progress.finished))
