"""Loads a track by name, or from a file in any of the formats that we read."""

from dataclasses import replace
from pathlib import Path

from thumbdrive.components import Track
from thumbdrive.errors import BadInput
from thumbdrive.files.parsing import parse_json
from thumbdrive.files.reading import locate, read_text
from thumbdrive.files.track_csv import read_csv_plan
from thumbdrive.files.track_geojson import read_geojson_plan
from thumbdrive.files.track_toml import read_toml_plan
from thumbdrive.systems.race.building import build_track
from thumbdrive.systems.race.plan import BadTrack, TrackPlan

DEFAULT_TRACK = "harbour"

_TABLES = (".csv", ".tsv", ".txt")
_JSON = (".geojson", ".json", ".tmj")
_SUFFIXES = (".toml", *_TABLES, *_JSON, ".tmx")


def load_track(name_or_file: str | Path, base: Path = Path()) -> Track:
    """A shipped track by its name, or a file. A relative path is taken from `base`."""
    return build_from_file(read_plan(locate(name_or_file, "tracks", base)))


def read_plan(path: Path) -> TrackPlan:
    text, suffix = read_text(path), path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise BadInput(f"a track's file name must end in one of {', '.join(_SUFFIXES)}", path)
    data = parse_json(text, path) if suffix in _JSON else None
    if suffix == ".toml":
        plan = read_toml_plan(text, path)
    elif suffix in _TABLES:
        plan = read_csv_plan(text, path)
    elif suffix in (".tmx", ".tmj") or (isinstance(data, dict) and "layers" in data):
        from thumbdrive.files.track_tiled import read_tiled_plan

        plan = read_tiled_plan(path)
    else:
        plan = read_geojson_plan(data, text, path)
    return replace(plan, name=path.stem, source=path)


def build_from_file(plan: TrackPlan) -> Track:
    """Like `build_track`, but a refusal names the file and the line."""
    try:
        return build_track(plan)
    except BadTrack as error:
        line = plan.line_of(error.point) if plan.line_of and error.point is not None else None
        raise BadInput(str(error), plan.source, line) from None
