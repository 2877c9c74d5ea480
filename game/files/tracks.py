"""Loads a track by name, or from a file in any of the formats that we read."""

from dataclasses import replace
from pathlib import Path

from thumbdrive.components import Track
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import locate, read_text
from thumbdrive.files.track_toml import read_toml_plan
from thumbdrive.systems.race.building import build_track
from thumbdrive.systems.race.plan import BadTrack, TrackPlan

DEFAULT_TRACK = "harbour"


def load_track(name_or_file: str | Path, base: Path = Path()) -> Track:
    path = locate(name_or_file, "tracks", base)
    return build_track(replace(read_toml_plan(read_text(path), path), name=path.stem, source=path))
