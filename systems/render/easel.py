"""How a RENDER system of ours finds what to draw on."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thumbdrive.systems.render.canvas import Canvas


@dataclass(slots=True)
class Easel:
    """A resource that holds a renderer's canvas during a view. Without one, nothing is drawn."""

    canvas: "Canvas | None" = None
