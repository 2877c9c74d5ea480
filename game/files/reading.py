"""What every file reader shares: size limits, decoding, and errors that name the cause."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from thumbdrive import assets
from thumbdrive.errors import BadInput
from thumbdrive.files.parsing import parse_toml

T = TypeVar("T")

MAX_FILE_BYTES = 64 * 2**20


def shipped(folder: str) -> list[str]:
    """The names of the TOML files that come with the package in `assets/<folder>`."""
    return sorted(path.stem for path in (assets.FOLDER / folder).glob("*.toml"))


def locate(name_or_file: str | Path, folder: str, base: Path = Path()) -> Path:
    """A shipped file by its name, or else a path, which is taken from `base` if relative."""
    names = shipped(folder)
    if name_or_file in names:
        return assets.FOLDER / folder / f"{name_or_file}.toml"
    path = base / name_or_file
    try:
        path.stat()
    except (OSError, ValueError):
        cause = f"no such file, and not one of the {folder}: {', '.join(names)}"
        raise BadInput(cause, name_or_file) from None
    return path


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput(f"larger than the limit of {MAX_FILE_BYTES >> 20} MB", path)
        # A pipe or device could block, or never end.
        if not path.is_file():
            raise BadInput("not a regular file", path)
        return path.read_bytes()
    except OSError as error:
        raise BadInput(error.strerror or str(error), path) from None


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput("not UTF-8 text: save it as UTF-8", path, line) from None


def convert(data: Any, kind: type[T], path: Path | str | None, line: int | None = None) -> T:
    """Validate plain data. A misspelt key or a wrong value is named."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise BadInput(str(error).replace("`$.", "`"), path, line) from None


def read_toml(path: Path, kind: type[T]) -> T:
    return convert(parse_toml(read_text(path), path), kind, path)
