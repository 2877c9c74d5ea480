"""What the layers draw on: one view at a time, and the meshes that have been uploaded for it."""

from collections.abc import Callable, Sequence

from thumbdrive.components import View
from thumbdrive.systems.render.meshes import Mesh, MeshPainter
from thumbdrive.systems.render.painter import Lens, Painter
from thumbdrive.systems.render.quads import Quads
from thumbdrive.systems.render.ribbons import Shape


class Canvas:
    view: View
    lens: Lens

    def __init__(self, painter: Painter) -> None:
        self.atlas, self._painter = painter.atlas, painter
        self._mesh_painter = MeshPainter(painter.ctx)
        self._uploaded: dict[str, tuple[object, list[Mesh]]] = {}

    def paint(self, batch: Quads) -> None:
        self._painter.paint(batch, self.lens)

    def cover(self, image: str) -> None:
        """Fill the view with a ground texture."""
        self._mesh_painter.cover(image, self.view, self.lens)

    def draw_static(self, layer: str, source: object, build: Callable[[], Sequence[Shape]]) -> None:
        """Draw shapes that are built and uploaded only when a layer's `source` is a new object."""
        known, meshes = self._uploaded.get(layer, (None, []))
        if known is not source:
            shapes = build()
            for mesh in meshes:
                mesh.delete()
            meshes = [self._mesh_painter.upload(shape) for shape in shapes if len(shape.triangles)]
            self._uploaded[layer] = source, meshes
        self._mesh_painter.draw(meshes, self.view, self.lens)
