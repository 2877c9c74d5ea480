import itertools
import json

import pytest

from thumbdrive.components import Key, PointerDown, PointerMove, PointerUp, ScreenReport
from thumbdrive.devices.playback import Playback
from thumbdrive.devices.transport import Transport
from thumbdrive.replay import Replay

TRACE = [
    {"format": "thumbdrive-trace", "version": 1, "duration": 8},
    {"t": 0, "type": "screen", "width": 400, "height": 800},
    {"t": 0, "type": "down", "id": 1, "x": 100, "y": 600},
    {"t": 0.5, "type": "key", "key": "W", "pressed": True},
    {"t": 1.0, "type": "key", "key": "D", "pressed": True},
]


@pytest.fixture
def trace(tmp_path):
    path = tmp_path / "lap.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in TRACE))
    return path


@pytest.fixture
def playback(trace):
    with Replay(trace) as replay:
        yield Playback(replay, clock=lambda: 0)


def press(playback, *keys, seconds=0.0):
    transport = Transport(playback)
    for key in keys:
        transport.handle(Key(key, True))
        transport.handle(Key(key, False))
    playback.update(seconds)
    return playback.replay.tick


def test_keys_change_the_speed_pause_step_and_skip(playback):
    assert press(playback, seconds=0.5) == 60
    assert press(playback, "UP", seconds=0.5) == 180
    assert press(playback, "DOWN", "DOWN", seconds=0.5) == 210
    assert press(playback, "SPACE", seconds=0.5) == 210
    assert press(playback, "PERIOD", "PERIOD", "COMMA") == 211
    assert press(playback, "RIGHT") == 811
    assert press(playback, "HOME") == 1


def test_seeking_back_gives_exactly_the_state_that_was_there(playback):
    playback.update(2)
    state = playback.replay.session.state()
    playback.update(1)
    playback.seek(240)
    playback.update(0)
    assert playback.replay.session.state() == state
    assert state["cars"]["player"]["heading"] < 90


def test_it_waits_at_the_end_and_space_starts_it_again(playback):
    assert press(playback, seconds=100) == 960
    assert press(playback, seconds=1) == 960
    assert press(playback, "SPACE") == 1


def test_a_long_seek_is_spread_over_frames(trace):
    with Replay(trace) as replay:
        playback = Playback(replay, clock=itertools.count(step=0.001).__next__)
        playback.seek(600)
        frames = 0
        while playback.seeking:
            playback.update(1 / 60)
            frames += 1
        assert (replay.tick, frames) == (600, 15)


def test_dragging_the_bar_seeks_on_release(playback):
    transport = Transport(playback)
    transport.handle(ScreenReport(1280, 720))
    bar = transport.bar
    transport.handle(PointerDown(3, *bar.centre))
    transport.handle(PointerMove(3, bar.x + bar.width / 4, 500))
    assert not playback.seeking
    transport.handle(PointerUp(3, bar.x + bar.width / 4, 500))
    playback.update(0)
    assert playback.replay.tick == 240


VIEW = """
import arcade, json, pyglet
from thumbdrive.devices.viewer import run_viewer
from thumbdrive.replay import Replay
from thumbdrive.systems.render import render_systems

replay = Replay("lap.jsonl", extra_systems=render_systems())
flip = arcade.Window.flip
def report(window):
    # Beside the letterboxed screen, under the recorded finger, and where there is no finger.
    pixels = [arcade.get_pixel(x, y)[:3] for x, y in [(100, 400), (550, 616), (730, 616)]]
    print(json.dumps([replay.tick, *pixels]))
    flip(window)
arcade.Window.flip = report
run_viewer(replay)
"""


def test_the_real_viewer_letterboxes_draws_fingers_and_obeys_keys(trace, launch):
    viewer = launch("-c", VIEW)
    viewer.xdotool("key End")
    viewer.until(lambda: viewer.output and viewer.output[-1][0] == 960)
    viewer.xdotool("key comma key Home")
    viewer.until(lambda: viewer.output[-1][0] == 1)
    viewer.xdotool("key Escape")
    viewer.wait()
    _, beside, finger, ground = viewer.output[-1]
    assert beside == [24, 28, 38]
    assert sum(finger) > sum(ground) + 100
