"""Loads plugins: modules that list `SYSTEMS`."""

import importlib
import importlib.util
import sys
from collections.abc import Iterable
from pathlib import Path

from thumbdrive.definitions import Plugin
from thumbdrive.errors import BadInput


def load_plugins(names: Iterable[str]) -> list[Plugin]:
    return [load_plugin(name) for name in names]


def load_plugin(name: str) -> Plugin:
    if name.endswith(".py"):
        spec = importlib.util.spec_from_file_location(f"thumbdrive_plugin_{Path(name).stem}", name)
        if spec is None or spec.loader is None or not Path(name).is_file():
            raise BadInput("no such plugin file", name)
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        module = importlib.import_module(name)
    return Plugin(name=name, systems=tuple(module.SYSTEMS), source=Path(str(module.__file__)))
