"""Track geometry, laps and rivals."""

from thumbdrive.systems.race.building import build_track
from thumbdrive.systems.race.countdown import count_down
from thumbdrive.systems.race.grid import Entrant, GridFull, spawn_track, start_race
from thumbdrive.systems.race.ground import sense_ground
from thumbdrive.systems.race.laps import count_laps
from thumbdrive.systems.race.locating import locate_cars
from thumbdrive.systems.race.pilots import pilot_cars
from thumbdrive.systems.race.plan import BadTrack, TrackPlan
from thumbdrive.systems.race.resetting import reset_cars
from thumbdrive.systems.race.standings import rank_cars
from thumbdrive.systems.schedule import System

__all__ = [
    "RACE",
    "BadTrack",
    "Entrant",
    "GridFull",
    "TrackPlan",
    "build_track",
    "count_down",
    "count_laps",
    "locate_cars",
    "pilot_cars",
    "rank_cars",
    "reset_cars",
    "sense_ground",
    "spawn_track",
    "start_race",
]

RACE: tuple[System, ...] = (
    reset_cars,
    pilot_cars,
    locate_cars,
    sense_ground,
    count_down,
    count_laps,
    rank_cars,
)
