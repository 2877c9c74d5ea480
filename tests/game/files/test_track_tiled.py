import base64
import gzip
import os
import re
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from thumbdrive.components import ICE
from thumbdrive.errors import BadInput
from thumbdrive.files.tracks import load_track

MAPS = Path(__file__).with_name("maps")
TMX = (MAPS / "yard.tmx").read_text()
CELLS = np.array([1, 0, 2147483650, 0, 536870913, 0], "<u4").tobytes()


@pytest.fixture
def load(tmp_path):
    shutil.copytree(MAPS, tmp_path, dirs_exist_ok=True)

    def read(text):
        (tmp_path / "yard.tmx").write_bytes(text.encode())
        return load_track(tmp_path / "yard.tmx")

    return read


def with_data(data):
    return re.sub(r"<data.*</data>", data, TMX, flags=re.DOTALL)


def packed(data, compression):
    text = base64.b64encode(data).decode()
    return with_data(f'<data encoding="base64" compression="{compression}">{text}</data>')


@pytest.mark.parametrize("name", ["yard.tmx", "yard.tmj"])
def test_a_map_is_scaled_to_metres_with_north_up(name):
    track = load_track(MAPS / name)
    assert track.centre[0] == pytest.approx((96, 16), abs=1)
    assert track.curvature.sum() > 0
    assert (track.theme, track.left.width[0]) == ("snow", pytest.approx(5))
    assert [(p.kind.name, p.x, p.y, p.heading) for p in track.props] == [("barrier", 120, 8, -30)]
    assert [wall.points for wall in track.fences] == [((80, 116), (112, 116))]
    assert track.patches[0].surface == ICE
    assert track.patches[0].outline.tolist() == [[40, 20], [56, 20], [56, 12], [40, 12]]
    assert not track.scenery

    ground, picture = track.tiles
    assert ground.image.samefile(MAPS / "ground.png")
    assert ground.sources.tolist() == [[1, 1, 16, 16], [19, 1, 16, 16], [1, 1, 16, 16]]
    assert ground.corners.tolist() == [
        [[0, 128], [64, 128], [64, 64], [0, 64]],
        [[192, 128], [128, 128], [128, 64], [192, 64]],  # mirrored
        [[64, 64], [64, 0], [128, 0], [128, 64]],  # turned over its diagonal
    ]
    assert picture.corners.tolist() == [[[80, 72], [88, 72], [88, 64], [80, 64]]]


SAME = {
    "byte-order mark and CRLF": "\ufeff" + TMX.replace("\n", "\r\n"),
    "zlib": packed(zlib.compress(CELLS), "zlib"),
    "gzip": packed(gzip.compress(CELLS), "gzip"),
    "base64": packed(CELLS, ""),
    "chunks": with_data(
        '<data encoding="csv"><chunk x="0" y="0" width="3" height="1">1,0,2147483650</chunk>'
        '<chunk x="1" y="1" width="1" height="1">536870913</chunk></data>'
    ),
    "a polyline": TMX.replace("<polygon", "<polyline"),
    "American spelling": TMX.replace("Centre", "center line").replace("metres", "meters"),
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_that_tiled_saves_gives_the_same_track(load, form):
    clean, track = load(TMX), load(SAME[form])
    assert np.array_equal(track.centre, clean.centre)
    assert np.array_equal(track.tiles[0].corners, clean.tiles[0].corners)


def test_an_object_can_come_from_a_template(load, tmp_path):
    (tmp_path / "cone.tx").write_text('<template><object type="cone"><point/></object></template>')
    track = load(
        TMX.replace(
            '<object id="3"', '<object id="6" template="cone.tx" x="1" y="2"/><object id="3"'
        )
    )
    assert (track.props[1].kind.name, track.props[1].x) == ("cone", 4)


REFUSED = {
    "no centre": (TMX.replace('name="Centre"', 'name="wall"'), 'named "centre", and has 0'),
    "a misspelt class": (TMX.replace("barrier", "barier"), "object 2 .'barier'"),
    "a misspelt property": (TMX.replace('name="width"', 'name="widht"'), "'widht': is it width"),
    "nan": (TMX.replace("20,-24", "nan,-24"), "not a finite number"),
    "isometric": (TMX.replace("orthogonal", "isometric"), "orthogonal"),
    "cut off": (TMX[:600], "line 15: not valid XML"),
    "no tileset": (TMX.replace("ground.tsx", "gone.tsx"), "gone.tsx"),
    "a tile that is not there": (TMX.replace("1,0,2", "9,0,2"), "outside its image"),
    "an absolute path": (TMX.replace("ground.tsx", str(MAPS / "ground.tsx")), "relative path"),
    "itself as a tileset": (TMX.replace("ground.tsx", "yard.tmx"), "too deeply"),
    "a layer that inflates": (packed(zlib.compress(bytes(20_000_000)), "zlib"), "500,000 cells"),
    "a second gzip member": (packed(gzip.compress(CELLS) * 2, "gzip"), "after its end"),
    "entities": (
        TMX.replace("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map'),
        "line 2: XML entities",
    ),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_map_is_refused_with_the_cause(load, fault):
    text, cause = REFUSED[fault]
    with pytest.raises(BadInput, match=cause):
        load(text)


def test_an_image_that_is_damaged_or_huge_is_refused_on_loading(load, tmp_path):
    (tmp_path / "ground.png").write_bytes((MAPS / "ground.png").read_bytes()[:60])
    with pytest.raises(BadInput, match="not a whole image"):
        load(TMX)
    Image.new("1", (9000, 18)).save(tmp_path / "ground.png")
    with pytest.raises(BadInput, match="8192 pixels"):
        load(TMX)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_link_to_a_pipe_is_refused_and_not_waited_on(load, tmp_path):
    os.mkfifo(tmp_path / "pipe.tsx")
    with pytest.raises(BadInput, match="not a regular file"):
        load(TMX.replace("ground.tsx", "pipe.tsx"))
