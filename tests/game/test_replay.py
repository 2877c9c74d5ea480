import json
import math
import random
import shutil

import pytest

from thumbdrive import BadInput, Game, Options, Replay, Session, Stage, assets, system
from thumbdrive.components import (
    ChangeScene,
    Drive,
    EditLayout,
    Event,
    FinishLayout,
    Key,
    Rejected,
    SetController,
    TakeCar,
)
from thumbdrive.files.trace import Codec, tick_of
from thumbdrive.testing import Rig, run_trace

HEADER = {"format": "thumbdrive-trace", "version": 1}


@pytest.fixture
def trace(tmp_path):
    def write(*events, **header):
        lines = [
            e if isinstance(e, str) else json.dumps(e) for e in ({**HEADER, **header}, *events)
        ]
        (path := tmp_path / "trace.jsonl").write_text("\n".join(lines) + "\n")
        return path

    return write


def key(t, name="W", pressed=True):
    return {"t": t, "type": "key", "key": name, "pressed": pressed}


def command(t, name, *value):
    return {"t": t, "type": "command", "name": name, **({"value": value[0]} if value else {})}


def test_the_default_trace_is_a_still_sandbox_with_touch_off(trace):
    state = run_trace(trace(duration=1.0))
    window = state["screens"]["window"]
    assert (state["t"], state["tick"], state["props"], state["track"]) == (1, 120, 0, None)
    assert state["cars"]["player"] == {
        **{"x": 0, "y": 0, "heading": 90, "vx": 0, "vy": 0, "can_control": True},
        **{"laps": 0, "best_lap": None, "finish_time": None, "place": None},
    }
    assert (window["car"], window["mode"], window["selected"]) == ("player", "drive", None)
    assert (window["container"], window["controls"]) == ([0, 0, 1280, 720], {})
    assert window["camera"] == {"x": 0, "y": 0, "distance": 60, "angle": 0, "mode": "follow"}


@pytest.mark.parametrize("rate", [20, 49, 120, 333, 1000])
def test_a_time_on_a_tick_boundary_belongs_to_the_later_tick(rate):
    for tick in range(1, 3000):
        assert tick_of(tick / rate, rate) == tick + 1
        assert tick_of(math.nextafter(tick / rate, 0), rate) == tick


def test_enough_ticks_run_to_take_the_last_event(trace):
    state = run_trace(trace(key(0.1), duration=0.05))
    assert state["tick"] == 13
    assert state["screens"]["window"]["drive"]["throttle"] == pytest.approx(5 / 120)


def test_every_command_of_the_contract_is_obeyed(trace):
    steps = [
        (("set_touch_controls", True), lambda s: "left" in s["controls"]),
        (("set_controller", 2), lambda s: "wheel" in s["controls"]),
        (("edit_layout",), lambda s: s["mode"] == "edit_layout"),
        (("restore_layout",), lambda s: s["mode"] == "edit_layout"),
        (("finish_layout",), lambda s: s["mode"] == "drive"),
        (("edit_layout",), lambda s: s["mode"] == "edit_layout"),
        (("cancel_layout",), lambda s: s["mode"] == "drive"),
        (("arm", "demolish"), lambda s: s["mode"] == "demolish"),
        (("arm", None), lambda s: s["mode"] == "drive"),
        (("take_car", "bot"), lambda s: s["car"] == "bot" and s["drive"]["throttle"] > 0),
        (("set_can_control", False), lambda s: s["drive"]["throttle"] == 0),
    ]
    spawn = {"t": 0, "type": "spawn", "name": "bot", "x": 9, "y": 0, "heading": 0}
    commands = [command(index / 120, *words) for index, (words, _) in enumerate(steps)]
    with Replay(trace(spawn, key(0), *commands)) as replay:
        for words, holds in steps:
            assert replay.step()
            assert holds(replay.session.state()["screens"]["window"]), words
        assert not replay.step()


def test_a_race_stops_early_once_every_car_has_finished(trace):
    state = run_trace(
        trace(scene="race", rivals=1, laps=1, autopilot=True, duration=900, tick_rate=40)
    )
    assert state["t"] < 90
    for car in state["cars"].values():
        assert car["laps"] >= 1
        assert 15 < state["track"]["length"] / car["best_lap"] < 50


