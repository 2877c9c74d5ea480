"""Draws a screen: its view of the world, or its panes' views, and then its display list."""

import math
from collections.abc import Iterable

from arcade import ArcadeContext
from arcade.gl import Framebuffer
from PIL import Image

from thumbdrive.components import Box, Camera, DisplayItem, DisplayList, Pane, Screen, View
from thumbdrive.systems.camera.projection import between_ticks
from thumbdrive.systems.render.canvas import Canvas
from thumbdrive.systems.render.easel import Easel
from thumbdrive.systems.render.images import ImageError
from thumbdrive.systems.render.interface import Interface
from thumbdrive.systems.render.painter import Lens, Painter
from thumbdrive.systems.render.projector import (
    Viewport,
    WorldProjector,
    keeping_state,
    set_viewport,
)
from thumbdrive.systems.world import World

_BACKDROP = (12, 14, 22, 255)
_DIVIDER = 1.5  # dp, round each pane
_PICTURE_SIZES = 12  # framebuffers kept, as each phone may have its own size


class Renderer:
    """One serves every screen and every scene. The world needs `render_systems()`."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self.ctx = ctx
        self._painter = Painter(ctx)
        self._interface = Interface(self._painter)
        self._canvas = Canvas(self._painter)
        self._targets: dict[tuple[int, int], Framebuffer] = {}

    def draw(
        self,
        world: World,
        screen_name: str,
        alpha: float = 1.0,
        viewport: Viewport | None = None,
        interface: bool = True,
    ) -> None:
        """Fill `viewport`, in the active framebuffer's pixels, or else the whole of that."""
        if (entity := world.named(Screen, screen_name)) is None:
            raise KeyError(f"There is no screen named {screen_name!r}")
        viewport = viewport or (0, 0, *self.ctx.active_framebuffer.size)
        if min(viewport[2:]) <= 0:
            return
        self._painter.atlas.tidy()
        size = _size(world.get(entity, Screen))
        panes = [
            (member, pane.area)
            for member, (_, pane) in world.each(Screen, Pane)
            if pane.host == screen_name and min(pane.area[2:]) > 0
        ]
        with keeping_state(self.ctx):
            if not panes:
                self._draw_view(world, entity, alpha, viewport)
            elif sum(area[2] * area[3] for _, area in panes) < 0.999:
                self._draw_items([_fill(size)], size, viewport)
            for member, area in panes:
                part, screen = _part(viewport, area), world.get(member, Screen)
                if min(part[2:]) > 0:
                    self._draw_view(world, member, alpha, part)
                    items = _items(world, member) if interface else []
                    self._draw_items([*_frame(screen), *items], _size(screen), part)
            if interface:
                self._draw_items(_items(world, entity), size, viewport)

    def draw_items(
        self,
        items: Iterable[DisplayItem],
        size: tuple[float, float],
        viewport: Viewport | None = None,
    ) -> None:
        """Draw a display list that was laid out for a screen of `size`."""
        with keeping_state(self.ctx):
            self._draw_items(items, size, viewport or (0, 0, *self.ctx.active_framebuffer.size))

    def picture(
        self,
        world: World,
        screen_name: str,
        alpha: float,
        size: tuple[int, int],
        interface: bool = True,
    ) -> Image.Image:
        """What `draw` would show, as an RGB image. The window is left alone."""
        target = self._target(size)
        with target.activate():
            self.draw(world, screen_name, alpha, (0, 0, *size), interface)
            pixels = target.read(components=4)
        return Image.frombytes("RGB", size, pixels, "raw", "RGBX", 0, -1)

    def _target(self, size: tuple[int, int]) -> Framebuffer:
        if (target := self._targets.pop(size, None)) is None:
            longest = self.ctx.info.MAX_TEXTURE_SIZE
            if min(size) < 1 or max(size) > longest:
                raise ImageError(
                    f"Cannot draw {size[0]} x {size[1]} pixels: a side must be 1 to {longest}"
                )
            target = self.ctx.framebuffer(color_attachments=[self.ctx.texture(size)])
        self._targets[size] = target
        if len(self._targets) > _PICTURE_SIZES:
            del self._targets[next(iter(self._targets))]
            self.ctx.gc()
        return target

    def _draw_view(self, world: World, entity: int, alpha: float, viewport: Viewport) -> None:
        screen = world.get(entity, Screen)
        camera = between_ticks(world.find(entity, Camera) or Camera(), alpha)
        height, angle = camera.distance, math.radians(camera.angle)
        width = height * viewport[2] / viewport[3]
        lens = Lens(camera.x, camera.y, width, height, angle, height / viewport[3])
        cos, sin = abs(math.cos(angle)) / 2, abs(math.sin(angle)) / 2
        across, up = width * cos + height * sin, width * sin + height * cos

        view = world.resource(View)
        view.screen, view.camera, view.pixel = screen.name, camera, lens.pixel
        view.alpha = 1.0 if world.paused else alpha
        view.time = world.play_time - (1 - view.alpha) * world.dt
        view.bounds = (camera.x - across, camera.y - up, camera.x + across, camera.y + up)
        WorldProjector(self.ctx, lens, viewport).use()
        self._canvas.view, self._canvas.lens = view, lens
        easel = world.resource(Easel)
        easel.canvas = self._canvas
        try:
            world.render()
        finally:
            easel.canvas = None

    def _draw_items(
        self, items: Iterable[DisplayItem], size: tuple[float, float], viewport: Viewport
    ) -> None:
        width, height = size
        if min(width, height, *viewport[2:]) > 0:
            set_viewport(self.ctx, viewport)
            lens = Lens(width / 2, height / 2, width, height, 0, height / viewport[3])
            self._interface.draw(items, lens)


def _size(screen: Screen) -> tuple[float, float]:
    return screen.width, screen.height


def _items(world: World, screen: int) -> list[DisplayItem]:
    found = world.find(screen, DisplayList)
    return found.items if found else []


def _part(viewport: Viewport, area: tuple[float, float, float, float]) -> Viewport:
    x, y, width, height = viewport
    left, right = round(area[0] * width), round((area[0] + area[2]) * width)
    bottom, top = round(area[1] * height), round((area[1] + area[3]) * height)
    return x + left, y + bottom, right - left, top - bottom


def _fill(size: tuple[float, float]) -> Box:
    return Box(size[0] / 2, size[1] / 2, *size, _BACKDROP)


def _frame(screen: Screen) -> list[Box]:
    """Four bars, as one outlined box would cost a pass over the whole pane."""
    width, height, bar = screen.width, screen.height, 2 * _DIVIDER * screen.dp
    sides = [Box(x, height / 2, bar, height, _BACKDROP, z=-math.inf) for x in (0, width)]
    return sides + [Box(width / 2, y, width, bar, _BACKDROP, z=-math.inf) for y in (0, height)]
