"""Puts cars back on the track."""

import numpy as np

from thumbdrive.components import (
    Car,
    CarReset,
    Countdown,
    KeyPress,
    Lock,
    Motion,
    Progress,
    Rejected,
    RejoinPack,
    ResetCar,
    Screen,
    Seat,
    Track,
    TrackPosition,
)
from thumbdrive.systems.driving.spawning import place_car
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.race.route import current_route
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

# The spots that are tried, best first: metres back, and the share of the way across the road.
_BACK = np.repeat(np.arange(3.0, 60, 6), 3)
_ACROSS = np.tile([0.5, 0.15, 0.85], len(_BACK) // 3)
_ROOM = 6.0  # m to the nearest car
_BEHIND_PACK = 6.0  # m


@system(Stage.INTENT, on=(ResetCar, RejoinPack, KeyPress))
def reset_cars(world: World) -> None:
    """Carry out `ResetCar`, `RejoinPack` and the reset key. Only the second can gain ground."""
    if not (events := world.events(ResetCar, RejoinPack, KeyPress)):
        return
    track, done = world.single(Track), set()
    for event in events:
        car = _car_for(world, event)
        if track is None or car is None or car in done or world.each(Countdown):
            continue
        if not world.has(car, TrackPosition):
            continue
        done.add(car)
        if isinstance(event, RejoinPack):
            _rejoin(world, track, car, event)
        else:
            progress = world.find(car, Progress)
            # A car that skipped part of the track goes back to where it left.
            owed = progress.furthest - progress.distance if progress and progress.astray else 0.0
            _put_back(world, track, car, owed)


def _car_for(world: World, event: ResetCar | RejoinPack | KeyPress) -> int | None:
    if not isinstance(event, KeyPress) and event.value is not None:
        return _named(world, event, event.value)
    seat = world.find(world.named(Screen, event.screen), Seat)
    car = seat.car if seat else None
    if isinstance(event, KeyPress):
        lock = world.find(car, Lock)
        return car if event.action == "reset" and (lock is None or lock.can_control) else None
    return car


def _named(world: World, event: ResetCar | RejoinPack, name: str) -> int | None:
    if (car := world.named(Car, name)) is None:
        world.emit(Rejected(event, f"there is no car named {name!r}"))
    return car


def _rejoin(world: World, track: Track, car: int, event: RejoinPack) -> None:
    progress = world.columns(Progress)
    furthest = np.where(progress.present, progress.distance, -np.inf).argmax()
    leader = (
        _named(world, event, event.behind) if event.behind else progress.entities.item(furthest)
    )
    if leader is None or leader == car or not all(world.has(c, Progress) for c in (leader, car)):
        return
    gap = world.get(leader, Progress).distance - world.get(car, Progress).distance
    motion = world.get(leader, Motion)
    speed = float(np.hypot(motion.vx, motion.vy))
    # Whole laps are not made up.
    _put_back(world, track, car, float(np.fmod(gap, track.length)) - _BEHIND_PACK, speed)


def _put_back(
    world: World, track: Track, car: int, shift: float, speed: float | None = None
) -> None:
    """Move a car `shift` metres along the track, and then back to the first spot that is free."""
    course, way = course_of(track), current_route(world, track).way
    progress, motion = world.find(car, Progress), world.columns(Motion)
    along = (progress.distance if progress else world.get(car, TrackPosition).along) + shift - _BACK
    nodes = course.node_at(along)
    offsets = way.low[nodes] + _ACROSS * (way.high - way.low)[nodes]
    spots, directions = course.spot(along, offsets)

    others = (motion.x + 1j * motion.y)[motion.present & (motion.entities != car)]
    others = others[np.abs(others - spots[0]) < _BACK[-1] + 40]
    room = np.abs(spots[:, None] - others).min(axis=1, initial=_ROOM)
    best = int((room - _ROOM / 2 * track.junction[nodes]).argmax())
    spot, direction = complex(spots[best]), complex(directions[best])
    place_car(world, car, spot.real, spot.imag, float(np.degrees(np.angle(direction))))
    if speed is not None:
        world.update(car, Motion, vx=speed * direction.real, vy=speed * direction.imag)
    world.emit(
        CarReset(car, along.item(best) % course.length, shift - _BACK.item(best), speed is not None)
    )
