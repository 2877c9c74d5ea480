"""Runs a game with no window, and reports the results."""

import time

from thumbdrive.components import (
    Car,
    ChangeScene,
    PhonesStatus,
    Player,
    Progress,
    Race,
    Screen,
    Seat,
    Standing,
)
from thumbdrive.session import Session
from thumbdrive.systems import World

_FRAME = 1 / 60  # s
_RESULTS_SHOWN = 8.0  # s between one race and the next, for guests


def run_flat_out(session: Session) -> None:
    while not (session.finished or session.race_over):
        session.step()


def run_in_real_time(session: Session) -> None:
    """For phones. With no host to start races, one starts whenever guests are waiting for it."""
    last, waited = time.perf_counter(), 0.0
    while not session.finished:
        time.sleep(max(0.0, last + _FRAME - time.perf_counter()))
        elapsed, last = time.perf_counter() - last, time.perf_counter()
        session.advance(elapsed)
        session.present()
        waited = waited + elapsed if _guests_are_waiting(session.world) else 0.0
        raced = any(seat.car for _, (_, seat) in session.world.each(Player, Seat))
        if waited > (_RESULTS_SHOWN if raced else 0):
            session.step([ChangeScene()])
            waited = 0.0


def _guests_are_waiting(world: World) -> bool:
    away = (world.single(PhonesStatus) or PhonesStatus()).away
    guests = [
        world.find(seat.car, Progress)
        for _, (_, screen, seat) in world.each(Player, Screen, Seat)
        if screen.name not in away
    ]
    idle = all(progress is None or progress.finished for progress in guests)
    return bool(guests) and idle and world.single(Race) is not None


def results(session: Session) -> str:
    world = session.world
    seconds = session.tick / session.options.tick_rate
    lines = [f"Ran {session.options.scene} for {seconds:.2f} s ({session.tick} ticks)."]
    rows = sorted(world.each(Standing, Progress, Car), key=lambda row: row[1][0].place)
    if rows:
        lines.append(
            f"{'Place':>5}  {'Car':<16}{'Driver':<18}{'Laps':>4}{'Best lap':>11}{'Time':>11}"
        )
    for _, (standing, progress, car) in rows:
        lines.append(
            f"{standing.place:>5}  {car.name:<16}{car.driver:<18}{progress.laps:>4}"
            f"{lap_time(progress.best_lap):>11}{lap_time(progress.finish_time):>11}"
        )
    return "\n".join(lines)


def lap_time(seconds: float) -> str:
    """As 1:02.345, or a dash for 0, which stands for no time."""
    if seconds <= 0:
        return "-"
    minutes, thousandths = divmod(round(seconds * 1000), 60_000)
    return f"{minutes}:{thousandths / 1000:06.3f}"
