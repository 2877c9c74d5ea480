"""The layers of a view, lowest first. Put your own among them with `before` and `after`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    from thumbdrive.systems.render.canvas import Canvas


@dataclass(slots=True)
class Easel:
    """Holds the renderer's canvas while a view is being drawn. Without one, nothing is."""

    canvas: "Canvas | None" = None


@system(Stage.RENDER)
def draw_ground(world: World) -> None:
    """The verge, water, tiles, road, kerbs and paint."""
    if canvas := world.resource(Easel).canvas:
        canvas.draw_ground(world)


@system(Stage.RENDER)
def draw_cars(world: World) -> None:
    """Cars, with their shadows, lights and flames."""
    if canvas := world.resource(Easel).canvas:
        canvas.draw_cars(world)


LAYERS = (draw_ground, draw_cars)
