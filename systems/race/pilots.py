"""Rivals. They write `PilotInput`, and so drive by the same rules as a player."""

import numpy as np

from thumbdrive.components import (
    Car,
    Destination,
    Lock,
    Order,
    Pilot,
    PilotInput,
    Progress,
    ResetCar,
    Seated,
    Track,
    TrackPosition,
)
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.loops import Flags
from thumbdrive.systems.race.orders import follow_orders, take_orders
from thumbdrive.systems.race.racecraft import CRAWL, plan_laps
from thumbdrive.systems.race.steering import Cars, Wishes, work_controls
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.table import Columns
from thumbdrive.systems.world import World

THOUGHTS_PER_SECOND = 12
REVERSE_AFTER, REVERSE_FOR = 0.7, 0.9  # s
RESET_AFTER = 6.0  # s without gaining ground
_THOUGHTS_PER_CHECK = 6
_GAIN = 4.0  # m


@system(Stage.INTENT, owns=(PilotInput,), before="aggregate_input")
def pilot_cars(world: World) -> None:
    """Pilots think less often than the world ticks, but give up a seat at once."""
    if orders := world.events(Order):
        take_orders(world, orders)
    if not (out := world.columns(PilotInput)):
        return
    period = max(1, world.tick_rate // THOUGHTS_PER_SECOND)
    due = world.played_ticks % period == 0 and not world.paused
    if not (world.changes(Seated, Pilot, Destination) or due):
        return

    pilot, ordered = world.columns(Pilot), world.columns(Destination).present
    track, seconds = world.single(Track), period * world.dt * due
    free = ~world.columns(Seated).present & (ordered | ~pilot.standby)
    driving = pilot.present & (free | pilot.autopilot | world.columns(Progress).finished)
    racing = driving & ~ordered & world.columns(TrackPosition).present & (track is not None)
    driving &= ordered | racing
    if not np.count_nonzero(driving):
        out.floats[:] = 0.0
        return

    cars, lock = Cars(world), world.columns(Lock)
    if track:
        wishes = plan_laps(world, track, cars, seconds)
    else:
        wishes = Wishes(cars.spot.copy(), np.zeros(len(driving)), np.zeros(len(driving), bool))
    arrived = follow_orders(world, cars, wishes, seconds) if world.columns(Destination) else []
    # A car that is locked, or is waiting its turn, is not stuck.
    willing = (wishes.speed > CRAWL - 0.1) > (lock.game | lock.countdown | lock.editor)
    work_controls(cars, wishes, _back_out(pilot, cars, driving & willing, seconds), out)
    out.floats *= driving
    if track and due and world.played_ticks % (period * _THOUGHTS_PER_CHECK) == 0:
        _reset_the_lost(world, track, pilot, racing & willing, seconds * _THOUGHTS_PER_CHECK)
    for car in arrived:
        world.remove(car, Destination)


def _back_out(pilot: Columns, cars: Cars, trying: Flags, seconds: float) -> Flags:
    """Which cars are reversing, having been unable to go forward."""
    pilot.reverse_for[:] = np.maximum(pilot.reverse_for - seconds, 0.0)
    stuck = trying & (cars.speed < np.minimum(0.2 * cars.spec.acceleration, 1.0))
    pilot.stuck_for[:] = (pilot.stuck_for + seconds) * (stuck & (pilot.reverse_for == 0))
    pilot.reverse_for[pilot.stuck_for > REVERSE_AFTER] = REVERSE_FOR
    return np.asarray(pilot.reverse_for > 0)


def _reset_the_lost(
    world: World, track: Track, pilot: Columns, trying: Flags, seconds: float
) -> None:
    """As a last resort a pilot presses reset, as a player would."""
    along = world.columns(TrackPosition).along
    gain = loops.wrap(along - pilot.last_gain, track.length)
    content = ~trying | (pilot.lost_for == 0) | ((gain > _GAIN) & ~world.columns(Progress).astray)
    np.copyto(pilot.last_gain, along, where=content)
    pilot.lost_for[:] = pilot.lost_for * ~content + seconds
    for row in (pilot.lost_for > RESET_AFTER).nonzero()[0]:
        pilot.lost_for[row] = pilot.reverse_for[row] = pilot.stuck_for[row] = 0.0
        if car := world.find(pilot.entities.item(row), Car):
            world.emit(ResetCar(car.name))
