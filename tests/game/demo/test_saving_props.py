import pytest

from thumbdrive import Replay, SavedData, load_track
from thumbdrive.components import Track
from thumbdrive.demo import GAME


def build_and_save(rig, x=640, tool="arm_build"):
    for name in ("pause", "look_around", tool):
        rig.tap(name)
    rig.tap(x, 200)
    rig.press("ESCAPE", "ESCAPE")
    rig.tap("save_props")
    rig.tap("resume")


def test_props_are_saved_into_the_players_own_toml(on_ring, ring):
    rig = on_ring()
    build_and_save(rig)
    (cone,) = load_track(ring).props
    assert rig.pixel(cone.x, cone.y) == pytest.approx((640, 200), abs=1)
    assert ring.read_text().startswith("# Mine.")


def test_a_shipped_track_is_copied_once_and_the_copy_is_in_the_menu(on_ring, tmp_path):
    rig, shipped = on_ring(track="canyon"), load_track("canyon")
    text = shipped.source.read_text()
    build_and_save(rig)
    build_and_save(rig, x=700)
    (copy,) = (tmp_path / "data" / "tracks").iterdir()
    assert any(str(copy) in text for text in rig.texts)
    assert len(load_track(copy).props) == len(shipped.props) + 2
    assert shipped.source.read_text() == text
    for name in ("pause", "main_menu", "time_trial", "track", "track", "track"):
        rig.tap(name)
    assert "My Canyon" in rig.texts
    rig.tap("start")
    assert rig.world.single(Track).source == copy


def test_a_prop_that_was_saved_and_then_demolished_is_gone_at_the_next_save(on_ring, ring):
    rig = on_ring()
    build_and_save(rig)
    build_and_save(rig, tool="arm_demolish")
    assert load_track(ring).props == ()


def test_a_csv_is_left_alone(on_ring, ring, tmp_path):
    text = "".join(f"{x},{y}\n" for x, y in load_track(ring).centre.tolist())
    (table := tmp_path / "survey.csv").write_text(text)
    build_and_save(on_ring(track=str(table)))
    assert table.read_text() == text
    assert len(load_track(tmp_path / "data" / "tracks" / "survey.toml").props) == 1


def test_with_nothing_built_nothing_is_written(on_ring, tmp_path):
    rig = on_ring(track="canyon")
    rig.tap("pause")
    rig.tap("save_props")
    assert any("Nothing has changed" in text for text in rig.texts)
    assert not (tmp_path / "data" / "tracks").exists()


def test_a_replay_saves_no_props(on_ring, ring, tmp_path):
    text = ring.read_text()
    with on_ring(record=tmp_path / "game.jsonl") as rig:
        build_and_save(rig)
    ring.write_text(text)
    with Replay(tmp_path / "game.jsonl", GAME, saved=SavedData(tmp_path / "data")) as replay:
        while replay.step():
            pass
    assert ring.read_text() == text
