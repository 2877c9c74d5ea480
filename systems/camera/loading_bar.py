"""The ready-made progress bar for streaming scenery."""

from dataclasses import dataclass

from thumbdrive.components import WINDOW, Gauge, Loading, Widget
from thumbdrive.systems.camera.top_bar import Z
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World


@dataclass(frozen=True, slots=True)
class _LoadingBar:
    pass


def add_loading_bar(world: World, screen: str = WINDOW) -> int:
    """A thin bar along the top edge, above the HUD, that shows while any scenery is `Loading`."""
    widget = Widget(
        "loading", (-16, 4), "top", (0, -4), screen, z=Z, stretch=(1, 0), see_through=True
    )
    return world.spawn(widget, Gauge(), _LoadingBar())


@system(Stage.CAMERA, on=(Loading, _LoadingBar))
def show_loading(world: World) -> None:
    """Fills each loading bar, and hides it when there is nothing left to load."""
    progress = min((loading.progress for _, loading in world.each(Loading)), default=1.0)
    for entity, (gauge, _) in world.each(Gauge, _LoadingBar):
        gauge.value = progress
        world.update(entity, Widget, visible=progress < 1)
