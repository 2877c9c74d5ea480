"""Drawing. Only `Renderer` needs Arcade and OpenGL, so it is imported when first asked for."""

from typing import TYPE_CHECKING, Any

from thumbdrive.systems.render.images import ImageError
from thumbdrive.systems.render.layers import LAYERS
from thumbdrive.systems.schedule import System

if TYPE_CHECKING:
    from thumbdrive.systems.render.renderer import Renderer

__all__ = ["LAYERS", "ImageError", "Renderer", "render_systems"]


def render_systems() -> tuple[System, ...]:
    """The systems that a world needs if it is to be drawn. They leave the simulation alone."""
    return LAYERS


def __getattr__(name: str) -> Any:
    if name != "Renderer":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from thumbdrive.systems.render.renderer import Renderer

    return Renderer
