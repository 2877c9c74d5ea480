"""What a scene is given while it fills a world."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from thumbdrive.components import CarModel, Event, PadPlugged, Track
from thumbdrive.files.cars import load_car
from thumbdrive.files.reading import locate, read_bytes
from thumbdrive.files.saved import SavedData
from thumbdrive.options import Options


def file_hash(path: Path) -> str:
    return hashlib.sha256(read_bytes(path)).hexdigest()


@dataclass(slots=True)
class Setup:
    """Load through this, so that a recording notes the files that it depends on.

    Whatever comes from `saved` and affects play must go in by `post`, which is recorded. In a
    replay `post` does nothing, because the trace already holds those events.
    """

    options: Options
    post: Callable[[Event], None]
    saved: SavedData | None = None
    base: Path = Path()  # what relative paths start from
    pads: tuple[PadPlugged, ...] = ()  # the gamepads that are connected
    hashes: dict[str, str] = field(default_factory=dict)

    def car(self, name_or_file: str | Path | None = None) -> CarModel:
        """A car's model; by default the player's."""
        return load_car(self._note(name_or_file or self.options.car, "cars"), self.base)

    def track(self, name_or_file: str | Path | None = None) -> Track:
        """A track; by default the chosen one."""
        from thumbdrive.files.tracks import load_track

        return load_track(self._note(name_or_file or self.options.track, "tracks"), self.base)

    def _note(self, name_or_file: str | Path, folder: str) -> str | Path:
        path = locate(name_or_file, folder, self.base)
        self.hashes[f"{folder[:-1]} {path.name}"] = file_hash(path)
        return name_or_file
