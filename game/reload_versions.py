"""The plugins' code as it stood at one save."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Self

from thumbdrive.definitions import Plugin
from thumbdrive.plugin_imports import Importer, Origin, file_of
from thumbdrive.plugins import load_plugins
from thumbdrive.reload_classes import Body, Key, body_of, classes_in, key_of, refit, same_fields


@dataclass(frozen=True, slots=True)
class Version:
    origins: Sequence[Origin]
    plugins: Sequence[Plugin]
    modules: dict[str, ModuleType]
    classes: dict[Key, type]
    bodies: dict[type, Body]

    @classmethod
    def running(cls, origins: Sequence[Origin], plugins: Sequence[Plugin]) -> Self:
        """Take stock of what has just been imported."""
        modules = _own_modules(origins)
        classes = classes_in(modules.values(), set(map(file_of, modules.values())))
        bodies = {kind: body_of(kind) for kind in classes.values()}
        return cls(origins, plugins, modules, classes, bodies)

    @property
    def files(self) -> set[Path]:
        return {Path(file) for module in self.modules.values() if (file := file_of(module))}

    def load_next(self, importer: Importer) -> Self:
        """Import the files afresh. Call `restore` to undo that, whether or not it raises."""
        for name in _own_modules(self.origins):
            del sys.modules[name]
        importer.on_class = self._keep
        return self.running(self.origins, load_plugins(self.origins, importer))

    def restore(self) -> None:
        for name in _own_modules(self.origins):
            del sys.modules[name]
        sys.modules.update(self.modules)
        for kind, body in self.bodies.items():
            refit(kind, body)

    def changed_classes(self, other: "Version") -> list[str]:
        """The names of those whose fields differ between the two."""
        shared = self.classes.keys() & other.classes.keys()
        return sorted(key[1] for key in shared if self.classes[key] is not other.classes[key])

    def _keep(self, new: type) -> type:
        # A function may make many classes under one name.
        if not isinstance(new, type) or "<locals>" in new.__qualname__:
            return new
        old = self.classes.get(key_of(new))
        if old is None or not same_fields(old, new):
            return new
        refit(old, body_of(new), made_for=new)
        return old


def _own_modules(origins: Sequence[Origin]) -> dict[str, ModuleType]:
    # A first test by name spares resolving the path of every module in the process.
    packages = {origin.module.partition(".")[0] for origin in origins}
    for folder in {origin.folder for origin in origins if not origin.installed}:
        packages.update(path.stem for path in folder.glob("*"))
    return {
        name: module
        for name, module in list(sys.modules.items())
        if name != "__main__"
        and name.partition(".")[0] in packages
        and any(origin.holds(name, file_of(module)) for origin in origins)
    }
