"""Times each local player's laps against the best one, and drives that lap's ghost."""

from bisect import bisect_right
from dataclasses import dataclass, field
from operator import itemgetter

from thumbdrive import Setup, Stage, World, system
from thumbdrive.components import (
    Car,
    Decal,
    LapDone,
    Motion,
    Pilot,
    Progress,
    Prop,
    Race,
    Seated,
    Track,
)
from thumbdrive.demo.records import (
    MAX_SAMPLES,
    GhostLoaded,
    Lap,
    NewRecord,
    Records,
    Sample,
    post_ghost,
    record_key,
)

_SAMPLES_PER_SECOND = 20
_TIME, _DISTANCE = 0, 1  # columns of a Sample
_GHOST_TINT = (170, 225, 255, 165)


@dataclass(slots=True)
class Stopwatch:
    """On each local player's car. Written by `take_ghosts` and `time_laps`."""

    key: str  # of its record
    record: float = 0.0  # s; 0 if there is none
    new_record: int = 0  # the lap of this race that set it
    best: Lap = field(default_factory=Lap)  # the lap to beat
    laps: list[float] = field(default_factory=list)
    gain: float | None = None  # s by which the last lap missed the lap to beat
    samples: list[Sample] = field(default_factory=list)
    interval: float = 0.0  # s between samples, once a long lap has thinned them
    by_hand: bool = True  # no pilot has driven any of this lap


@dataclass(frozen=True, slots=True)
class Ghost:
    """Beside a `Decal`, which repeats the lap that `car` has to beat."""

    car: int


def start_stopwatch(world: World, setup: Setup, track: Track, entity: int) -> None:
    car = world.get(entity, Car)
    key = record_key(track, car.model)
    world.set(entity, Stopwatch(key, world.resource(Records).laps.get(key, 0.0)))
    post_ghost(setup, car.name, key)


def add_ghost(world: World, car: int) -> None:
    world.spawn(Ghost(car), Decal(world.get(car, Car).model.image, width=0, height=0))


def lap_delta(world: World, car: int, track: Track) -> float | None:
    """Seconds behind the lap to beat, at this point of the lap."""
    watch, progress = world.find(car, Stopwatch), world.get(car, Progress)
    if watch is None or progress.finished:
        return None
    then = _between(watch.best, _DISTANCE, progress.furthest - progress.laps * track.length)
    return None if then is None else world.play_time - progress.lap_start - then[_TIME]


# In FRAME, as a ghost may arrive while the race is paused.
@system(Stage.FRAME, on=(GhostLoaded,))
def take_ghosts(world: World) -> None:
    for event in world.events(GhostLoaded):
        if watch := world.find(world.named(Car, event.car), Stopwatch):
            watch.best, watch.record = event.lap, watch.record or event.lap.time


@system(Stage.RULES)
def time_laps(world: World) -> None:
    laps = world.events(LapDone)
    due = world.played_ticks % max(1, world.tick_rate // _SAMPLES_PER_SECOND) == 0
    if not (laps or due):
        return
    race, track = world.single(Race), world.single(Track)
    if race is None or race.start is None or track is None:
        return
    for done in laps:
        if watch := world.find(done.car, Stopwatch):
            _finish_lap(world, track, watch, done)
    for car, (watch, progress) in world.each(Stopwatch, Progress) if due else ():
        if not progress.finished:
            watch.by_hand &= world.has(car, Seated) and not world.get(car, Pilot).autopilot
            distance = progress.furthest - progress.laps * track.length
            _note(watch, _sample(world, car, world.play_time - progress.lap_start, distance))


@system(Stage.RULES)
def drive_ghosts(world: World) -> None:
    for _, (ghost, decal) in world.each(Ghost, Decal):
        watch, progress = world.find(ghost.car, Stopwatch), world.find(ghost.car, Progress)
        race = world.single(Race)
        if not (watch and progress and race) or race.start is None:
            continue
        now = world.play_time - progress.lap_start
        sample = None if progress.finished else _between(watch.best, _TIME, now)
        if sample is None:
            decal.width = decal.height = 0
            continue
        moving_on = decal.width and now > world.dt
        decal.last = (decal.x, decal.y, decal.heading) if moving_on else None
        decal.x, decal.y, decal.heading = sample[2:]
        model = world.get(ghost.car, Car).model
        decal.width, decal.height, decal.tint = model.length, model.width, _GHOST_TINT


def _sample(world: World, car: int, time: float, distance: float) -> Sample:
    motion = world.get(car, Motion)
    x, y, heading = round(motion.x, 2), round(motion.y, 2), round(motion.heading, 1)
    return round(time, 3), round(distance, 2), x, y, heading


def _note(watch: Stopwatch, sample: Sample) -> None:
    samples = watch.samples
    if not samples or sample[_TIME] - samples[-1][_TIME] >= watch.interval:
        samples.append(sample)
    if len(samples) >= MAX_SAMPLES:
        del samples[1::2]
        watch.interval = sample[_TIME] / len(samples)


def _finish_lap(world: World, track: Track, watch: Stopwatch, done: LapDone) -> None:
    end = _sample(world, done.car, done.time, track.length)
    lap = Lap(done.time, (*watch.samples, end))
    watch.laps.append(lap.time)
    watch.gain = lap.time - watch.best.time if watch.best.time else None
    if done.timed and not 0 < watch.best.time <= lap.time:
        watch.best = lap
    fair = done.timed and watch.by_hand and _is_intact(world, track)
    if fair and not 0 < watch.record <= lap.time:
        watch.record, watch.new_record = lap.time, done.lap
        world.emit(NewRecord(watch.key, lap))
    watch.samples, watch.interval, watch.by_hand = [(0.0, 0.0, *end[2:])], 0.0, True


def _is_intact(world: World, track: Track) -> bool:
    """Whether none of the track's own obstacles has been demolished."""
    return all(world.named(Prop, prop.name) is not None for prop in track.props if prop.solid)


def _between(lap: Lap, column: int, value: float) -> list[float] | None:
    """The lap where that column has this value, or None if it never does."""
    index = bisect_right(lap.samples, value, key=itemgetter(column))
    if not 0 < index < len(lap.samples):
        return None
    before, after = lap.samples[index - 1 : index + 1]
    share = (value - before[column]) / (after[column] - before[column])
    return [start + (end - start) * share for start, end in zip(before, after, strict=True)]
