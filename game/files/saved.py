"""The user's saved data: versioned JSON documents that a crash or a full disk cannot damage."""

import logging
import os
import shutil
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from thumbdrive.errors import BadInput
from thumbdrive.files.parsing import parse_json
from thumbdrive.files.reading import convert, read_text

T = TypeVar("T")

_ATTEMPTS = 20
log = logging.getLogger("thumbdrive")


@dataclass(frozen=True, slots=True)
class Document(Generic[T]):
    """A kind of saved file. `kind` is a msgspec Struct whose fields all have defaults."""

    format: str
    version: int
    kind: type[T]


class _Envelope(msgspec.Struct):
    format: str
    version: int
    data: Any = None


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash at any moment, the file is either all old or all new."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class SavedData:
    """A folder of documents. Nothing is created until something is saved.

    A file that is damaged, or from a newer release, is reported and left alone: `settings.json`
    then continues as `settings.2.json`. Messages for the player gather in `problems`.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: deque[str] = deque()
        self._reported: set[str] = set()
        # Off the main thread, as a disk can take several frames to sync.
        self._writer = ThreadPoolExecutor(1, "thumbdrive-save")
        self._last_write: Future[None] | None = None

    def load(self, name: str, document: Document[T]) -> T:
        """What is saved under `name`, such as "records" or "ghosts/harbour", or the default."""
        self.flush()
        return self._find(name, document)[1]

    def update(self, name: str, document: Document[T], change: Callable[[T], T]) -> None:
        """Save `change(what is on disk)`, in the background, if that differs.

        It is read and written under a lock, so two copies of a game keep each other's changes.
        """
        self._last_write = self._writer.submit(self._update, name, document, change)

    def flush(self) -> None:
        if self._last_write is not None:
            last, self._last_write = self._last_write, None
            last.result()

    def _update(self, name: str, document: Document[T], change: Callable[[T], T]) -> None:
        from filelock import FileLock

        try:
            if change(old := self._find(name, document)[1]) == old:
                return
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".lock", timeout=10):
                path, old = self._find(name, document)
                if path is not None:
                    envelope = _Envelope(document.format, document.version, change(old))
                    write_atomically(path, msgspec.json.encode(envelope) + b"\n")
        except OSError as error:
            self._report(f"Could not save to {self.folder}: {error.strerror or error}")

    def _find(self, name: str, document: Document[T]) -> tuple[Path | None, T]:
        for attempt in range(1, _ATTEMPTS + 1):
            path = self.folder / (f"{name}.json" if attempt == 1 else f"{name}.{attempt}.json")
            if not os.path.lexists(path):
                return path, document.kind()
            try:
                return path, _read(path, document)
            except BadInput as error:
                self._report(f"{error}\nThe file is kept as it is, and not used.")
        return None, document.kind()

    def _report(self, problem: str) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self.problems.append(problem)
            log.warning(problem)


def _read(path: Path, document: Document[T]) -> T:
    envelope = convert(parse_json(read_text(path), path), _Envelope, path)
    if envelope.format != document.format:
        raise BadInput(f"not a {document.format} file", path)
    if envelope.version != document.version:
        newer = ", from a newer release" if envelope.version > document.version else ""
        raise BadInput(f"version {envelope.version}{newer}; this reads {document.version}", path)
    return convert(envelope.data, document.kind, path)