def test_a_recorded_game_replays_bit_for_bit_across_scenes(tmp_path):
    chance = random.Random(1)
    with Rig(scene="race", record=tmp_path / "game.jsonl", handbrake="hold") as rig:
        rig.send(EditLayout())
        rig.drag("throttle", (700.123, 300.456))
        rig.send(FinishLayout(), TakeCar("nobody"), ChangeScene("race", {"rivals": 3}))
        rig.wait(3)
        rig.touch("throttle")
        for _ in range(40):
            rig.send(Key(chance.choice("AD"), chance.random() < 0.5))
            rig.wait(0.1, fps=chance.choice([30, 60, 144]))
        final = rig.session.state()
    assert len(final["cars"]) == 4
    assert math.hypot(final["cars"]["player"]["vx"], final["cars"]["player"]["vy"]) > 0
    assert run_trace(tmp_path / "game.jsonl") == final


def test_the_same_keys_give_the_same_path_at_any_frame_rate():
    paths = []
    for fps in (30, 60, 144):
        with Rig() as rig:
            paths.append(path := [])
            for name, pressed in (("W", True), ("D", True), ("SPACE", True), ("D", False)):
                rig.send(Key(name, pressed))
                rig.wait(0.5, fps)
                path.append((rig.session.tick, rig.motion))
    assert paths[0] == paths[1] == paths[2]
    assert paths[0][-1][1].x > 1


def test_a_long_stall_drops_time(rig):
    rig.session.advance(30)
    assert rig.session.tick == 1 + 12


def test_a_recording_cut_anywhere_replays_to_its_last_whole_line(tmp_path, caplog):
    with Rig(record=tmp_path / "whole.jsonl") as rig:
        rig.drag((300, 300), (500, 400), seconds=0.02)
    header, *lines = (tmp_path / "whole.jsonl").read_bytes().splitlines(keepends=True)
    for length in range(1, len(lines[2]) - 1, 7):
        (tmp_path / "cut.jsonl").write_bytes(b"".join([header, *lines[:2], lines[2][:length]]))
        assert run_trace(tmp_path / "cut.jsonl")["tick"] == 3
    assert "line 4: cut off" in caplog.text


def test_a_recording_never_overwrites(tmp_path):
    (path := tmp_path / "old.jsonl").write_text("precious")
    with pytest.raises(BadInput, match="already exists"):
        Session(record=path)
    assert path.read_text() == "precious"


def test_a_recording_moves_with_its_car_and_reports_a_change_to_it(tmp_path, caplog):
    (home := tmp_path / "home").mkdir()
    car = shutil.copy(assets.FOLDER / "cars/classic.toml", home / "mine.toml")
    with Session(options=Options(car=str(car)), record=home / "run.jsonl") as session:
        session.step()
    moved = home.rename(tmp_path / "moved")
    run_trace(moved / "run.jsonl")
    assert caplog.text == ""
    with (moved / "mine.toml").open("a") as file:
        file.write("\n# edited\n")
    run_trace(moved / "run.jsonl")
    assert "mine.toml' has changed" in caplog.text


def test_a_games_own_event_is_recorded_and_replayed(tmp_path):
    class Honk(Event, tag="honk", frozen=True):
        loudness: float

    @system(Stage.UI)
    def startle(world):
        for honk in world.events(Honk):
            world.emit(Drive("player", throttle=honk.loudness))

    game = Game(systems=[startle], events=[Honk])
    with Rig(game=game, record=tmp_path / "honk.jsonl") as rig:
        rig.send(Honk(0.25))
        rig.step()
    state = run_trace(tmp_path / "honk.jsonl", game=game)
    assert state["screens"]["window"]["drive"]["throttle"] == 0.25


