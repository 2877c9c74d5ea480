"""A line or polygon in longitude and latitude."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely

from thumbdrive.errors import BadInput
from thumbdrive.files.parsing import line_of_point
from thumbdrive.files.reading import convert
from thumbdrive.systems.race.loops import Floats, as_pairs, as_points, directions, tree_of
from thumbdrive.systems.race.plan import DEFAULT_WIDTH, MAX_POINTS, TrackPlan

MAX_LINES = 5_000
MAX_NESTING = 8
# Not any name with the word: a "Pit Straight" is part of the lap.
_PIT = re.compile(r"^pits?$|\bpit[ -]?(?:lane|road|entry|exit)\b", re.IGNORECASE)
_NEAR = 30.0  # m between ends that are meant to meet

# WGS 84
_EQUATOR = 6_378_137.0  # m
_ECCENTRICITY_SQUARED = 6.694_379_990_14e-3


class _Line(NamedTuple):
    degrees: Floats  # (k, 2)
    properties: dict[str, Any]


def read_geojson_plan(data: Any, text: str, path: Path) -> TrackPlan:
    lines: list[_Line] = []
    points = 0
    for positions, properties in _find_lines(data, {}, path, 0):
        points += len(positions)
        if points > MAX_POINTS or len(lines) == MAX_LINES:
            raise BadInput(
                f"more than the limit of {MAX_POINTS:,} points or {MAX_LINES:,} lines", path
            )
        lines.append(_Line(_degrees(positions, text, path), properties))
    if not (lines := [line for line in lines if len(line.degrees)]):
        raise BadInput("it has no LineString or Polygon to use as the centre line", path)

    lines = [line for line in lines if not _PIT.search(str(line.properties.get("name")))] or lines
    degrees, properties = _choose(_join_pieces(lines), path)
    title, width = properties.get("name"), properties.get("width", DEFAULT_WIDTH)
    try:
        half = float(str(width or DEFAULT_WIDTH).removesuffix("m")) / 2
    except ValueError:
        raise BadInput(f"the width {str(width)[:40]!r} is not a number of metres", path) from None
    return TrackPlan(
        points=to_metres(degrees),
        left=half,
        right=half,
        title=title[:64] if isinstance(title, str) else "",
        line_of=lambda index: line_of_point(text, *degrees[index]),
    )


def on_earth(degrees: Floats) -> np.ndarray:
    return np.asarray((np.abs(degrees) <= (360, 90)).all(axis=1))


def to_metres(degrees: Floats) -> Floats:
    """East and north of the first point, on the plane that touches the Earth there."""
    longitude, latitude = np.radians(degrees - (degrees[0, 0], 0)).T
    normal = _EQUATOR / np.sqrt(1 - _ECCENTRICITY_SQUARED * np.sin(latitude) ** 2)
    outward = normal * np.cos(latitude) * np.cos(longitude)
    polar = normal * (1 - _ECCENTRICITY_SQUARED) * np.sin(latitude)
    east, rise, lift = (
        normal * np.cos(latitude) * np.sin(longitude),
        polar - polar[0],
        outward - outward[0],
    )
    north = rise * np.cos(latitude[0]) - lift * np.sin(latitude[0])
    # At its true distance, or a point on the far side of the world would seem near.
    return as_pairs(directions(east + 1j * north) * np.sqrt(east**2 + rise**2 + lift**2))


def _find_lines(
    item: Any, properties: dict[str, Any], path: Path, depth: int
) -> Iterator[tuple[list[list[float]], dict[str, Any]]]:
    """Every line, and the outer ring of every polygon, with its feature's properties."""
    if depth > MAX_NESTING:
        raise BadInput("nested too deeply", path)
    if item is None:
        return
    if not isinstance(item, dict) or not isinstance(kind := item.get("type"), str):
        raise BadInput("neither GeoJSON nor a Tiled map: an object has no `type`", path)
    if isinstance(own := item.get("properties"), dict):
        properties = {key.lower(): value for key, value in own.items()}
    parts = {"FeatureCollection": "features", "GeometryCollection": "geometries"}
    if kind == "Feature":
        yield from _find_lines(item.get("geometry"), properties, path, depth + 1)
    elif kind in parts:
        for part in _listed(item, parts[kind], list[Any], path):
            yield from _find_lines(part, properties, path, depth + 1)
    elif kind == "LineString":
        yield _listed(item, "coordinates", list[list[float]], path), properties
    elif kind in ("MultiLineString", "Polygon"):
        rings = _listed(item, "coordinates", list[list[list[float]]], path)
        yield from ((ring, properties) for ring in rings[: 1 if kind == "Polygon" else None])
    elif kind == "MultiPolygon":
        polygons = _listed(item, "coordinates", list[list[list[list[float]]]], path)
        yield from ((rings[0], properties) for rings in polygons if rings)
    elif kind not in ("Point", "MultiPoint"):
        raise BadInput(f"{kind[:40]!r} is not a GeoJSON type", path)


