"""What the window's players hear: engines, tyres, nitro, impacts, the countdown and clicks."""

import cmath
import math
from collections.abc import Hashable, Iterator

import numpy as np

from thumbdrive.components import (
    ASPHALT,
    ICE,
    KERB,
    WINDOW,
    Camera,
    CarFinished,
    CarSpec,
    Clicked,
    Collision,
    CountdownBeep,
    DriveInput,
    Ground,
    Handling,
    LapDone,
    Motion,
    Nitro,
    Pane,
    Prop,
    Screen,
    Seat,
    Settings,
    ValueChanged,
)
from thumbdrive.devices.mixer import Mixer, Tone
from thumbdrive.systems import World

_PLAYERS, _RIVALS = 4, 2  # the most engines that are heard
_EARSHOT = 60.0  # m
_GEARS = (0.0, 0.3, 0.55, 0.8, 1.2)  # the share of top speed at which each begins, and the end
_HIT_GAP = 0.09  # s; a scrape is a hit in every tick


class Sound:
    """Listens to a session. Give it a `mixer` to read the samples yourself, with no device."""

    def __init__(self, mixer: Mixer | None = None) -> None:
        self._mixer, self._speaker = mixer or Mixer(), None
        if mixer is None:
            from thumbdrive.devices.speaker import open_speaker

            self._speaker = open_speaker(self._mixer)
        self._audible = mixer is not None or self._speaker is not None
        self._last_hit = (-math.inf, 0.0)  # when, and how loud

    def after_tick(self, world: World) -> None:
        if self._audible:
            for event in world.events(
                Collision, CountdownBeep, LapDone, CarFinished, Clicked, ValueChanged
            ):
                if (
                    tone := self._hit(world, event)
                    if type(event) is Collision
                    else _cue(world, event)
                ):
                    self._mixer.play(tone)

    def after_frame(self, world: World) -> None:
        if self._audible:
            settings = world.find(world.named(Screen, WINDOW), Settings) or Settings()
            self._mixer.volume = settings.volume
            quiet = world.paused or not settings.volume
            self._mixer.loops = {} if quiet else dict(_loops(world))

    def hush(self) -> None:
        """Call this in place of `after_frame` while the game is held still without a pause."""
        self._mixer.loops = {}

    def close(self) -> None:
        if self._speaker:
            self._speaker.delete()
        self._speaker, self._audible = None, False

    def _hit(self, world: World, hit: Collision) -> Tone | None:
        gain, pan = (1.0, 0.0) if hit.car in _own_cars(world) else _heard(world, hit.x, hit.y)
        if (prop := world.find(hit.other, Prop)) and prop.kind.mass:
            tone = Tone("knock", 0.6 * gain, 1.0, pan)
        else:
            force = min(hit.speed / 14, 1)
            tone = Tone("crash", 1.1 * gain * force**0.7, 1.3 - 0.45 * force, pan)
        when, loudness = self._last_hit
        if tone.gain < 0.05 or (0 <= world.time - when < _HIT_GAP and tone.gain < 2 * loudness):
            return None
        self._last_hit = world.time, tone.gain
        return tone


def engine_pitch(share: float, throttle: float) -> float:
    """It climbs with the share of top speed, and falls back a little at each change of gear."""
    gear, through = divmod(float(np.interp(share, _GEARS, (0, 1, 2, 3, 3.999))), 1)
    return 0.62 + 0.36 * gear + 0.75 * through + 0.1 * throttle


def _cue(world: World, event: object) -> Tone | None:
    match event:
        case CountdownBeep(number=number):
            return Tone("beep" if number else "go", 0.55)
        case LapDone(car=car) if car in _own_cars(world) and not world.events(CarFinished):
            return Tone("lap", 0.5)
        case CarFinished(car=car) if car in _own_cars(world):
            return Tone("finish", 0.6)
        case Clicked(screen=name) | ValueChanged(screen=name):
            if name == WINDOW or world.has(world.named(Screen, name), Pane):
                return Tone("click", 0.35)
    return None


def _own_cars(world: World) -> list[int]:
    return [
        seat.car
        for entity, (screen, seat) in world.each(Screen, Seat)
        if seat.car is not None and (screen.name == WINDOW or world.has(entity, Pane))
    ]


def _ear(world: World) -> Camera:
    """The window's camera, or in split screen the first pane's."""
    for _, (pane, camera) in world.each(Pane, Camera):
        if pane.area[2]:
            return camera
    return world.find(world.named(Screen, WINDOW), Camera) or Camera()


def _heard(world: World, x: float, y: float) -> tuple[float, float]:
    """The gain and pan of something at this place."""
    ear = _ear(world)
    away = complex(x - ear.x, y - ear.y) * cmath.rect(1 / _EARSHOT, -math.radians(ear.angle))
    return 0.6 * max(1 - abs(away), 0) ** 2, 0.8 * math.tanh(3 * away.real)


def _loops(world: World) -> Iterator[tuple[Hashable, Tone]]:
    motion, handling = world.columns(Motion), world.columns(Handling)
    own = [car for car in _own_cars(world) if world.has(car, Handling)][:_PLAYERS]
    cars = {car: (len(own) ** -0.5, 0.0) for car in own}
    ear = _ear(world)
    away = np.where(handling.present, (motion.x - ear.x) ** 2 + (motion.y - ear.y) ** 2, np.inf)
    near = (away < _EARSHOT**2).nonzero()[0]
    for row in near[away[near].argsort()[: len(own) + _RIVALS]].tolist():
        if len(cars) < len(own) + _RIVALS:
            cars.setdefault(motion.entities.item(row), _heard(world, motion.x[row], motion.y[row]))
    for car, (gain, pan) in cars.items():
        for sound, loudness, pitch in _car_sounds(world, world.row(car, Handling)):
            if gain * loudness > 0.004:
                yield (car, sound), Tone(sound, gain * loudness, pitch, pan)


def _car_sounds(world: World, row: int) -> Iterator[tuple[str, float, float]]:
    spec, handling = world.columns(CarSpec), world.columns(Handling)
    throttle, skid = world.columns(DriveInput).throttle.item(row), handling.skid.item(row)
    share = abs(handling.forward.item(row)) / max(spec.max_speed.item(row), 1)
    # A heavy car is deeper, and neighbours on the grid are a little out of tune.
    voice = (1200 / max(spec.mass.item(row), 100)) ** 0.3 * (1 - 0.023 * (row % 5))
    yield (
        "engine",
        0.2 + 0.16 * throttle + 0.08 * min(share, 1),
        voice * engine_pitch(share, throttle),
    )
    surface = world.columns(Ground).surface.item(row)
    if surface in (ASPHALT, KERB):
        yield "tyres", 0.3 * skid * skid, 0.9 + 0.2 * skid
    if surface != ASPHALT:
        rough = 0.3 * skid if surface == ICE else 0.5 * min(2 * share, 1) + 0.2 * skid
        yield "gravel", rough, (1.6 if surface == ICE else 0.8) + 0.5 * min(share, 1)
    yield "nitro", 0.55 * world.columns(Nitro).burning.item(row), 0.8 + 0.4 * min(share, 1.5)
