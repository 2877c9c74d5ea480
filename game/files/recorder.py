"""Writes a trace as a game is played."""

import contextlib
import logging
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import msgspec

from thumbdrive.components import End, Event
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import shipped
from thumbdrive.files.trace import FORMAT, VERSION, Codec
from thumbdrive.options import Options

log = logging.getLogger("thumbdrive")


class Recorder:
    """Records to `path`, or with None to a nameless temporary file, in case of a crash."""

    def __init__(
        self, path: Path | None, options: Options, hashes: dict[str, str], codec: Codec, base: Path
    ) -> None:
        self.path, self.codec, self._tick_rate = path, codec, options.tick_rate
        self.problem: str | None = None
        self._tick = self._written_tick = 0
        self._file: IO[bytes] | None = None
        try:
            self._file = path.open("x+b") if path else tempfile.TemporaryFile()  # noqa: SIM115
        except FileExistsError:
            raise BadInput("already exists; a recording never overwrites a file", path) from None
        except OSError as error:
            if path:
                raise BadInput(f"cannot record: {error.strerror}", path) from None
        header = {"format": FORMAT, "version": VERSION, "recorded": True}
        header |= msgspec.to_builtins(options) | {"duration": None, "files": hashes}
        for key, folder in (("car", "cars"), ("track", "tracks")):
            if (name := getattr(options, key)) not in shipped(folder):
                header[key] = _seen_from(path, base / name)
        self._write(msgspec.json.encode(header) + b"\n")

    def add(self, tick: int, events: Sequence[object]) -> None:
        self._tick = tick
        if events:
            # Stamped mid-tick, so that rounding cannot move an event into another.
            t = round((tick - 0.5) / self._tick_rate, 6)
            lines = [self.codec.encode(t, event) for event in events if isinstance(event, Event)]
            if lines:
                self._written_tick = tick
                self._write(b"".join(lines))
        elif tick - self._written_tick >= self._tick_rate:
            # So that a killed game's recording reaches to within a second of the end.
            self.add(tick, [End()])

    def copy_to(self, folder: Path | None) -> Path | None:
        """Keep what has been recorded so far. Gives its path, or None if that is not possible."""
        self._end()
        if self.path or self._file is None or folder is None:
            return self.path
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(
                prefix="crash-", suffix=".jsonl", dir=folder, delete=False
            ) as copy:
                self._file.seek(0)
                shutil.copyfileobj(self._file, copy)
        except OSError:
            return None
        return Path(copy.name)

    def close(self) -> None:
        self._end()
        self._stop()

    def discard(self) -> None:
        """For a game that never began, so that the name is free for the next try."""
        self._stop()
        if self.path:
            self.path.unlink(missing_ok=True)

    def _end(self) -> None:
        if self._written_tick < self._tick:
            self.add(self._tick, [End()])

    def _write(self, data: bytes) -> None:
        if self._file is None:
            return
        try:
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            self._stop()
            if self.path:
                self.problem = f"Recording to {self.path} has stopped: {error.strerror}"
                log.warning(self.problem)

    def _stop(self) -> None:
        if self._file is not None:
            # A full disk, which has been reported, fails again when the buffer is closed.
            with contextlib.suppress(OSError):
                self._file.close()
            self._file = None


def _seen_from(trace: Path | None, file: Path) -> str:
    """Relative where it can be, so that a trace and its track can move together."""
    file = file.resolve()
    if trace is None or trace.resolve().drive != file.drive:
        return str(file)
    return f"./{Path(os.path.relpath(file, trace.resolve().parent)).as_posix()}"
