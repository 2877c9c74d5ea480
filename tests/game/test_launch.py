import json
import subprocess
import sys

import pytest

from thumbdrive.components import ChangeScene, Join, PhonesStatus
from thumbdrive.headless import _guests_are_waiting

HEADER = '{"format": "thumbdrive-trace", "version": 1, "duration": 0.1}\n'
SWITCH = '{"t": 0, "type": "command", "name": "set_touch_controls", "value": true}\n'


def test_help_imports_neither_arcade_nor_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "thumbdrive", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    modules = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in modules
    assert not modules & {"arcade", "numpy", "pyglet"}


def test_json_prints_every_nth_tick_and_the_last_and_nothing_else(thumbdrive, tmp_path):
    (tmp_path / "t.jsonl").write_text(HEADER)
    (tmp_path / "chatty.py").write_text(
        "from thumbdrive import Stage, system\nprint('loading')\n"
        "@system(Stage.RULES)\ndef chat(world): print('tick')\nSYSTEMS = (chat,)\n"
    )
    for every, ticks in ((5, [5, 10, 12]), (6, [6, 12])):
        result = thumbdrive(
            "replay", "t.jsonl", "--json", "--every", every, "--plugin", "chatty.py"
        )
        assert [json.loads(line)["tick"] for line in result.stdout.splitlines()] == ticks
        assert result.stderr.count("tick") == 12


def test_a_replay_touches_saved_data_only_when_given_a_folder(thumbdrive, tmp_path):
    (tmp_path / "switch.jsonl").write_text(HEADER + SWITCH)
    (tmp_path / "plain.jsonl").write_text(HEADER)
    assert thumbdrive("replay", "switch.jsonl", "--json").returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["plain.jsonl", "switch.jsonl"]
    thumbdrive("replay", "switch.jsonl", "--json", "--data-dir", "data")
    result = thumbdrive("replay", "plain.jsonl", "--json", "--data-dir", "data")
    assert "throttle" in json.loads(result.stdout)["screens"]["window"]["controls"]


def test_a_headless_race_prints_results_and_its_recording_replays_to_them(thumbdrive):
    result = thumbdrive("play", "--headless", "--laps", 1, "--rivals", 2, "--record", "race.jsonl")
    cars = json.loads(thumbdrive("replay", "race.jsonl", "--json").stdout)["cars"]
    rows = [line.split() for line in result.stdout.splitlines()[2:]]
    assert [row[0] for row in rows] == ["1", "2", "3"]
    for place, name, *_, time in rows:
        assert (int(place), time) == (cars[name]["place"], f"0:{cars[name]['finish_time']:06.3f}")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay missing.jsonl --json", "missing.jsonl: No such file"),
        ("replay . --json", "not a regular file"),
        ("play --headless --rivals 10001", "rivals"),
        ("play --headless --controller yoke", "yoke"),
        ("play --headless --track nowhere", "harbour"),
        ("play --headless --scene sandbox", "--duration"),
        ("play --headless --duration nan", "duration"),
    ],
)
def test_bad_input_exits_with_status_two_and_one_line(thumbdrive, arguments, cause):
    result = thumbdrive(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    [message] = result.stderr.splitlines()
    assert cause in message


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on file size")
def test_a_recording_that_fills_the_disk_stops_with_a_message_and_still_replays(
    thumbdrive, tmp_path
):
    program = (
        "import resource, signal; from thumbdrive.cli import main\n"
        "signal.signal(signal.SIGXFSZ, signal.SIG_IGN)\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)); main()"
    )
    play = "play --headless --scene sandbox --duration 90 --record full.jsonl --data-dir data"
    command = [sys.executable, "-B", "-c", program, *play.split()]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Recording to full.jsonl has stopped" in result.stderr
    assert 10 < json.loads(thumbdrive("replay", "full.jsonl", "--json").stdout)["t"] < 90


def test_a_name_that_the_terminal_cannot_spell_is_still_printed(thumbdrive, tmp_path):
    text = 'title = "Nürburg"\ncentre = [[0, 0], [90, 0], [90, 90], [0, 90]]'
    (tmp_path / "t.toml").write_text(text, "utf-8")
    result = thumbdrive("track", "t.toml", PYTHONIOENCODING="ascii")
    assert (result.returncode, "N?rburg" in result.stdout) == (0, True)


@pytest.mark.parametrize("name", ["t.tmx", "t.geojson"])
def test_an_empty_track_file_is_called_empty(thumbdrive, tmp_path, name):
    (tmp_path / name).write_text("\n")
    assert thumbdrive("track", name).stderr == f"thumbdrive: {name}: the file is empty\n"


def test_json_is_utf_8_on_any_terminal(thumbdrive, tmp_path):
    spawn = {"t": 0, "type": "spawn", "name": "Zoë", "x": 9, "y": 0, "heading": 0}
    (tmp_path / "t.jsonl").write_text(HEADER + json.dumps(spawn))
    result = thumbdrive("replay", "t.jsonl", "--json", PYTHONIOENCODING="ascii")
    assert "Zoë" in json.loads(result.stdout)["cars"]


def test_a_picture_does_not_overwrite_the_file_that_it_shows(thumbdrive, tmp_path):
    (tmp_path / "t.csv").write_text(text := "0,0\n90,0\n90,90\n0,90")
    result = thumbdrive("track", "t.csv", "--png", "t.csv")
    assert (result.returncode, (tmp_path / "t.csv").read_text()) == (2, text)


def test_a_game_that_fails_to_start_leaves_no_recording(thumbdrive, tmp_path):
    phones = ("--phones", "--host", "127.0.0.1", "--port", 0, "--cert", "missing.pem")
    result = thumbdrive("play", "--headless", "--record", "r.jsonl", *phones)
    assert (result.returncode, "missing.pem" in result.stderr) == (2, True)
    assert not (tmp_path / "r.jsonl").exists()


def test_with_no_host_a_latecomer_does_not_wait_for_a_phone_that_is_away(make_rig):
    rig = make_rig(scene="race", rivals=0)
    for event in (Join("Ann", screen="phone-1"), ChangeScene(), Join("Bob", screen="phone-2")):
        rig.send(event)
        rig.step()
    assert not _guests_are_waiting(rig.world)
    rig.send(PhonesStatus(away=("phone-1",)))
    rig.step()
    assert _guests_are_waiting(rig.world)
