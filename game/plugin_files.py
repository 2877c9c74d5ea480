"""Which files a plugin is made of, so that a replay can report one that has changed."""

import ast
import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

from thumbdrive.setup import file_hash


def plugin_hashes(source: Path) -> dict[str, str]:
    """For this file, and those beside or beneath it that it imports, however indirectly.

    It reads the import statements, so the answer does not depend on what else has been imported.
    """
    files = [source]
    for file in files:
        for found in _imported_by(file, source.parent):
            if found not in files and found.is_relative_to(source.parent) and found.is_file():
                files.append(found)
    return {
        f"plugin {file.relative_to(source.parent).as_posix()}": file_hash(file) for file in files
    }


def _imported_by(file: Path, folder: Path) -> Iterator[Path]:
    """Where each module that the file names would be, if it is the plugin's own."""
    # A file that is imported only on some path need not be valid; a compiled one has no source.
    with contextlib.suppress(SyntaxError, ValueError, IndexError, OSError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    yield from _absolute(alias.name, folder)
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    name = f"{node.module}.{alias.name}" if node.module else alias.name
                    if node.level:
                        yield from _along(file.parents[node.level - 1], name.split("."))
                    else:
                        yield from _absolute(name, folder)


def _absolute(name: str, folder: Path) -> Iterator[Path]:
    parts = name.split(".")
    if parts[0] != "thumbdrive" and parts[0] not in sys.stdlib_module_names:
        in_package = parts[0] == folder.name and (folder / "__init__.py").is_file()
        if folder.name != "site-packages":
            yield from _along(folder.parent if in_package else folder, parts)


def _along(folder: Path, parts: list[str]) -> Iterator[Path]:
    for part in parts:
        yield folder / f"{part}.py"
        folder /= part
        yield folder / "__init__.py"
