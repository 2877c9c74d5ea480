import itertools
import math

import msgspec
import pytest

from thumbdrive import Plugin, Replay, SavedData, lap_time, load_car, load_track
from thumbdrive.components import Decal, Prop, TakeCar
from thumbdrive.demo import GAME, timing
from thumbdrive.demo.records import MAX_SAMPLES, GhostLoaded, Lap, record_key
from thumbdrive.demo.timing import Stopwatch
from thumbdrive.testing import run_trace


def record(rig):
    return rig.world.get(rig.car, Stopwatch).record


def test_a_best_lap_is_kept_and_shown_in_the_menu(on_ring, drive_lap):
    with on_ring(laps=3) as rig:
        times = [drive_lap(rig, speed) for speed in (14, 18, 12)]
    assert record(on_ring()) == times[1] == min(times)
    menu = on_ring(scene="menu")
    menu.tap("time_trial")
    assert lap_time(times[1]) in menu.texts


def test_the_ghost_drives_the_best_lap_again(on_ring, drive_lap):
    with on_ring() as first:
        path = {}
        first.session.listeners.append(lambda world: path.update({world.tick: first.motion}))
        drive_lap(first)
    rig = on_ring()
    for _ in range(3):
        rig.wait(3.5)
        ghost, then = rig.world.single(Decal), path[rig.world.tick]
        assert ghost.width > 0
        assert math.dist((ghost.x, ghost.y), (then.x, then.y)) < 0.1


def test_the_delta_says_how_far_behind_the_best_lap_the_car_is(on_ring, drive_lap):
    rig = on_ring(laps=3)
    drive_lap(rig)
    best, deltas = drive_lap(rig), []
    rig.session.listeners.append(lambda _: deltas.extend(t for t in rig.texts if t[0] == "+"))
    slower = drive_lap(rig, speed=14)
    assert float(deltas[-1]) == pytest.approx(slower - best, abs=0.05)


def test_a_game_with_a_ghost_replays_without_the_saved_data(on_ring, drive_lap, tmp_path):
    with on_ring() as first:
        drive_lap(first, speed=14)
    with on_ring(record=tmp_path / "game.jsonl") as rig:
        drive_lap(rig)
        rig.wait(2.2)
        rig.press("ENTER")
        rig.wait(1)
        state = rig.session.state()
    assert '"type":"ghost"' in (tmp_path / "game.jsonl").read_text()
    assert run_trace(tmp_path / "game.jsonl", game=GAME) == state


def test_a_replay_sets_no_record(on_ring, drive_lap, tmp_path):
    with on_ring(record=tmp_path / "game.jsonl") as rig:
        drive_lap(rig)
    with Replay(tmp_path / "game.jsonl", GAME, saved=SavedData(tmp_path / "other")) as replay:
        while replay.step():
            pass
        assert replay.session.state()["cars"]["player"]["laps"] == 1
    assert not (tmp_path / "other").exists()


def test_two_copies_of_the_game_keep_each_others_records(on_ring, drive_lap):
    with on_ring() as fast, on_ring() as slow, on_ring(car="rally") as other:
        times = [drive_lap(fast), drive_lap(other)]
        fast.session.saved.flush()
        drive_lap(slow, speed=12)
    again = on_ring()
    assert [record(again), record(on_ring(car="rally"))] == times
    assert again.world.get(again.car, Stopwatch).best.time == times[0]


def test_the_autopilot_sets_no_record(on_ring):
    with on_ring(autopilot=True) as rig:
        rig.wait(20)
        assert rig.session.race_over
    assert record(on_ring()) == 0


def test_a_lap_that_the_autopilot_drove_part_of_sets_no_record(on_ring, drive_lap):
    rig = on_ring(laps=2)
    for seconds in (5, 0):
        for name in ("pause", "autopilot", "resume"):
            rig.tap(name)
        rig.wait(seconds)
    drive_lap(rig)
    assert record(rig) == 0
    assert drive_lap(rig) == record(rig)


def test_a_rivals_car_sets_no_record(on_ring, drive_lap):
    with on_ring(scene="race", rivals=1) as rig:
        rig.send(TakeCar("rival-1"))
        rig.step()
        drive_lap(rig, speed=12)
    assert record(on_ring()) == 0


def test_a_track_with_a_prop_demolished_sets_no_record(on_ring, drive_lap, ring):
    ring.write_text(ring.read_text() + 'props = [{kind = "rock", x = 0, y = 0}]')
    rig = on_ring()
    rig.world.despawn(rig.world.named(Prop, "rock-t1"))
    drive_lap(rig)
    assert record(rig) == 0


def test_a_game_with_a_plugin_file_saves_no_record(on_ring, drive_lap, ring):
    with on_ring(plugins=[Plugin(source=ring)]) as rig:
        drive_lap(rig)
    assert record(on_ring()) == 0


@pytest.mark.parametrize(
    ("addition", "same"),
    [
        ('title = "Renamed"  # and a comment', True),
        ('surface = "ice"', False),
        ('verge = "asphalt"', False),
        ("runoff = 12", False),
        ('props = [{kind = "rock", x = 32, y = 9}]', False),
        ("walls = [{points = [[26, 9], [29, 9]]}]", False),
        ('patches = [{surface = "ice", outline = [[20, 0], [40, 0], [40, 9]]}]', False),
    ],
)
def test_a_record_belongs_to_the_track_as_it_drives(ring, addition, same):
    before = record_key(load_track(ring), load_car("sport"))
    ring.write_text(ring.read_text() + addition)
    assert (record_key(load_track(ring), load_car("sport")) == before) == same


def test_a_record_belongs_to_the_car_as_it_drives(ring):
    track, car = load_track(ring), load_car("sport")
    renamed, tuned = (msgspec.structs.replace(car, **f) for f in ({"name": "x"}, {"max_speed": 60}))
    assert record_key(track, renamed) == record_key(track, car) != record_key(track, tuned)


def test_a_long_lap_is_thinned_evenly(on_ring, drive_lap, monkeypatch):
    monkeypatch.setattr(timing, "MAX_SAMPLES", 50)
    rig = on_ring()
    time = drive_lap(rig)
    times = [sample[0] for sample in rig.world.get(rig.car, Stopwatch).best.samples]
    assert 25 <= len(times) <= 50
    assert max(later - earlier for earlier, later in itertools.pairwise(times)) < time / 12


def test_the_longest_ghost_fits_a_line_of_a_trace():
    sample = (86399.999, 99999.99, -999999.99, -999999.99, -99999.9)
    assert len(msgspec.json.encode(GhostLoaded("player", Lap(1, (sample,) * MAX_SAMPLES)))) < 1e6


def test_the_keys_are_shown_until_a_race_has_been_finished(on_ring, drive_lap):
    keys = {"W A S D or Arrows", "Pause", "Esc", "Reset", "R", "Camera", "C"}
    with on_ring() as rig:
        assert keys <= set(rig.texts)
        drive_lap(rig)
    assert not keys & set(on_ring().texts)
