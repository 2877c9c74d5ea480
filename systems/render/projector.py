"""Points Arcade's own drawing at a view, in metres."""

import cmath
from collections.abc import Iterator
from contextlib import contextmanager

from arcade import ArcadeContext
from arcade.camera.default import ViewportProjector
from arcade.types import Point
from pyglet.math import Mat4, Vec2, Vec3

from thumbdrive.systems.render.painter import Lens

Viewport = tuple[int, int, int, int]  # x, y, width and height, in the framebuffer's pixels


def set_viewport(ctx: ArcadeContext, viewport: Viewport) -> None:
    # The window's framebuffer takes logical pixels, multiplies them and cuts off the fraction.
    target = ctx.active_framebuffer
    ratio = ctx.window.get_pixel_ratio() if target.is_default else 1
    if ratio != 1:
        viewport = tuple(value * (1 + 1e-9) / ratio for value in viewport)  # type: ignore[assignment]
    target.viewport = viewport


@contextmanager
def keeping_state(ctx: ArcadeContext) -> Iterator[None]:
    """Leave the viewport and the camera as they were found."""
    target, camera = ctx.active_framebuffer, ctx.current_camera
    viewport, projection, view = target.viewport, ctx.projection_matrix, ctx.view_matrix
    try:
        yield
    finally:
        target.viewport, ctx.current_camera = viewport, camera
        if ctx.projection_matrix is not projection:
            ctx.projection_matrix, ctx.view_matrix = projection, view


class WorldProjector(ViewportProjector):
    """An Arcade camera, so that a RENDER system that uses one of its own comes back to this."""

    def __init__(self, ctx: ArcadeContext, lens: Lens, pixels: Viewport) -> None:
        super().__init__(context=ctx)
        self._lens, self._pixels = lens, pixels
        self._centre = complex(pixels[0] + pixels[2] / 2, pixels[1] + pixels[3] / 2)
        self._step = cmath.rect(lens.pixel, lens.angle)

    def use(self) -> None:
        x, y, width, height, angle, _ = self._lens
        turn = cmath.rect(1, -angle)
        origin = -complex(x, y) * turn
        self._ctx.current_camera = self
        set_viewport(self._ctx, self._pixels)
        self._ctx.projection_matrix = Mat4.orthogonal_projection(
            -width / 2, width / 2, -height / 2, height / 2, -100, 100
        )
        self._ctx.view_matrix = Mat4(
            turn.real, turn.imag, 0, 0,
            -turn.imag, turn.real, 0, 0,
            0, 0, 1, 0,
            origin.real, origin.imag, 0, 1,
        )  # fmt: skip

    def project(self, world_coordinate: Point) -> Vec2:
        metres = complex(world_coordinate[0] - self._lens.x, world_coordinate[1] - self._lens.y)
        point = self._centre + metres / self._step
        return Vec2(point.real, point.imag)

    def unproject(self, screen_coordinate: Point) -> Vec3:
        point = (complex(screen_coordinate[0], screen_coordinate[1]) - self._centre) * self._step
        return Vec3(self._lens.x + point.real, self._lens.y + point.imag, 0)
