"""Drawing. Only `Renderer` needs Arcade and OpenGL, so it is imported when first asked for."""

from typing import TYPE_CHECKING, Any

from thumbdrive.systems.render.cars import draw_cars
from thumbdrive.systems.render.decals import draw_decals
from thumbdrive.systems.render.effects import draw_skid_marks, draw_smoke, draw_sparks
from thumbdrive.systems.render.ground import draw_ground
from thumbdrive.systems.render.images import ImageError
from thumbdrive.systems.render.markers import draw_markers
from thumbdrive.systems.render.props import draw_props
from thumbdrive.systems.render.trails import leave_trails
from thumbdrive.systems.render.walls import draw_walls
from thumbdrive.systems.schedule import System

if TYPE_CHECKING:
    from thumbdrive.systems.render.renderer import Renderer

__all__ = ["LAYERS", "ImageError", "Renderer", "render_systems"]

# Lowest first. Put your own among them with `before` and `after`.
LAYERS = (
    draw_ground,
    draw_skid_marks,
    draw_walls,
    draw_decals,
    draw_smoke,
    draw_cars,
    draw_sparks,
    draw_props,
    draw_markers,
)


def render_systems() -> tuple[System, ...]:
    """The systems that a world needs if it is to be drawn. They leave the simulation alone."""
    return (leave_trails, *LAYERS)


def __getattr__(name: str) -> Any:
    if name != "Renderer":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from thumbdrive.systems.render.renderer import Renderer

    return Renderer
