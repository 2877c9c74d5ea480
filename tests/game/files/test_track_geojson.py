import json

import numpy as np
import pytest

from thumbdrive.errors import BadInput
from thumbdrive.files.tracks import load_track

# On WGS 84 at 60° north, a degree is 55,800 m of longitude and 111,412 m of latitude.
ANGLES = np.linspace(0, 2 * np.pi, 60, endpoint=False)
RING = [[10 + 200 * np.cos(a) / 55_800, 60 + 200 * np.sin(a) / 111_412] for a in ANGLES]
CLOSED = [*RING, RING[0]]


def shape(kind, coordinates):
    return {"type": kind, "coordinates": coordinates}


def feature(geometry, **properties):
    return {"type": "Feature", "properties": properties or None, "geometry": geometry}


def collection(*features):
    return {"type": "FeatureCollection", "features": features}


@pytest.fixture
def load(tmp_path):
    def read(data, name="lap.geojson"):
        text = data if isinstance(data, str) else json.dumps(data, indent=1)
        (tmp_path / name).write_bytes(text.encode())
        return load_track(tmp_path / name)

    return read


def test_degrees_become_metres_east_and_north(load):
    track = load(feature(shape("LineString", RING), Name="North Ring", width="9"))
    assert np.hypot(*(track.centre - (-200, 0)).T) == pytest.approx(200, abs=0.2)
    assert track.tangent[0] == pytest.approx((0, 1), abs=0.01)
    assert track.left.width + track.right.width == pytest.approx(9)
    assert track.title == "North Ring"


def test_a_circuit_can_lie_across_the_date_line(load):
    moved = [[(x + 170 + 180) % 360 - 180, y] for x, y in RING]
    assert load(shape("LineString", moved)).length == pytest.approx(2 * np.pi * 200, rel=0.001)


SAME = {
    "closed": shape("LineString", CLOSED),
    "a polygon": shape("Polygon", [CLOSED]),
    "a multipolygon": shape("MultiPolygon", [[CLOSED]]),
    "with heights": shape("LineString", [[*point, 35.5] for point in RING]),
    "repeated points": shape("LineString", [point for point in RING for _ in "12"]),
    "in pieces": shape("MultiLineString", [CLOSED[:21], CLOSED[40:], CLOSED[20:41][::-1]]),
    "in pieces that stop a point short": shape(
        "MultiLineString", [RING[:20], RING[20:40], RING[40:]]
    ),
    "in pieces, with a named pit lane": collection(
        feature(shape("MultiLineString", [CLOSED[:11], CLOSED[10:21], CLOSED[20:]])),
        feature(shape("LineString", [RING[10], [10, 60.001], RING[20]]), name="Pit Lane"),
    ),
    "in pieces, one named after the pits": collection(
        feature(shape("LineString", CLOSED[:21]), name="Pit Straight"),
        feature(shape("LineString", CLOSED[20:])),
    ),
    "with a marker and a pit lane": collection(
        feature(shape("Point", RING[0])),
        feature(None),
        feature(shape("LineString", [[10, 60], [10.001, 60]])),
        feature(shape("LineString", RING)),
    ),
    "with a pit lane that joins it": collection(
        feature(shape("LineString", RING)),
        feature(shape("LineString", [RING[-1], [10.003, 59.999], RING[50]])),
    ),
    "named among others": collection(
        feature(shape("LineString", [[x + 1, y] for x, y in RING])),
        feature(shape("LineString", RING), name="Centre"),
    ),
    "byte-order mark and CRLF": "\ufeff\r\n" + json.dumps(shape("LineString", RING)),
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_to_hold_the_line_gives_the_same_track(load, form):
    assert np.array_equal(
        load(SAME[form], "lap.JSON").centre, load(shape("LineString", RING)).centre
    )


REFUSED = {
    "nan": (shape("LineString", [RING[0], [float("nan"), 60]]), 9, "not a finite number"),
    "overflow": (
        '{"name": "nan", "type": "LineString",\n"coordinates": [[1e999, 2]]}',
        2,
        "finite",
    ),
    "metres": (shape("LineString", [RING[0], [500_000, 60]]), 9, "WGS 84"),
    "two points": (shape("LineString", RING[:2]), 9, "too few points"),
    "cut off": ('{"type": "LineString",\n"coordinates": [[1, 2', 2, "not valid JSON"),
    "words": (shape("LineString", [["1", "2"]]), None, "Expected `float`"),
    "no line": (shape("Point", RING[0]), None, "no LineString or Polygon"),
    "a misspelt key": ({"type": "LineString", "cordinates": RING}, None, "no `coordinates`"),
    "two circuits": (
        shape("MultiLineString", [RING, [[x + 1, y] for x, y in RING]]),
        None,
        "2 of its",
    ),
    "two ways round": (
        shape("MultiLineString", [CLOSED[:11], CLOSED[10:21], CLOSED[20:], RING[10:21:5]]),
        None,
        "branch",
    ),
    "deep": ("[" * 100_000, None, "nested too deeply"),
    "far apart": (
        shape("LineString", [[0, 0], [180, 0], [0.001, 0.001], [0.002, 0]]),
        9,
        "limit of 1,000 km",
    ),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_file_is_refused_with_its_line_and_cause(load, fault):
    data, line, cause = REFUSED[fault]
    with pytest.raises(BadInput, match=cause) as caught:
        load(data)
    assert caught.value.line == line
