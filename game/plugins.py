"""Loads plugins: modules that list `SYSTEMS`, and perhaps scenes, events and two functions."""

import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from thumbdrive.components import Event
from thumbdrive.definitions import Game, Plugin, Scene
from thumbdrive.errors import BadInput
from thumbdrive.files.trace import Codec
from thumbdrive.plugin_files import plugin_hashes
from thumbdrive.plugin_imports import Importer, Origin, file_of
from thumbdrive.systems import System

ENTRY_POINTS = "thumbdrive.plugins"


def load_plugin(plugin: Plugin | ModuleType | Path | str) -> Plugin:
    """From a file, a module's name or a module. One that has a `GAME` gives that game."""
    if isinstance(plugin, Plugin):
        return plugin
    if isinstance(plugin, ModuleType):
        return _plugin_in(plugin)
    return load_plugins([Origin.of(plugin)], Importer())[0]


def find_plugins(names: Iterable[str]) -> list[Origin]:
    """The installed plugins, in order of name, and then these."""
    from importlib.metadata import entry_points

    installed = [
        Origin(point.module, Path(), attribute=point.attr, installed=True)
        for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
    ]
    return [*installed, *map(Origin.of, names)]


def main_origin(game: Game) -> Origin | None:
    """The running script, if `game` is its `GAME`."""
    script = sys.modules["__main__"]
    if vars(script).get("GAME") is not game or not (file := file_of(script)):
        return None
    if script.__spec__ and script.__spec__.parent:
        origin = Origin.of(script.__spec__.name)
    else:
        origin = Origin.of(file)
    # Or a plugin that imports the game would get a second copy of each of its classes.
    sys.modules[origin.module] = script
    return origin


def load_plugins(origins: Iterable[Origin], importer: Importer) -> list[Plugin]:
    """One that is named twice is loaded once."""
    plugins: dict[object, Plugin] = {}
    for origin in origins:
        plugin = _plugin_in(_import(origin, importer), origin.attribute)
        if origin.installed and isinstance(plugin, Game):
            raise BadInput(f"a {ENTRY_POINTS} entry point cannot be a whole game", origin.module)
        plugins.setdefault((plugin.source, origin.attribute), plugin)
    try:
        Codec(kind for plugin in plugins.values() for kind in plugin.events)
    except TypeError as error:
        raise BadInput(f"EVENTS: {error}") from None
    return list(plugins.values())


def split_game(parts: Iterable[Plugin]) -> tuple[Game | None, list[Plugin]]:
    """The game among what was loaded, if any, and the rest."""
    plugins = list(parts)
    games = [plugin for plugin in plugins if isinstance(plugin, Game)]
    if len(games) > 1:
        raise BadInput(f"{games[0].source} and {games[1].source} are both games: choose one")
    return next(iter(games), None), [item for item in plugins if not isinstance(item, Game)]


def explain(error: BaseException, files: Iterable[Path], fallback: str | Path = "") -> BadInput:
    """An exception in one line, placed at the innermost line that it passed in these files."""
    if isinstance(error, SyntaxError) and error.filename:
        return BadInput(f"{type(error).__name__}: {error.msg}", error.filename, error.lineno)
    known = set(files)
    cause = str(error) if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if Path(frame.filename).resolve() in known:
            return BadInput(cause, frame.filename, frame.lineno)
    return BadInput(cause, fallback or None)


def _import(origin: Origin, importer: Importer) -> ModuleType:
    try:
        return importer.load(origin)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{origin.module}.".startswith(
            f"{error.name}."
        ):
            cause = "no such plugin: give a Python file, or a module that can be imported"
            if origin.installed:
                cause = f"named by a {ENTRY_POINTS} entry point, but there is no such module"
            raise BadInput(cause, origin.module) from None
        raise explain(error, importer.sources, origin.file or origin.module) from error


def _plugin_in(module: ModuleType, attribute: str | None = None) -> Plugin:
    file = file_of(module)
    source = Path(file) if file else None
    hashes = plugin_hashes(source) if source and source.is_file() else {}
    place = source or module.__name__
    if attribute or hasattr(module, "GAME"):
        whole = getattr(module, attribute or "GAME", None)
        if not isinstance(whole, Plugin if attribute else Game):
            cause = f"{attribute} must be a Plugin" if attribute else "GAME must be a Game"
            raise BadInput(cause, place)
        return replace(whole, source=source, hashes=hashes)

    def listed(name: str, fits: Callable[[Any], bool], advice: str) -> tuple[Any, ...]:
        items = getattr(module, name, ())
        if not isinstance(items, tuple | list):
            raise BadInput(f"{name} must be a tuple; one of a single item is `(item,)`", place)
        for item in items:
            if not fits(item):
                raise BadInput(f"{name} holds {getattr(item, '__name__', item)}: {advice}", place)
        return tuple(items)

    def function(name: str) -> Any:
        if (found := getattr(module, name, None)) is not None and not callable(found):
            raise BadInput(f"{name} must be a function", place)
        return found

    if not any(
        hasattr(module, name) for name in ("SYSTEMS", "SCENES", "EVENTS", "setup", "attach")
    ):
        cause = "offers nothing: a plugin has SYSTEMS, SCENES, EVENTS, setup, attach or GAME"
        raise BadInput(cause, place)
    return Plugin(
        name=module.__name__,
        systems=listed(
            "SYSTEMS", lambda item: isinstance(item, System), "decorate it with @system(Stage...)"
        ),
        scenes=listed("SCENES", lambda item: isinstance(item, Scene), "decorate it with @scene()"),
        events=listed(
            "EVENTS",
            lambda item: isinstance(item, type) and issubclass(item, Event),
            "list only subclasses of Event, the kind that traces hold",
        ),
        setup=function("setup"),
        attach=function("attach"),
        source=source,
        hashes=hashes,
    )
