"""A race: where each car is on the track, how far it has come, and who drives the rivals."""

import math
from dataclasses import dataclass

from msgspec import Struct

from thumbdrive.components.columnar import Columnar
from thumbdrive.components.commands import Command
from thumbdrive.components.events import Name

__all__ = [
    "SKILLS",
    "CarFinished",
    "CarReset",
    "CountdownBeep",
    "Destination",
    "LapDone",
    "Pilot",
    "Progress",
    "Race",
    "RejoinPack",
    "Standing",
    "TrackPosition",
]

SKILLS = {"easy": 0.2, "medium": 0.6, "hard": 1.0}


@dataclass(frozen=True, slots=True)
class Race:
    """A world has at most one. Written by `count_laps`."""

    laps: int = 3  # 0 for no end
    start: float | None = None  # `world.play_time` when the countdown ended
    finishers: int = 0
    finished: bool = False  # every car has


class TrackPosition(Columnar):
    """Where a car is, measured along the track. Written by `locate_cars`."""

    node: int = -1  # the last that it passed; -1 until it has been looked for
    along: float = 0.0  # m from the start line, 0 to the track's length
    offset: float = 0.0  # m to the left of the centre line
    moved: float = 0.0  # m along the track in this tick; negative for backwards
    jumped: bool = False  # it was put here in this tick, and did not drive here
    off_course: bool = False  # it is outside the walls


class Progress(Columnar):
    """How far round a car has come. Written by `count_laps`. Times are seconds, and 0 for none.

    The running lap's time is `world.play_time - lap_start`, once `Race.start` is set.
    """

    distance: float = 0.0  # m past the start line, over all laps; negative on the grid
    furthest: float = -math.inf  # the greatest distance so far
    astray: bool = False  # it has skipped part of the track, and must go back or reset
    laps: int = 0  # finished
    lap_start: float = 0.0  # in `world.play_time`
    last_lap: float = 0.0
    best_lap: float = 0.0
    finish_time: float = 0.0  # from `Race.start`
    finished: bool = False
    timed: bool = True  # False if the car was carried forward in this lap, which sets no record


class Standing(Columnar):
    """Written by `rank_cars`, several times a second and whenever a car finishes."""

    place: int = 0  # from 1
    wrong_way: bool = False  # it is going backwards, or is astray
    backwards_for: float = 0.0  # s


class Pilot(Columnar):
    """Makes `pilot_cars` drive a car, except while a player who is still racing sits in it."""

    skill: float = SKILLS["medium"]  # 0 to 1
    autopilot: bool = False  # drive even then
    standby: bool = False  # a player's car: do not drive it until it has finished
    # What the pilot has in mind. `pilot_cars` keeps these up.
    lane: float = 0.0  # m to the left of the racing line
    stuck_for: float = 0.0  # s
    reverse_for: float = 0.0
    lost_for: float = 0.0  # s since it last gained ground
    last_gain: float = 0.0  # m along the track, where that was


class Destination(Columnar):
    """Where a pilot has been ordered to go. `pilot_cars` adds it, and removes it on arrival."""

    x: float = 0.0
    y: float = 0.0
    along: float = 0.0  # m along the track, if there is one
    nearest: float = math.inf  # m; a pilot that cannot get nearer gives up
    waited: float = 0.0  # s


class RejoinPack(Command, tag="rejoin_pack", frozen=True):
    """Carries the screen's car, or the one named, to just behind the car `behind`, at its speed.

    It is for a shared camera. The car's place follows, but the lap sets no record.
    """

    value: Name | None = None
    behind: Name | None = None  # None for the leader


class CountdownBeep(Struct, frozen=True):
    """An event: the countdown shows a new number."""

    number: int  # 0 is the start


class LapDone(Struct, frozen=True):
    """An event: a car has crossed the line after going all the way round."""

    car: int
    lap: int  # from 1
    time: float  # s
    best: bool  # the car's best so far
    timed: bool = True  # as in Progress


class CarFinished(Struct, frozen=True):
    """An event, after that of the car's last lap."""

    car: int
    place: int
    time: float  # s from the start


class CarReset(Struct, frozen=True):
    """An event: a car has been put back on the track, so cut the camera and end its skid marks."""

    car: int
    along: float = 0.0  # m from the start line, where it is now
    moved: float = 0.0  # m along the track, from the distance that it had
    carried: bool = False  # by RejoinPack
