"""What goes down to a phone: its display list, and the mirror's pictures."""

import io
import os
import subprocess
import sys

import msgspec
import pytest
from PIL import Image

from thumbdrive import BadInput, Replay
from thumbdrive.components import DisplayList, Screen, SetSettings
from thumbdrive.phones import mirror


class Sketcher:
    """Stands in for the renderer, which needs OpenGL."""

    def __init__(self):
        self.drawn = []

    def picture(self, world, screen, alpha, size, interface):
        self.drawn.append((world.tick, screen))
        return Image.new("RGB", size)


@pytest.fixture
def sketcher(monkeypatch):
    stand_in = Sketcher()
    monkeypatch.setattr(mirror.Mirror, "_open", lambda _: stand_in)
    return stand_in


def watching(host, visitors, **report):
    client = visitors.join(host, **report)
    client.rig.send(SetSettings({"phone_view": "mirror"}))
    return client


def without_names(items):
    return [{key: value for key, value in item.items() if key != "name"} for item in items]


def is_up_to_date(client):
    items = {}
    for update in client.got("update"):
        items = {index: items.get(index) for index in range(update["length"])}
        items.update(update["items"])
    shown = client.rig.world.get(client.rig.screen, DisplayList).items
    return without_names(items.values()) == without_names(
        msgspec.json.decode(msgspec.json.encode(shown))
    )


def test_a_still_display_is_sent_once_and_then_only_what_changes(host, visitors):
    client = visitors.join(host)
    host.frame(5)
    count = len(client.got("update"))
    host.frame(20)
    assert len(client.got("update")) == count

    client.rig.touch("left")
    host.frame(20)
    host.until(lambda: is_up_to_date(client))
    last = client.got("update")[-1]
    assert 0 < len(last["items"]) < last["length"] / 4


def test_a_page_that_falls_behind_skips_to_the_newest_display(host, visitors):
    client = visitors.join(host)
    client.reading = False
    for step in range(60):
        client.rig.send(SetSettings({"opacity": 1 - step / 100}))
        host.frame()
    assert len(client.got("update")) < 30
    client.reading = True
    host.until(lambda: is_up_to_date(client))
    assert len(client.got("update")) < 32


def test_phones_take_turns_at_one_picture_a_frame_and_a_pad_gets_none(host, visitors, sketcher):
    pad, watchers = visitors.join(host), [watching(host, visitors) for _ in range(3)]
    host.until(lambda: min(len(client.pictures) for client in watchers) >= 5)
    ticks = [tick for tick, _ in sketcher.drawn]
    assert len(set(ticks)) == len(ticks)
    assert pad.pictures == []


def test_a_slow_link_drops_pictures_and_input_still_arrives(host, visitors, sketcher):
    client = visitors.join(host, width=2532, height=1170, dpi=480)
    client.reading = False
    client.rig.send(SetSettings({"phone_view": "mirror"}))
    x, y = client.rig.placed("throttle").rect.centre
    client.send({"type": "down", "id": 1, "x": x, "y": y})
    host.until(lambda: client.rig.drive.throttle == 1 and client.pictures)
    assert len(sketcher.drawn) == 1
    assert Image.open(io.BytesIO(client.pictures[0])).size == (844, 390)
    client.reading = True
    host.until(lambda: len(client.pictures) > 1)


def test_a_huge_screen_gets_a_picture_of_bounded_size():
    assert mirror.picture_size(Screen(width=8192, height=4096)) == (1024, 512)


def test_with_no_opengl_the_phone_is_told_why(host, visitors, monkeypatch):
    def fail():
        raise BadInput("Install a driver.")

    monkeypatch.setattr(mirror, "offscreen_context", fail)
    client = watching(host, visitors)
    host.until(lambda: "Install a driver." in str(client.messages))
    assert client.pictures == []


def test_the_whole_game_is_played_in_the_mirror_from_the_command_line(make_handset, tmp_path):
    trace = tmp_path / "mirror.jsonl"
    command = [sys.executable, "-m", "thumbdrive", "play", "--headless", "--phones"]
    command += ["--host", "127.0.0.1", "--port", "0", "--record", trace, "--data-dir", tmp_path]
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as game:
        try:
            handset = make_handset()
            handset.open(game.stdout.readline().split()[-1])
            handset.page.wait_for_selector("#status", state="hidden")
            handset.tap((1688 - 2 * 86, 780 - 2 * 32))  # the view switch
            handset.page.wait_for_selector("#picture")
            picture = Image.open(io.BytesIO(handset.screenshot())).convert("RGB")
            for spread in (100, 150, 232):
                handset.touch(1, (844 - spread, 400))
                handset.touch(2, (844 + spread, 400))
                handset.page.wait_for_timeout(200)
            handset.page.wait_for_timeout(500)
        finally:
            game.terminate()

    width, height = picture.size
    around_car = picture.crop(
        (width // 2 - 20, height // 2 - 20, width // 2 + 20, height // 2 + 20)
    )
    assert any(blue > red + 80 for red, _, blue in around_car.getdata()), "the first phone is blue"
    with Replay(trace) as replay:
        while replay.step():
            pass
        screens = replay.session.state()["screens"]
    assert screens["phone-1"]["camera"]["distance"] < 40
    assert screens["window"]["camera"]["distance"] == 60
