import os
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from thumbdrive.components import DIRT, ICE, PROP_KINDS, SAND, Prop
from thumbdrive.errors import BadInput
from thumbdrive.files.track_report import describe_track, draw_track
from thumbdrive.files.track_saving import save_track
from thumbdrive.files.tracks import load_track

TRACK = """version = 1
title = "Back lot"  # behind the shop
theme = "desert"
width = 10
radius = 20
centre = [
    [0, 0],
    [100, 0],
    { x = 100, y = 60, width = 16, surface = "dirt" },
    { x = -100, y = 60, width = 16 },
    [-100, 0],
]

[[patches]]
surface = "ice"
outline = [[10, -5], [20, -5], [20, 5]]

[[walls]]
points = [[40, 3], [60, 3]]
"""
AS_TABLES = TRACK + '\n[[props]]  # the marshal\'s\nkind = "cone"\nx = 30\ny = 4\n'
INLINE = TRACK.replace(
    "centre =", 'props = [\n    { kind = "cone", x = 30, y = 4 },  # the marshal\'s\n]\ncentre ='
)
TYRES = Prop("new", PROP_KINDS["tyres"], -20.5, 8.25, 45)


@pytest.fixture
def load(tmp_path):
    def read(text, name="lot.toml"):
        (tmp_path / name).write_bytes(text.encode())
        return load_track(tmp_path / name)

    return read


def placed(track):
    return [(prop.kind.name, prop.x, prop.y, prop.heading) for prop in track.props]


def test_all_that_the_file_says_reaches_the_track(load):
    track = load(AS_TABLES)
    far = np.hypot(*(track.centre - (0, 60)).T).argmin()
    assert (track.name, track.title, track.verge) == ("lot", "Back lot", SAND)
    assert (track.left.width[0], track.left.width[far]) == pytest.approx((5, 8))
    assert track.surface[far] == DIRT
    assert [patch.surface for patch in track.patches] == [ICE]
    assert track.fences == track.walls[-1:]
    assert placed(track) == [("cone", 30, 4, 0)]


def test_a_byte_order_mark_crlf_and_a_closed_loop_change_nothing(load):
    saved = "\ufeff" + TRACK.replace("[-100, 0],", "[-100, 0], [0, 0],").replace("\n", "\r\n")
    assert np.array_equal(load(saved).centre, load(TRACK).centre)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("width = 10", "widht = 10", None, "unknown field `widht`"),
        ('surface = "dirt"', 'surfce = "dirt"', None, r"`surfce` - at `centre\[2\]"),
        ("dirt", "mud", None, "'mud' is not one of the surfaces"),
        ("desert", "moon", None, "theme"),
        ("version = 1", "version = 2", None, "needs a newer Thumbdrive"),
        ("[100, 0]", "[100, -inf]", 8, "not a finite number"),
        ("y = 60, width = 16 }", "y = 60, width = 2 }", 10, "from 4 to 60 m wide"),
        ("[[40, 3], [60, 3]]", "[[40, -20], [40, 20]]", None, "no way for a car"),
        ("[20, 5]]", "[10, 5], [20, 5]]", None, r"starts at \(10, -5\) crosses itself"),
        ("[[40, 3], [60, 3]]", "[[40, 3]]", None, "a wall needs 2"),
        ("width = 10", "a" + ".a" * 5000 + " = 1", 4, "nested too deeply"),
        ("width = 10", "a = " + "[" * 5000, None, "nested too deeply"),
        ("# behind", "#" * 2**21, None, "limit of 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_the_cause(load, old, new, line, cause):
    with pytest.raises(BadInput, match=cause) as caught:
        load(TRACK.replace(old, new))
    assert caught.value.line == line


def test_an_unknown_kind_of_file_or_name_lists_the_known_ones(load):
    with pytest.raises(BadInput, match=r"\.toml, \.csv"):
        load(TRACK, "lot.svg")
    with pytest.raises(BadInput, match="harbour"):
        load_track("harbor")


@pytest.mark.parametrize("text", [TRACK, AS_TABLES, INLINE, AS_TABLES.replace("\n", "\r\n")])
def test_saving_adds_props_and_keeps_every_line_that_was_there(load, tmp_path, text):
    track = load(text)
    path = save_track(track, [*track.props, *track.scenery, TYRES], tmp_path / "unused")
    assert path == track.source
    assert placed(load_track(path)) == [*placed(track), ("tyres", -20.5, 8.25, 45)]
    assert set(text.splitlines(True)) <= set(path.read_bytes().decode().splitlines(True))
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("text", [AS_TABLES, INLINE])
def test_saving_drops_a_prop_that_was_demolished(load, tmp_path, text):
    track = load(text)
    assert placed(load_track(save_track(track, [], tmp_path))) == []
    assert len(load_track(save_track(track, [TYRES, TYRES], tmp_path)).props) == 2


def test_saving_keeps_what_was_edited_since_the_track_was_loaded(load, tmp_path):
    lap = "centre = [[0, 0], [100, 0], [100, 60], [-100, 60], [-100, 0]]\n"
    track = load(lap + 'props = [{kind = "cone", x = 1, y = 9}]')
    track.source.write_text(lap + 'props = [\n{kind = "tree", x = 5, y = 20}, # new\n]')
    track.source.chmod(0o600)
    mode = track.source.stat().st_mode
    for _ in range(2):
        path = save_track(track, [*track.props, TYRES], tmp_path)
    assert [kind for kind, *_ in placed(load_track(path))] == ["tree", "tyres"]
    assert ("# new" in path.read_text(), path.stat().st_mode) == (True, mode)


def test_a_shipped_track_is_saved_as_a_copy_that_overwrites_nothing(tmp_path):
    track = load_track("harbour")
    first, second = (save_track(track, props, tmp_path / "mine") for props in ([TYRES], []))
    assert (first.name, second.name) == ("harbour.toml", "harbour-2.toml")
    assert len(load_track(first).props) == len(load_track("harbour").props) + 1


def test_a_track_in_another_format_is_saved_as_toml_with_the_same_road(load, tmp_path):
    track = load("0,0,4,7\n100,0,5,7\n100,60,5,6\n-100,60,5,6\n-100,0,4,7", "lot.csv")
    saved = load_track(save_track(track, [TYRES], tmp_path))
    assert np.array_equal(saved.right.edge, track.right.edge)
    assert saved.source.name == "lot.toml"
    assert len(saved.props) == 1


def test_props_that_block_the_road_are_not_saved(load, tmp_path):
    track = load(TRACK)
    with pytest.raises(BadInput, match="no way for a car"):
        save_track(track, [replace(TYRES, y=y) for y in range(-12, 13)], tmp_path)
    assert track.source.read_text() == TRACK


def test_a_disk_that_fills_leaves_the_file_whole(load, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    track = load(TRACK)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(BadInput, match="No space left"):
        save_track(track, [TYRES], tmp_path)
    assert track.source.read_text() == TRACK


def test_a_description_gives_the_length_and_width_and_no_control_codes(load):
    lines = describe_track(load(TRACK.replace("Back lot", r"Back\u001b[2Jlot"))).splitlines()
    assert lines[:3] == ["track:    Back [2Jlot", "length:   485.6 m", "width:    10.0 to 16.0 m"]


def test_a_picture_has_north_up(load, tmp_path):
    draw_track(load(TRACK), tmp_path / "lot.png", size=400)
    column = np.asarray(Image.open(tmp_path / "lot.png"))[:, 150].tolist()
    assert column.index([0x9A, 0x73, 0x50]) < column.index([0x4A, 0x4E, 0x57])
