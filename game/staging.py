"""Builds the world for a scene."""

from collections.abc import Iterable, Sequence

from thumbdrive import scenes
from thumbdrive.components import (
    DefaultSettings,
    Event,
    Layout,
    Pane,
    Player,
    Screen,
    Settings,
)
from thumbdrive.definitions import Game, Plugin, Scene
from thumbdrive.errors import BadInput
from thumbdrive.files.controls import load_controls
from thumbdrive.setup import Setup
from thumbdrive.systems import OwnershipError, ScheduleError, System, World
from thumbdrive.systems.input.screens import add_screen
from thumbdrive.systems.pipeline import pipeline
from thumbdrive.systems.schedule import arrange, find_owners

# A screen as it passes from scene to scene: its size, its settings, and its other components.
Carried = tuple[Screen, Settings, tuple[object, ...]]


class Repertoire:
    """A game with its plugins: every scene, system and event type that it can use."""

    def __init__(self, game: Game, plugins: Iterable[Plugin], extra: Iterable[System]) -> None:
        self.game, self.plugins, self.extra = game, tuple(plugins), tuple(extra)
        self.parts = (game, *self.plugins)
        own = (scene for part in self.parts for scene in part.scenes)
        self.scenes = {scene.name: scene for scene in (scenes.sandbox, scenes.race, *own)}
        self.events: list[type[Event]] = [kind for part in self.parts for kind in part.events]

    def scene(self, name: str) -> Scene:
        if name not in self.scenes:
            raise BadInput(f"unknown scene {name!r:.80}; there are: {', '.join(self.scenes)}")
        return self.scenes[name]

    def systems(self, name: str) -> tuple[System, ...]:
        scene = self.scene(name)
        added = (item for plugin in self.plugins for item in plugin.systems)
        own = (*self.game.systems, *scene.systems, *self.extra, *added)
        return pipeline(*own) if scene.builtins else own

    def check(self) -> None:
        """Refuse systems that clash, or that refer to one which is in no scene."""
        schedules = [self.systems(name) for name in self.scenes]
        known = {item.name for systems in schedules for item in systems}
        try:
            for systems in schedules:
                find_owners(arrange(systems, known))
        except (ScheduleError, OwnershipError) as error:
            raise BadInput(str(error)) from None

    def build(self, setup: Setup, screens: Sequence[Carried]) -> World:
        options, scheme = setup.options, load_controls(self.game.controls)
        world = World(*self.systems(options.scene), tick_rate=options.tick_rate, seed=options.seed)
        try:
            world.spawn(scheme, scheme.skin, DefaultSettings(screens[0][1]))
            for screen, settings, rest in screens:
                add_screen(world, screen, settings, *rest)
            for pad in setup.pads:
                world.emit(pad)
            self.scene(options.scene).fill(world, setup)
            for part in self.parts:
                if part.setup:
                    part.setup(world, setup)
        except BaseException:
            world.close()
            raise
        return world


def carried_screens(world: World) -> list[Carried]:
    return [
        (screen, settings, (layout, *filter(None, [world.find(entity, Player)])))
        for entity, (screen, settings, layout) in world.each(Screen, Settings, Layout)
        if not world.has(entity, Pane)
    ]
