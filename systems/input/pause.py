"""Pauses and resumes the cars."""

from thumbdrive.components import Paused, Player, Screen, SetPaused
from thumbdrive.systems import Stage, World, system


def from_guest(world: World, screen: str) -> bool:
    return world.has(world.named(Screen, screen), Player)


@system(Stage.FRAME, on=(SetPaused,))
def pause_game(world: World) -> None:
    for event in world.events(SetPaused):
        if from_guest(world, event.screen):
            continue
        if not event.value:
            for entity, _ in world.each(Paused):
                world.remove(entity, Paused)
        else:
            world.resource(Paused)
