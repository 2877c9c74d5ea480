"""Best laps and their ghosts, kept between runs."""

import hashlib
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct, field
from numpy.typing import ArrayLike

from thumbdrive import Document, SavedData, Session, Setup, World
from thumbdrive.components import CarFinished, CarModel, Event, Seated, Track

# At some 45 bytes each, a ghost stays far below the 1 MB that a line of a trace may hold.
MAX_SAMPLES = 8000

_Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
_Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Sample = tuple[_Seconds, _Number, _Number, _Number, _Number]  # s, m along the lap, x, y, heading


class Lap(Struct, frozen=True, forbid_unknown_fields=True):
    time: _Seconds = 0.0  # 0 for no lap
    samples: Annotated[tuple[Sample, ...], Meta(max_length=MAX_SAMPLES)] = ()


class Records(Struct, frozen=True, forbid_unknown_fields=True):
    """Also a resource. It is only ever drawn, so a replay does not need it."""

    laps: dict[str, _Seconds] = field(default_factory=dict)  # by `record_key`
    raced: bool = False  # the player has finished a race, and so knows the keys


class GhostLoaded(Event, tag="ghost", frozen=True):
    car: str  # the car that is to be measured against it
    lap: Lap


class NewRecord(Struct, frozen=True):
    """An event: asks for this lap to be saved."""

    key: str
    lap: Lap


_RECORDS = Document("thumbdrive-demo-records", 1, Records)
_GHOST = Document("thumbdrive-demo-ghost", 1, Lap)


def record_key(track: Track, model: CarModel) -> str:
    """From all that bears on a lap's time and nothing else, so a file can be moved or renamed."""
    solid = [prop for prop in track.props if prop.solid]
    parts: tuple[ArrayLike, ...] = (
        *(track.centre, track.surface, track.verge),
        *(side.width for side in (track.left, track.right)),
        *(side.wall for side in (track.left, track.right)),
        *(np.append(patch.outline, patch.surface) for patch in track.patches),
        *(fence.points for fence in track.fences),
        [(p.x, p.y, p.heading, p.kind.radius, p.kind.length, p.kind.mass or 0) for p in solid],
    )
    digest = hashlib.sha256()
    for part in parts:
        # To the centimetre, as the last bits differ between machines.
        digest.update(np.rint(np.multiply(part, 100.0)).astype("<i8").tobytes() + b"|")
    plain = msgspec.structs.replace(model, name="car", description="", image="car")
    digest.update(msgspec.json.encode(plain))
    return digest.hexdigest()[:24]


def load_records(setup: Setup) -> Records:
    return setup.saved.load("records", _RECORDS) if setup.saved else Records()


def post_ghost(setup: Setup, car: str, key: str) -> None:
    if setup.saved and (lap := setup.saved.load(f"ghosts/{key}", _GHOST)).time:
        setup.post(GhostLoaded(car, lap))


def save_records(session: Session, world: World) -> None:
    events = world.events(NewRecord, CarFinished)
    if not events or session.saved is None or session.replaying:
        return
    # A plugin can change how a car drives.
    altered = any(plugin.source for plugin in session.repertoire.plugins)
    for event in events:
        if isinstance(event, NewRecord):
            if not altered:
                _save_lap(session.saved, event.key, event.lap)
        elif world.has(event.car, Seated) and not session.options.autopilot:
            session.saved.update("records", _RECORDS, lambda old: Records(old.laps, raced=True))


def _save_lap(saved: SavedData, key: str, lap: Lap) -> None:
    """Compared with what is on disk, which another copy of the game may have bettered."""

    def with_lap(old: Records) -> Records:
        return Records(old.laps | {key: min(lap.time, old.laps.get(key) or lap.time)}, old.raced)

    saved.update("records", _RECORDS, with_lap)
    saved.update(f"ghosts/{key}", _GHOST, lambda old: old if 0 < old.time <= lap.time else lap)
