"""Imports a plugin's module, with its neighbours, straight from their source."""

import ast
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Self

from thumbdrive.errors import BadInput

_HOOK = "__thumbdrive_class__"


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a plugin comes from."""

    module: str
    folder: Path  # where its neighbours are
    file: Path | None = None  # if it was given as one
    attribute: str | None = None  # from an entry point that reads `module:attribute`
    installed: bool = False

    @classmethod
    def of(cls, name: str | Path) -> Self:
        """From a file's path or a module's name."""
        text = str(name)
        if not text.endswith(".py") and all(part.isidentifier() for part in text.split(".")):
            return cls(text, Path.cwd())
        try:
            file = Path(text).expanduser().resolve(strict=True)
        except (OSError, ValueError, RuntimeError):
            raise BadInput("no such plugin file", text) from None
        if not file.is_file():
            raise BadInput("a plugin is a Python file or a module's name", text)
        # Under its own name where that is free, so that neighbours import the same classes.
        free = file.stem.isidentifier() and not _is_taken(file.stem, file)
        module = file.stem if free else f"thumbdrive_plugin_{file.stem.replace('.', '_')}"
        return cls(module, file.parent, file)

    def holds(self, name: str, file: str | None) -> bool:
        """Whether a module is the plugin's own code, as opposed to a library that it uses."""
        package = name.partition(".")[0]
        if file is None or not file.endswith(".py") or package == "thumbdrive":
            return name == self.module
        if package == self.module.partition(".")[0]:
            return True
        home = self.folder / package
        near = Path(file).resolve()
        return not self.installed and (near == home.with_suffix(".py") or home in near.parents)


class Importer:
    """`on_class` is given each class that the code defines, and returns the one to use."""

    def __init__(self, on_class: Callable[[type], type] | None = None) -> None:
        self.on_class = on_class
        self.sources: dict[Path, bytes] = {}  # each file as it was read
        self._origin: Origin | None = None

    def load(self, origin: Origin) -> ModuleType:
        _forget_namesakes(origin)
        if not origin.installed and str(origin.folder) not in sys.path:
            sys.path.append(str(origin.folder))  # for imports that wait until a function runs
        importlib.invalidate_caches()
        self._origin = origin
        sys.meta_path.insert(0, self)
        try:
            return importlib.import_module(origin.module)
        finally:
            sys.meta_path.remove(self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Neighbours come before installed packages, but never hide the standard library."""
        origin = self._origin
        if origin is None or name.partition(".")[0] in sys.stdlib_module_names:
            return None
        if origin.file and name == origin.module:
            loader = _Loader(name, str(origin.file), self)
            return spec_from_file_location(name, origin.file, loader=loader)
        nearby = [] if origin.installed else [str(origin.folder)]
        spec = PathFinder.find_spec(name, path or [*nearby, *sys.path])
        if spec is None or not isinstance(spec.loader, SourceFileLoader):
            return None
        if not origin.holds(name, spec.origin):
            return None
        spec.loader = _Loader(name, spec.loader.path, self)
        return spec


class _Loader(SourceFileLoader):
    """Uses no cached bytecode, which misses an edit of equal length within one second."""

    def __init__(self, name: str, path: str, importer: Importer) -> None:
        super().__init__(name, path)
        self._importer = importer

    def get_code(self, fullname: str) -> CodeType:
        source = self._importer.sources[Path(self.path).resolve()] = self.get_data(self.path)
        tree = ast.parse(source, self.path)
        for node in ast.walk(tree) if self._importer.on_class else ():
            if isinstance(node, ast.ClassDef):
                node.decorator_list.insert(0, ast.copy_location(ast.Name(_HOOK, ast.Load()), node))
        return compile(tree, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        if self._importer.on_class:
            vars(module)[_HOOK] = self._importer.on_class
        super().exec_module(module)


def file_of(module: object) -> str | None:
    # Not getattr, which would wake a module that imports lazily.
    file: str | None = getattr(module, "__dict__", {}).get("__file__")
    return file and os.path.realpath(file)


def is_importing() -> bool:
    return any(isinstance(finder, Importer) for finder in sys.meta_path)


def _is_a_plugins(module: object) -> bool:
    return isinstance(getattr(module, "__dict__", {}).get("__loader__"), _Loader)


def _is_taken(name: str, file: Path) -> bool:
    if name in sys.stdlib_module_names:
        return True
    if name in sys.modules:
        module = sys.modules[name]
        return not _is_a_plugins(module) and file_of(module) != str(file)
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        return False
    return "site-packages" in Path(spec.origin).parts and Path(spec.origin).resolve() != file


def _forget_namesakes(origin: Origin) -> None:
    """Another plugin's `components.py` must not stand in for this one's."""
    for name, module in list(sys.modules.items()):
        if origin.installed or not _is_a_plugins(module):
            continue
        package, file = name.partition(".")[0], Path(file_of(module) or "")
        if origin.file and name == origin.module:
            namesake = file != origin.file
        else:
            homes = origin.folder / f"{package}.py", origin.folder / package
            has_own = homes[0].is_file() or (homes[1] / "__init__.py").is_file()
            namesake = has_own and file != homes[0].resolve() and homes[1] not in file.parents
        if namesake:
            del sys.modules[name]