def test_a_refused_command_in_live_play_changes_nothing(rig):
    world = rig.world
    rig.send(ChangeScene("race", {"track": "nowhere"}), SetController(0, screen="ghost"))
    rig.step()
    assert rig.world is world
    assert ["ghost" in r.reason or "nowhere" in r.reason for r in rig.session.rejected] == [
        True
    ] * 2
    assert len(rig.seen(Rejected)) == 1


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ({"format": "other"}, "not a trace"),
        ({"version": 2}, "version 2"),
        ({"scene": "moon"}, "unknown scene 'moon'"),
        ({"rivals": 10_001}, "rivals"),
        ({"tick_rate": 19}, "tick_rate"),
        ({"tick_rate": 1001}, "tick_rate"),
        ({"duration": 1e12}, "duration"),
        ({"durration": 1}, "durration"),
        ({"settings": {"tuch_controls": True}}, "tuch_controls"),
        ({"settings": {"controller": "yoke"}}, "yoke"),
        ({"car": "bus"}, "bus"),
        ({"car": "/dev/zero"}, "regular file|no such file"),
        ({"car": "nul\0"}, "no such file"),
    ],
)
def test_a_bad_header_is_refused_with_its_cause(trace, header, cause):
    with pytest.raises(BadInput, match=rf"trace.jsonl, line 1: .*({cause})"):
        run_trace(trace(**header))


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ({"t": 1, "type": "jump"}, "unknown event type 'jump'"),
        ({"t": 1, "type": "edit_layout"}, "unknown event type"),
        ({"t": 1, "type": ["key"]}, "unknown event type"),
        ({"t": 1}, "no `type`"),
        (command(1, "fly"), "unknown command 'fly'"),
        (command(1, "set_controller", 4), "value"),
        (command(1, "take_car", "nobody"), "no car named 'nobody'"),
        (command(1, "arm", "paint"), "no mode named 'paint'"),
        (command(1, "set_settings", {"volum": 1}), "volum"),
        (command(1, "change_scene", "moon"), "unknown scene"),
        ({"t": 1, "type": "drive", "name": "nobody"}, "no car named"),
        ({"t": 1, "type": "spawn", "name": "a", "x": 0, "y": 0, "heading": 0, "car": "bus"}, "bus"),
        ({"t": 1, "type": "down", "id": 1, "x": 5}, "`y`"),
        ({"t": 1, "type": "blur", "screen": "phone-9"}, "no screen named"),
        ({"t": 1, "type": "screen", "width": 1e9, "height": 1}, "width"),
        ({"type": "blur"}, "`t`"),
        ({"t": True, "type": "blur"}, "`t`"),
        (key(0.1), "out of time order"),
        ('{"t": 1, "type": "tilt", "x": NaN}', "not valid JSON"),
        ('{"t": 1, "type": "tilt", "x": 1e999}', "range"),
        ('{"t": 1, "type": ', "not valid JSON"),
        ("[1]", "JSON object"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(" " * 2**21, "1 MB", id="long"),
    ],
)
def test_a_bad_event_is_refused_with_its_line_and_cause(trace, event, cause):
    with pytest.raises(BadInput, match=rf"trace.jsonl, line 3: .*{cause}"):
        run_trace(trace(key(0.5), event))


def test_a_trace_saved_on_windows_with_blank_lines_reads_the_same(trace):
    path = trace(key(0.1), key(0.2, "A"), duration=0.5)
    clean = run_trace(path)
    path.write_bytes(b"\xef\xbb\xbf\r\n" + path.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    assert run_trace(path) == clean


def test_mangled_traces_give_a_state_or_a_refusal(trace):
    chance, outcomes = random.Random(7), set()
    odd = [None, True, -1, 0, 0.5, 1, 3, 1e6, -1e6, 1e308, 10**30, "", "player", "build", "window"]
    odd += ["settings", "race", "\ud7ff", [], [0, 0, -5, 1e6], [1, 2], {}, {"rivals": 2}]
    kinds = list(Codec()._types.items())
    for _ in range(1500):
        (is_command, tag), kind = chance.choice(kinds)
        event = {name: chance.choice(odd) for name in kind.__struct_fields__ if name != "screen"}
        event = {name: value for name, value in event.items() if chance.random() < 0.9}
        event |= {"t": 0, **({"type": "command", "name": tag} if is_command else {"type": tag})}
        try:
            state = run_trace(trace(event, duration=0.02, settings={"touch_controls": True}))
        except BadInput:
            outcomes.add("refused")
        else:
            outcomes.add("ran")
            json.dumps(state, allow_nan=False)
    assert outcomes == {"ran", "refused"}
