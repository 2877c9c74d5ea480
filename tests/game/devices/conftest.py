"""Real windows on a real X server, worked with xdotool."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from thumbdrive.replay import Replay

PLAY = """
import json, sys
from pathlib import Path
from thumbdrive.devices.window import run_window
from thumbdrive.options import Options
from thumbdrive.session import Session
from thumbdrive.systems.render import render_systems

device, settings = json.loads(sys.argv[1])
session = Session(
    options=Options(settings=settings), record=Path("trace.jsonl"), extra_systems=render_systems()
)
{setup}
run_window(session, device, (800, 480))
"""


class Program:
    """A Python program with a window. What it prints, as JSON lines, is its `output`."""

    def __init__(self, folder, display, xdotool, arguments):
        self.folder, self.display, self._xdotool = folder, display, xdotool
        self._environment = os.environ | {"DISPLAY": display, "XDG_DATA_HOME": str(folder / "home")}
        # Where bytecode is not being cached, each test would compile Arcade and NumPy again.
        if self._environment.pop("PYTHONDONTWRITEBYTECODE", None):
            self._environment["PYTHONPYCACHEPREFIX"] = str(folder.parent / "bytecode")
        self._environment.pop("ARCADE_HEADLESS", None)
        self.xdotool("mousemove 1500 990")
        with (folder / "out").open("w") as out, (folder / "err").open("w") as err:
            self.process = subprocess.Popen(
                [sys.executable, "-u", *arguments],
                cwd=folder,
                env=self._environment,
                stdout=out,
                stderr=err,
            )

    def xdotool(self, words):
        command = [self._xdotool, *words.split()]
        done = subprocess.run(command, env=self._environment, capture_output=True, text=True)
        return done.stdout.strip()

    @property
    def window(self):
        return self.until(lambda: self.xdotool("search --onlyvisible --name .")).split()[-1]

    def focus(self):
        self.xdotool(f"windowfocus --sync {self.window}")

    def until(self, look):
        """The first true answer. The limit is for a failure only, and says nothing of speed."""
        deadline = time.monotonic() + 60
        while not (found := look()):
            alive = self.process.poll() is None and time.monotonic() < deadline
            assert alive, (
                (self.folder / "err").read_text() or self.events()[-8:] or self.output[-3:]
            )
            time.sleep(0.02)
        return found

    @property
    def output(self):
        return self._lines("out")

    def events(self, *types):
        """What has been recorded so far, less the times."""
        return [
            {name: value for name, value in event.items() if name != "t"}
            for event in self._lines("trace.jsonl")[1:]
            if event["type"] in types or (not types and event["type"] != "end")
        ]

    def wait_for(self, kind, count=1):
        self.until(lambda: len(self.events(kind)) >= count)

    def state(self):
        """Where a replay of the recording so far ends."""
        with Replay(self.folder / "trace.jsonl") as replay:
            while replay.step():
                pass
            return replay.session.state()

    def close(self):
        """As a desktop does when the player clicks the window's cross."""
        import xcffib
        from xcffib import xproto

        connection, window = xcffib.connect(self.display), int(self.window)
        protocols, delete = (
            connection.core.InternAtom(False, len(name), name).reply().atom
            for name in ("WM_PROTOCOLS", "WM_DELETE_WINDOW")
        )
        data = xproto.ClientMessageData.synthetic([delete, 0, 0, 0, 0], "I" * 5)
        message = xproto.ClientMessageEvent.synthetic(32, window, protocols, data)
        connection.core.SendEventChecked(False, window, 0, message.pack()).check()
        connection.disconnect()
        self.wait()

    def wait(self):
        status = self.process.wait(60)
        assert (status, (self.folder / "err").read_text()) == (0, "")

    def _lines(self, name):
        path = self.folder / name
        text = path.read_text() if path.exists() else ""
        return [json.loads(line) for line in text.split("\n")[:-1]]


@pytest.fixture
def launch(need, display, tmp_path):
    """Starts `python *arguments`, and gives its window the focus."""
    with ExitStack() as cleanup:

        def start(*arguments, display=display):
            program = Program(tmp_path, display, need("xdotool"), arguments)
            cleanup.callback(program.process.wait)
            cleanup.callback(program.process.kill)
            program.focus()
            return program

        yield start


@pytest.fixture
def play(launch, display):
    """Opens the sandbox in an 800 x 480 window, and records. `setup` is code that has `session`."""

    def start(device=None, setup="", display=display, **settings):
        chosen = json.dumps([device, {"touch_controls": True, **settings}])
        program = launch("-c", PLAY.format(setup=setup), chosen, display=display)
        program.wait_for("screen")
        return program

    return start
