"""Keeps each screen's latest tilt reading."""

from thumbdrive.components import Blur, Screen, Settings, SettingsChanged, Tilt, Tilted
from thumbdrive.systems import Stage, World, system


@system(Stage.FRAME, owns=(Tilted,), on=(Tilt, Blur, SettingsChanged))
def sense_tilt(world: World) -> None:
    for event in world.events(Tilt, Blur, SettingsChanged):
        if (entity := world.named(Screen, event.screen)) is None:
            continue
        if isinstance(event, Tilt):
            world.set(entity, Tilted(event.x))
        elif isinstance(event, Blur):
            world.remove(entity, Tilted)
        elif "controller" in event.fields and world.get(entity, Settings).controller != "tilt":
            # The sensor stops now, so its last reading would be stale by the time it is next used.
            world.remove(entity, Tilted)
