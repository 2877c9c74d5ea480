"""What a frame costs: the demo's race, a long circuit beside a short one, and 1,000 cars."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.harness import Result, interleaved, micros
from thumbdrive.components import WINDOW, CarModel, Motion, View
from thumbdrive.demo import GAME
from thumbdrive.devices.opengl import load_arcade, open_window
from thumbdrive.options import Options
from thumbdrive.session import Session
from thumbdrive.systems import World
from thumbdrive.systems.driving import spawn_car
from thumbdrive.systems.render import render_systems
from thumbdrive.systems.render.cars import Cars

if TYPE_CHECKING:
    import arcade

SIZE = (1280, 720)
TRACKS = ("harbour", "crossroads", "canyon", "glacier")
FRAMES = 200
SKIPPED_TICKS = 22  # between timed frames, so that they sample about a lap


def _race(track: str) -> Session:
    options = Options(scene="race", track=track, autopilot=True, settings={"touch_controls": True})
    return Session(GAME, options, extra_systems=render_systems())


def _frames(
    window: "arcade.Window", tracks: list[str], clock: Callable[[], float], tick: bool
) -> list[list[float]]:
    """The times of each track's frames. The tracks take turns, so that noise hits them alike."""
    from thumbdrive.systems.render import Renderer

    with ExitStack() as stack:
        races = [(stack.enter_context(_race(track)), Renderer(window.ctx)) for track in tracks]
        times: list[list[float]] = [[] for _ in tracks]
        for _ in range(FRAMES // 20):
            for (session, renderer), taken in zip(races, times, strict=True):
                for _ in range(20):
                    for _ in range(SKIPPED_TICKS):
                        session.step()
                    began = clock()
                    if tick:
                        session.advance(1 / 60)
                    session.present()
                    renderer.draw(session.world, WINDOW, session.alpha)
                    window.flip()
                    window.ctx.finish()
                    taken.append(clock() - began)
    return times


def _write_circuit(folder: Path, length: float) -> str:
    """A ring with a bend about every 250 m, so that any length looks the same from a car."""
    turn = np.linspace(0, 2 * np.pi, round(length / 5), endpoint=False)
    line = (length / (2 * np.pi) + 18 * np.sin(round(length / 250) * turn)) * np.exp(1j * turn)
    line *= length / abs(line - np.roll(line, 1)).sum()
    path = folder / f"ring-{length:.0f}.csv"
    np.savetxt(path, np.c_[line.real, line.imag], "%.3f", ",")
    return str(path)


def _thousand_cars(window: "arcade.Window") -> Result:
    """Both sides put every car's pose between two ticks into a buffer on the GPU."""
    import arcade

    from thumbdrive.systems.render.atlas import Atlas
    from thumbdrive.systems.render.images import image_path

    atlas, buffer = Atlas(window.ctx), window.ctx.buffer(reserve=1 << 20, usage="stream")
    view = View(alpha=0.5, pixel=0.3, bounds=(0, 0, 384, 216))
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    texture = arcade.load_texture(image_path("cars/classic"))
    with World() as world:
        for number in range(1000):
            spawn_car(world, CarModel(), f"car-{number}", number % 40 * 9, number // 40 * 8, number)
            sprites.append(arcade.Sprite(texture))
        motion, cars = world.columns(Motion), Cars()
        # The sprites are handed their poses ready-made, in two sets so that each frame moves them.
        poses = [(motion.floats[:3].T + shift).tolist() for shift in (0.0, 0.5)]

        def ours() -> None:
            buffer.write(cars.quads(world, view, atlas).tobytes())

        def theirs() -> None:
            poses.reverse()
            for sprite, (x, y, heading) in zip(sprites, poses[0], strict=True):
                sprite.position, sprite.angle = (x, y), -heading
            sprites.write_sprite_buffers_to_gpu()

        fast, slow = interleaved(ours, theirs)
    label = "Preparing 1,000 moving cars, against 1,000 Sprites"
    return Result(label, slow / fast, "x", at_least=5, note=micros(fast, slow))


def run() -> Iterator[Result]:
    load_arcade(window=False)
    window = open_window(SIZE, "Thumbdrive benchmark")
    window.set_vsync(False)
    note = window.ctx.info.RENDERER
    for track, times in zip(
        TRACKS, _frames(window, [*TRACKS], time.perf_counter, True), strict=True
    ):
        label = f"Median frame of the 8-car demo at 1280 x 720, {track}"
        yield Result(label, statistics.median(times) * 1000, "ms", at_most=14, note=note)

    with tempfile.TemporaryDirectory() as folder:
        rings = [_write_circuit(Path(folder), length) for length in (7000, 1000)]
        long, short = map(statistics.median, _frames(window, rings, time.process_time, False))
    label = "CPU time to draw a 7 km circuit, over a 1 km one"
    yield Result(label, long / short, "x", at_most=1.1, note=micros(long, short))
    yield _thousand_cars(window)
    window.close()
