"""What the layers draw with: everything that the renderer keeps of the current world."""

import weakref

from thumbdrive.components import View
from thumbdrive.systems.render.cars import Cars
from thumbdrive.systems.render.painter import Lens, Painter
from thumbdrive.systems.render.surfaces import Surfaces
from thumbdrive.systems.render.yard import yard_markings
from thumbdrive.systems.world import World


class Canvas:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._surfaces = Surfaces(painter.ctx)
        self._world: weakref.ref[World] | None = None

    def begin(self, world: World, view: View, lens: Lens) -> None:
        self._view, self._lens = view, lens
        if self._world is None or self._world() is not world:
            self._world = weakref.ref(world)
            self._cars = Cars(self._painter.atlas)

    def draw_ground(self, world: World) -> None:
        self._surfaces.cover("asphalt", self._lens)
        self._painter.paint(yard_markings(self._view), self._lens)

    def draw_cars(self, world: World) -> None:
        self._painter.paint(self._cars.quads(world, self._view), self._lens)
