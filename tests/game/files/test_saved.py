import json
import random
import subprocess
import sys
import time

import pytest
from msgspec import Struct

from thumbdrive import Document, Game, SavedData
from thumbdrive.components import Layout, Notice, Placement, SetController, SetSettings
from thumbdrive.testing import Rig


class Tally(Struct):
    marks: tuple[str, ...] = ()


TALLY = Document("tally", 1, Tally)

WRITER = """
import sys
from pathlib import Path
from msgspec import Struct
from thumbdrive.files.saved import Document, SavedData
class Tally(Struct):
    marks: tuple[str, ...] = ()
saved = SavedData(Path(sys.argv[1]))
for number in range(int(sys.argv[3])):
    mark = f"{sys.argv[2]}{number}"
    saved.update("tally", Document("tally", 1, Tally), lambda old: Tally((*old.marks, mark)))
    saved.flush()
    print(mark, flush=True)
"""


def writer(folder, name, count):
    command = [sys.executable, "-c", WRITER, folder, name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def change(folder, **settings):
    with Rig(data_dir=folder) as rig:
        rig.send(SetSettings(settings))
        rig.step()


def test_settings_come_back_after_a_restart_and_the_rest_follow_the_game(tmp_path, make_rig):
    change(tmp_path, controller="wheel", bindings={"left": ["Q"]})
    change(tmp_path, volume=0.1)
    now = make_rig(data_dir=tmp_path, game=Game(settings={"volume": 1, "opacity": 0.3})).settings
    assert (now.controller, now.volume, now.opacity) == ("wheel", 0.1, 0.3)
    assert now.bindings == {"left": ("Q",)}


def test_setting_a_value_to_itself_writes_nothing(tmp_path):
    change(tmp_path, controller="buttons")
    assert list(tmp_path.iterdir()) == []


def test_version_one_files_open_whole(tmp_path, make_rig):
    (tmp_path / "settings.json").write_text(
        '{"format":"thumbdrive-settings","version":1,"data":{"settings":{"mirror":true}}}'
    )
    (tmp_path / "layouts.json").write_text(
        '{"format":"thumbdrive-layouts","version":1,"data":{"layouts":[{"layout_version":1,'
        '"controls":{"brake":{"x":0.25,"y":0.5,"scale":1.5}}}]}}'
    )
    rig = make_rig(data_dir=tmp_path)
    assert rig.settings.mirror
    assert rig.world.get(rig.screen, Layout).controls == {"brake": Placement(0.25, 0.5, 1.5)}


def test_each_guest_device_has_its_own_saved_settings_inside_the_folder(tmp_path):
    for expected in ("buttons", "joystick"):
        with Rig(data_dir=tmp_path / "data") as rig:
            rig.session.join("phone-1", "Ada", "../../escape")
            rig.session.join("phone-2", "Bo", "other")
            rig.step()
            chosen = [rig.on(name).settings.controller for name in ("phone-1", "phone-2", "window")]
            assert chosen == [expected, "buttons", "buttons"]
            rig.on("phone-1").send(SetController("joystick"))
            rig.step()
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format":"thumbdrive-settings","ver', "not valid JSON"),
        (b"\xff\xfe\x00", "UTF-8"),
        (b"", "empty"),
        (b'{"format":"thumbdrive-settings","version":2,"data":[]}', "newer release"),
        (
            b'{"format":"thumbdrive-settings","version":1,"data":{"settings":{"volume":9}}}',
            "volume",
        ),
    ],
)
def test_a_file_that_cannot_be_used_is_reported_and_kept(tmp_path, make_rig, content, cause):
    (path := tmp_path / "settings.json").write_bytes(content)
    rig = make_rig(data_dir=tmp_path)
    rig.wait(0.1, fps=60)
    assert rig.settings.volume == 0.7
    [notice] = rig.seen(Notice)
    assert cause in notice.text
    assert "settings.json" in notice.text
    change(tmp_path, volume=0.2)
    assert path.read_bytes() == content
    assert make_rig(data_dir=tmp_path).settings.volume == 0.2


def test_a_folder_that_cannot_be_written_gives_a_message_and_the_game_goes_on(tmp_path, make_rig):
    (tmp_path / "file").touch()
    rig = make_rig(data_dir=tmp_path / "file" / "data")
    rig.send(SetController("wheel"))
    rig.step()
    rig.session.saved.flush()
    rig.wait(0.1, fps=60)
    assert rig.settings.controller == "wheel"
    assert "Could not save" in rig.seen(Notice)[0].text


def test_a_full_disk_gives_a_message_and_keeps_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    saved = SavedData(tmp_path)
    saved.update("tally", TALLY, lambda _: Tally(("old",)))
    saved.flush()
    monkeypatch.setattr("os.fsync", full)
    saved.update("tally", TALLY, lambda _: Tally(("new",)))
    assert saved.load("tally", TALLY) == Tally(("old",))
    assert "No space left" in saved.problems[0]


def test_two_games_do_not_lose_each_others_saves(tmp_path):
    for process in [writer(tmp_path, name, 40) for name in "ab"]:
        process.communicate()
    assert len(set(SavedData(tmp_path).load("tally", TALLY).marks)) == 80


def test_a_kill_at_any_moment_loses_nothing_that_was_saved(tmp_path):
    chance = random.Random(3)
    for name in "abcde":
        process = writer(tmp_path, name, 10**6)
        first = process.stdout.readline()
        time.sleep(chance.uniform(0, 0.05))
        process.kill()
        done = (first + process.communicate()[0]).split()[:-1]
        assert set(json.loads((tmp_path / "tally.json").read_text())["data"]["marks"]) >= set(done)
