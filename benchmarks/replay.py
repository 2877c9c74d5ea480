"""How a replay's time and memory grow with the length of its trace."""

import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Result


def write_trace(path: Path, seconds: int) -> None:
    """A thumb that holds the throttle and another that works the joystick 60 times a second."""
    settings = {"touch_controls": True, "controller": "joystick"}
    with path.open("w") as file:

        def line(**fields: object) -> None:
            print(json.dumps(fields), file=file)

        line(format="thumbdrive-trace", version=1, duration=seconds, settings=settings)
        line(t=0, type="down", id=1, x=1232, y=76)
        line(t=0, type="down", id=2, x=84, y=84)
        for frame in range(60 * seconds):
            line(t=frame / 60, type="move", id=2, x=100 + 50 * math.sin(frame / 70), y=84)


def replay(path: Path) -> tuple[float, float]:
    """CPU seconds and peak MB of the whole command."""
    command = [sys.executable, "-m", "thumbdrive", "replay", str(path), "--json"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def run() -> Iterator[Result]:
    costs = {}
    with tempfile.TemporaryDirectory() as folder:
        for seconds in (1, 360, 3600):
            write_trace(path := Path(folder, f"{seconds}.jsonl"), seconds)
            costs[seconds] = replay(path)
    (start, small), (tenth, _), (hour, large) = costs.values()
    yield Result("replay --json, a one-second trace", start, "s", note=f"{small:.0f} MB")
    yield Result("replay --json, a one-hour trace", hour, "s", note=f"{large:.0f} MB")
    growth = (hour - start) / (tenth - start)
    yield Result("An hour against six minutes, less start-up", growth, "x", at_most=11)
    yield Result("Peak memory, an hour against a second", large / small, "x", at_most=1.1)
