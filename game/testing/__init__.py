"""The testing kit: no window, no OpenGL, and nothing shared between tests.

`thumbdrive.testing.strategies` adds Hypothesis strategies for hostile touch sequences.
"""

from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from thumbdrive.components import ScreenReport
from thumbdrive.definitions import Game, Plugin
from thumbdrive.files.devices import ORIENTATIONS, load_device
from thumbdrive.files.reading import shipped
from thumbdrive.plugins import load_plugin, split_game
from thumbdrive.replay import Replay
from thumbdrive.systems import System
from thumbdrive.testing.fingers import Finger
from thumbdrive.testing.rig import Rig

__all__ = ["Finger", "Rig", "run_trace", "screen_reports"]


def screen_reports() -> dict[str, ScreenReport]:
    """Each shipped device in each orientation, by a name such as `notch-portrait`."""
    return {
        f"{name}-{orientation}": load_device(name).report(orientation)
        for name in shipped("devices")
        for orientation in ORIENTATIONS
    }


def run_trace(
    path: Path | str,
    *systems: System,
    game: Game | None = None,
    plugins: Iterable[Plugin | ModuleType | Path | str] = (),
) -> dict[str, Any]:
    """Replay a trace and give its final state, so that a bug report can be a test."""
    loaded, plugins = split_game(map(load_plugin, plugins))
    with Replay(path, game or loaded, (*plugins, Plugin(systems=systems))) as replay:
        while replay.step():
            pass
        return replay.session.state()