def _listed(item: dict[str, Any], key: str, shape: Any, path: Path) -> Any:
    if key not in item:
        raise BadInput(f"a {item['type']} has no `{key}`", path)
    try:
        return convert(item[key], shape, path)
    except BadInput as error:
        raise BadInput(f"in a {item['type']}'s `{key}`: {error.cause}", path) from None


def _degrees(positions: list[list[float]], text: str, path: Path) -> Floats:
    if any(len(position) < 2 for position in positions):
        raise BadInput("a position needs both a longitude and a latitude", path)
    degrees = np.reshape([position[:2] for position in positions], (-1, 2))
    if not (good := on_earth(degrees)).all():
        x, y = degrees[good.argmin()]
        cause = f"[{x:g}, {y:g}] is not a longitude and latitude: export it as WGS 84 (EPSG:4326)"
        raise BadInput(cause, path, line_of_point(text, x, y))
    return degrees


def _join_pieces(lines: list[_Line]) -> list[_Line]:
    """Maps often hold a circuit as several lines, end to end."""
    pieces = [line for line in lines if np.ptp(line.degrees, axis=0).any()]
    if len(pieces) < 2:
        return pieces or lines[:1]
    pieces += _bridges(pieces)
    merged = shapely.line_merge(shapely.MultiLineString([piece.degrees for piece in pieces]))
    owners = {
        (*piece.degrees[0], *piece.degrees[1]): (order, piece) for order, piece in enumerate(pieces)
    }
    joined = []
    for part in shapely.get_parts(merged):
        # Merging may turn a line round or start a ring elsewhere. Its earliest piece decides.
        forward = shapely.get_coordinates(part)
        starts = [
            (owners[step][0], way, index)
            for way, degrees in enumerate((forward, forward[::-1]))
            for index, step in enumerate(
                map(tuple, np.hstack([degrees[:-1], degrees[1:]]).tolist())
            )
            if step in owners
        ]
        order, way, index = min(starts, default=(0, 0, 0))
        degrees = forward[::-1] if way else forward
        if part.is_closed:
            degrees = np.roll(degrees[:-1], -index, axis=0)
            degrees = np.vstack([degrees, degrees[:1]])
        # What joins on to a whole lap, and leaves it more open than it was, is a pit lane.
        main = max((pieces[number] for number, _, _ in starts), key=_length, default=pieces[order])
        line = _Line(degrees, pieces[order].properties)
        joined.append(
            main if _length(main) > _length(line) / 2 and _gap(main) < _gap(line) else line
        )
    return joined


def _ends(lines: list[_Line]) -> Floats:
    """In degrees: each line's first point, then its last."""
    return np.concatenate([line.degrees[[0, -1]] for line in lines])


def _bridges(pieces: list[_Line]) -> list[_Line]:
    """Short lines between loose ends of two pieces, where each is the other's nearest."""
    ends = _ends(pieces)
    _, which, sharers = np.unique(ends, axis=0, return_inverse=True, return_counts=True)
    loose = np.flatnonzero(sharers[which.ravel()] == 1)
    tree = tree_of(as_points(to_metres(ends)[loose]))
    pairs = tree.query_nearest(tree.geometries, _NEAR, exclusive=True, all_matches=False)
    nearest = dict(loose[pairs].T.tolist())
    return [
        _Line(ends[[one, other]], {})
        for one, other in nearest.items()
        if one // 2 < other // 2 and nearest.get(other) == one
    ]


def _length(line: _Line) -> float:
    return float(np.hypot(*np.diff(to_metres(line.degrees), axis=0).T).sum())


def _gap(line: _Line) -> float:
    return float(np.hypot(*to_metres(line.degrees)[-1]))


def _choose(lines: list[_Line], path: Path) -> _Line:
    """The circuit, if one line is clearly it and the others are such things as a pit lane."""
    named = [
        line for line in lines if str(line.properties.get("name")).lower() in ("centre", "center")
    ]
    lines = named or lines
    lengths = np.array([_length(line) for line in lines])
    if (rivals := np.count_nonzero(lengths > lengths.max() / 2)) > 1:
        cause = (
            f'{rivals} of its lines could be the circuit: keep one, or give it the name "centre"'
        )
        raise BadInput(cause, path)
    circuit = lines.pop(int(lengths.argmax()))
    # Closing it with a straight would lose the part of the lap that another line holds.
    ends = as_points(to_metres(_ends([circuit, *lines])))
    if _gap(circuit) > _NEAR and (np.abs(ends[2:, None] - ends[:2]) < _NEAR).any():
        cause = "its lines branch, so the lap is unclear: delete those that are no part of it"
        raise BadInput(cause, path)
    return circuit
