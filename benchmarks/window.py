"""The demo in a real window: how soon it starts, and its worst frames.

`python -m benchmarks.window 300` measures the frames for five minutes.
"""

import contextlib
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from types import ModuleType
from typing import TYPE_CHECKING

from benchmarks.harness import Result

if TYPE_CHECKING:
    from thumbdrive.session import Session

ROUNDS = 7
MENU_SECONDS = 5

_BLANK = """
import os, arcade
window = arcade.Window(1280, 720)
window.clear()
window.flip()
window.ctx.finish()
os._exit(0)
"""
# The command as a player runs it, but for what happens after each frame is shown.
_DEMO = """
import os, sys
from thumbdrive import cli
from thumbdrive.devices import window as module

def open_window(*arguments, real=module.open_window):
    window = real(*arguments)
    def flip(real=window.flip):
        real()
        {after_frame}
    window.flip = flip
    return window

module.open_window = open_window
{before}
cli.run(None, ["--data-dir", sys.argv[1], *sys.argv[3:]])
"""
_FIRST_FRAME = _DEMO.format(before="", after_frame="window.ctx.finish(); os._exit(0)")
_PLAY = _DEMO.format(
    before="from benchmarks.window import Player; player = Player(module, float(sys.argv[2]))",
    after_frame="player.note_frame()",
)


class Player:
    """Looks at the menu, lets the autopilot run a one-lap race on each track, and notes frames."""

    def __init__(self, window_module: ModuleType, seconds: float) -> None:
        from thumbdrive.files.reading import shipped

        self._tracks = itertools.cycle(shipped("tracks"))
        self._seconds = seconds
        self._began = self._last = 0.0
        self._frames = 0
        self._run_window = window_module.run_window
        vars(window_module)["run_window"] = self._run

    def note_frame(self) -> None:
        from thumbdrive.components import ChangeScene, Quit

        session, now = self._session, time.thread_time()
        # The first two frames are start-up, which has its own figure.
        if (frames := self._frames + 1) > 2:
            print(now - self._last, int(session.world is not self._world))
        else:
            self._began = time.monotonic()
        self._frames, self._last, self._world = frames, now, session.world
        in_menu = session.options.scene == session.game.start and not session.options.autopilot
        if time.monotonic() - self._began > self._seconds:
            session.post(Quit())
        elif session.race_over or (in_menu and session.world.time > MENU_SECONDS):
            race = {"autopilot": True, "laps": 1, "track": next(self._tracks)}
            session.post(ChangeScene("race", race))

    def _run(self, session: "Session", device: str | None) -> None:
        self._session, self._world = session, session.world
        self._run_window(session, device)


def run(seconds: float = 30) -> Iterator[Result]:
    with _display() as environment, tempfile.TemporaryDirectory() as data:
        # An installed program has its bytecode cached, whatever this shell asks for.
        environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{data}/bytecode"}

        def child(program: str, *arguments: str) -> tuple[float, str]:
            began = time.perf_counter()
            command = [sys.executable, "-c", program, data, *arguments]
            output = subprocess.check_output(command, env=environment, text=True)
            return time.perf_counter() - began, output

        # The first round fills the caches.
        rounds = [(child(_FIRST_FRAME)[0], child(_BLANK)[0]) for _ in range(ROUNDS + 1)][1:]
        ours, blank = map(statistics.median, zip(*rounds, strict=True))
        note = f"{ours:.2f} s against {blank:.2f} s"
        yield Result("First menu frame, to a blank Arcade window", ours / blank, "x", None, 2, note)

        lines = [line.split() for line in child(_PLAY, str(seconds))[1].splitlines()]
        simulated = child(_PLAY, "20", "--device", "notch")[1].split()[::2]
    frames = [1e3 * float(cost) for cost, _ in lines]
    steady = [1e3 * float(cost) for cost, new_scene in lines if new_scene == "0"]
    label, note = "Main thread's CPU per frame", f"{len(frames):,} frames in {seconds:g} s"
    yield Result(f"{label}, median", statistics.median(frames), "ms", note=note)
    in_simulator = 1e3 * statistics.median(map(float, simulated))
    yield Result(f"{label}, median, in the simulator", in_simulator, "ms")
    yield Result(f"{label}, 99.9th, within scenes", _worst_but_few(steady), "ms", at_most=8)
    # In a short run, one change of scene is itself a thousandth of the frames.
    target = 8 if seconds >= 300 else None
    note = f"{len(frames) - len(steady)} changes of scene; the longest frame {max(frames):.0f} ms"
    yield Result(f"{label}, 99.9th, of all", _worst_but_few(frames), "ms", None, target, note)


def _worst_but_few(times: list[float]) -> float:
    return statistics.quantiles(times, n=1000, method="inclusive")[-1]


@contextlib.contextmanager
def _display() -> Iterator[dict[str, str]]:
    """The desktop if there is one, or else a virtual X server."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield dict(os.environ)
        return
    if not shutil.which("Xvfb"):
        sys.exit("This benchmark needs a desktop, or Xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}"}
        finally:
            server.terminate()


if __name__ == "__main__":
    for result in run(*map(float, sys.argv[1:2])):
        print(result, flush=True)
