"""Holds the throttle down for players who ask for it."""

from dataclasses import dataclass

from thumbdrive.components import (
    AutoThrottleInput,
    Blur,
    KeyInput,
    PadInput,
    PhonesStatus,
    Pilot,
    Player,
    Pointers,
    Progress,
    Screen,
    Seat,
    Settings,
    Tilted,
    TouchInput,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.sources import channels, feed


@dataclass(frozen=True, slots=True)
class _Absent:
    """On a guest's screen from a lost link or a hidden page until it is touched or tilted."""


@system(Stage.INTENT, owns=(AutoThrottleInput,), on=(Seat, Settings, Blur, PhonesStatus))
def hold_throttle(world: World) -> None:
    for event in world.events(Blur, PhonesStatus):
        for name in event.away if isinstance(event, PhonesStatus) else [event.screen]:
            if (screen := world.named(Screen, name)) is not None and world.has(screen, Player):
                world.set(screen, _Absent())
    for screen, (_, pointers) in world.each(_Absent, Pointers):
        world.stay_awake()
        if pointers.live or world.has(screen, Tilted):
            world.remove(screen, _Absent)
    cars = {}
    for screen, (seat, settings) in world.each(Seat, Settings):
        if settings.auto_throttle and seat.car is not None and not world.has(screen, _Absent):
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
