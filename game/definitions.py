"""What a game is made of: scenes, systems and events."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from thumbdrive.components import Event
from thumbdrive.systems import System, World

if TYPE_CHECKING:
    from thumbdrive.session import Session
    from thumbdrive.setup import Setup

Fill = Callable[[World, "Setup"], None]


@dataclass(frozen=True, slots=True)
class Scene:
    name: str
    fill: Fill
    systems: tuple[System, ...] = ()
    builtins: bool = True  # False runs only the game's and the scene's own systems


def scene(*systems: System, name: str | None = None) -> Callable[[Fill], Scene]:
    """Make `def my_scene(world, setup)` a scene. It fills a new world that has only its screens.

    `systems` run in this scene alone, beside the built-in ones.
    """
    if not all(isinstance(item, System) for item in systems):
        raise TypeError("Write @scene() with brackets, and list only systems in them")
    return lambda fill: Scene(name or fill.__name__, fill, systems)


@dataclass(frozen=True, slots=True, kw_only=True)
class Plugin:
    """Adds to any game."""

    name: str = ""
    systems: Sequence[System] = ()  # run in every scene
    scenes: Sequence[Scene] = ()  # one with an existing name takes its place
    events: Sequence[type[Event]] = ()  # types that traces may hold
    setup: Fill | None = None  # called after each scene has filled its world
    attach: "Callable[[Session], None] | None" = None  # called once: add devices and listeners
    source: Path | None = None  # the file that it was loaded from
    hashes: Mapping[str, str] = field(default_factory=dict)  # of its files, for recordings


@dataclass(frozen=True, slots=True, kw_only=True)
class Game(Plugin):
    """Every game has the scenes `sandbox` and `race`, unless it replaces them."""

    name: str = "thumbdrive"  # of its folder of saved data
    title: str = "Thumbdrive"
    start: str = "sandbox"  # the scene that it opens with
    settings: Mapping[str, Any] = field(default_factory=dict)  # where it differs from Settings()
    controls: str | Path = "default"  # a controls file, with the layout and skin
