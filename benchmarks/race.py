"""Whole ticks of a race beside the plain loop, and the time that a track takes to load."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.harness import Result, interleaved, micros
from benchmarks.race_peer import PlainRace
from thumbdrive.components import SKILLS, Progress
from thumbdrive.files.cars import load_car
from thumbdrive.files.tracks import load_track
from thumbdrive.options import Options
from thumbdrive.session import Session

_COUNTDOWN_TICKS = 360


def write_circuit(folder: Path, length: float) -> Path:
    """A CSV with a point every 5 m, and bends of about the same size whatever its length."""
    angle = np.linspace(0, 2 * np.pi, round(length / 5), endpoint=False)
    waves = max(2, round(length / 420))
    ripple = 0.75 / waves * np.sin(waves * angle) + 0.17 / waves * np.sin((2 * waves + 1) * angle)
    loop = np.exp(1j * angle) * (1 + ripple * min(1, length / 1000))
    loop *= length / np.abs(loop - np.roll(loop, 1)).sum()
    path = folder / f"circuit-{length:.0f}.csv"
    table = np.column_stack([loop.real, loop.imag, np.full((len(loop), 2), 7.0)])
    np.savetxt(path, table, "%.3f", ",", header="x_m,y_m,w_tr_right_m,w_tr_left_m")
    return path


def race_peer(track: str, cars: int, seconds: int, settle: int) -> tuple[float, float, str]:
    """Seconds per tick for us and the plain loop, from `settle` seconds after the start."""
    options = Options(scene="race", track=track, rivals=cars - 1, laps=9, autopilot=True)
    skills = [SKILLS[options.skill]] * (cars - 1) + [SKILLS["hard"]]
    peer = PlainRace(load_track(track), load_car(options.car), skills)
    with Session(options=options) as session, closing(peer.loop):
        for _ in range(_COUNTDOWN_TICKS + settle * 120):
            session.step()
        for _ in range(settle * 120):
            peer.step()
        start = session.world.columns(Progress).distance.mean()
        peer_start = np.mean([racer.distance for racer in peer.racers])
        ours, plain = interleaved(session.step, peer.step, calls=120, rounds=seconds - 1)
        driven = session.world.columns(Progress).distance.mean() - start
    peer_driven = np.mean([racer.distance for racer in peer.racers]) - peer_start
    return ours, plain, f"{micros(ours, plain)}; {driven:.0f} m against {peer_driven:.0f} m a car"


def _loading(folder: Path) -> Iterator[Result]:
    for length in (300, 2_500, 25_000):
        path = str(write_circuit(folder, length))
        (seconds,) = interleaved(lambda path=path: load_track(path), calls=1, rounds=3)  # type: ignore[misc]
        yield Result(f"Load a track of {length:,} m from CSV", seconds * 1000, "ms")
        began = time.process_time()
        with Session(options=Options(scene="race", track=path)) as session:
            session.step()
            seconds = time.process_time() - began
        yield Result(
            f"Load {length:,} m, set up a race and run its first tick", seconds * 1000, "ms"
        )


def run() -> Iterator[Result]:
    ours, plain, note = race_peer("harbour", 8, seconds=40, settle=0)
    yield Result(
        "8-car race, against real time", 1 / 120 / ours, "x", at_least=30, note=micros(ours)
    )
    yield Result("8-car race, against the plain loop", plain / ours, "x", note=note)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for cars, length, target in ((100, 2_500, None), (1_001, 25_000, 10)):
            ours, plain, note = race_peer(str(write_circuit(folder, length)), cars, 10, settle=5)
            label = f"{cars:,}-car race on {length / 1000:g} km, against the plain loop"
            yield Result(label, plain / ours, "x", at_least=target, note=note)
        yield from _loading(folder)
