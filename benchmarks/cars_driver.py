"""A scripted stand-in for a player: it sees the car 200 ms late, and has only on/off keys."""

import cmath
import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from benchmarks.harness import Result
from thumbdrive.components import (
    KERB_WIDTH,
    SURFACES,
    Car,
    CarModel,
    Collision,
    Handling,
    Key,
    Motion,
    Progress,
    Stride,
    Track,
    TrackPosition,
)
from thumbdrive.files.reading import shipped
from thumbdrive.options import Options
from thumbdrive.session import Session

REACTION = 0.2  # s
GLANCE = 1 / 30  # s between decisions


@dataclass(frozen=True)
class Style:
    daring: float = 1.0  # corner speed, over what the car's turn rate allows on the centre line
    aim: float = 0.45  # s of travel to the point on the centre line that it steers for
    nitro: bool = False
    drift: bool = False


@dataclass(frozen=True)
class Sight:
    position: complex
    velocity: complex
    heading: float  # radians
    turning: float  # rad/s
    node: int
    sliding: bool


class KeyDriver:
    """It knows the track, and guesses where the car has got to from how it was moving."""

    def __init__(self, track: Track, model: CarModel, style: Style) -> None:
        self.track, self.model, self.style = track, model, style
        self.centre = (track.centre[:, 0] + 1j * track.centre[:, 1]).tolist()
        self.grips = [SURFACES[index].grip for index in track.surface]
        window = np.arange(-8, 9) + np.arange(len(self.centre))[:, None]
        self.bends = np.take(track.curvature, window, mode="wrap").mean(axis=1).tolist()
        self.limits = self._speed_limits()
        self._sights: deque[Sight] = deque(maxlen=round(REACTION / GLANCE) + 1)

    def keys(self, now: Sight) -> set[str]:
        """Call it every `GLANCE`. It acts on what it was shown `REACTION` ago."""
        self._sights.append(now)
        seen, style, model = self._sights[0], self.style, self.model
        speed = abs(seen.velocity)

        def ahead(seconds: float, metres: float = 0.0) -> int:
            nodes = (speed * seconds + metres) / self.track.spacing
            return (seen.node + round(nodes)) % len(self.centre)

        grip = self._grip(ahead(0.3)) * (model.slide_grip if seen.sliding else 1)
        lag = min(0.02 / -math.log(model.drift) / grip, 0.6)  # s by which the path trails the nose
        position = seen.position + seen.velocity * cmath.rect(0.3, seen.turning * 0.15)
        target = self.centre[ahead(0.3 + style.aim + lag, 5.0)] - position
        course = seen.heading + seen.turning * 0.12
        slip = cmath.phase(seen.velocity * cmath.rect(1, -seen.heading)) if speed > 5 else 0.0
        error = cmath.phase(target * cmath.rect(1, -course - slip * 0.5)) - seen.turning * 0.12

        keys = {"LEFT"} if error > 0.05 else {"RIGHT"} if error < -0.05 else set()
        limit = self.limits[ahead(0.35)]
        keys.add("DOWN" if speed > limit + 1.5 else "UP")
        if style.nitro and min(self.limits[ahead(t)] for t in (0.4, 1.0, 1.6)) > speed + 6:
            keys.add("LSHIFT")
        bend = self.bends[ahead(0.55)]
        tight = abs(bend) * speed > 0.75 * math.radians(model.turn_rate)
        if style.drift and tight and bend * error > 0 and not seen.sliding:
            keys.add("SPACE")
        return keys

    def _grip(self, node: int) -> float:
        return 1 + (self.grips[node] - 1) * self.model.surface_effect

    def _speed_limits(self) -> list[float]:
        turn = self.style.daring * math.radians(self.model.turn_rate)
        limits = [
            min(turn * self._grip(node) ** 0.4 / max(abs(bend), 1e-4), 100.0)
            for node, bend in enumerate(self.bends)
        ]
        slowing = 1.4 * self.model.braking * self.track.spacing
        for node in range(len(limits) - 2, -len(limits), -1):
            limits[node] = min(limits[node], math.sqrt(limits[node + 1] ** 2 + slowing))
        return limits


def clean_lap(track_name: str, car_name: str, style: Style) -> float:
    """Seconds for a lap alone from rest, by key events through the whole pipeline.

    It is infinite if the car hits anything, or if its middle goes beyond the kerbs.
    """
    options = Options(scene="race", track=track_name, car=car_name, rivals=0, laps=1)
    with Session(options=options) as session:
        world = session.world
        ((car, about),), ((_, track),) = world.each(Car), world.each(Track)
        motion, place = world.get(car, Motion), world.get(car, TrackPosition)
        stride, handling = world.get(car, Stride), world.get(car, Handling)
        driver, progress = KeyDriver(track, about.model, style), world.get(car, Progress)
        held: set[str] = set()
        while not progress.finished:
            side = track.left if place.offset > 0 else track.right
            off_road = abs(place.offset) > side.width.item(place.node) + KERB_WIDTH
            if off_road or world.time > track.length / 8:
                return math.inf
            sight = Sight(
                complex(motion.x, motion.y),
                complex(motion.vx, motion.vy),
                math.radians(motion.heading),
                math.radians(stride.turn + motion.spin),
                place.node,
                handling.slide > 0.3,
            )
            before, held = held, driver.keys(sight)
            for key in sorted(before ^ held):
                session.post(Key(key, key in held))
            for _ in range(session.ticks_in(GLANCE)):
                session.step()
                if world.events(Collision):
                    return math.inf
        return progress.finish_time


def best_clean_lap(track: str, *, nitro: bool = False, drift: bool = False) -> float:
    """The sport car's, with as much daring as the technique allows."""
    for daring in (1.6, 1.3, 1.15, 1.0):
        styles = (Style(daring, aim, nitro, drift) for aim in (0.45, 0.55))
        if (best := min(clean_lap(track, "sport", style) for style in styles)) < math.inf:
            break
    return best


def run() -> Iterator[Result]:
    for track in shipped("tracks"):
        plain = best_clean_lap(track)
        yield Result(f"{track}, best clean lap on keys", plain, "s", at_most=70)
        for technique in ("nitro", "drift"):
            gain = plain - best_clean_lap(track, **{technique: True})
            yield Result(f"{track}, gained by {technique}", gain, "s", at_least=0.05)
