"""Draws a screen into the window, with the inspector over it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from thumbdrive.components import DisplayItem, Pane, Rect, Screen
from thumbdrive.devices.inspector import Inspector
from thumbdrive.devices.inspector_marks import screen_marks
from thumbdrive.devices.inspector_panel import panel_items, panel_width
from thumbdrive.devices.shapes import BACKDROP
from thumbdrive.devices.viewport import Viewport, letterbox
from thumbdrive.systems import render
from thumbdrive.systems.input.screens import pane_rect
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    import arcade


class Presenter:
    def __init__(self, window: "arcade.Window", inspector: Inspector) -> None:
        self._window, self._inspector = window, inspector
        self._renderer = render.Renderer(window.ctx)

    @property
    def area(self) -> Rect:
        return Rect(0, 0, *self._window.get_framebuffer_size())

    @property
    def dp(self) -> float:
        return float(self._window.get_pixel_ratio())

    def beside_inspector(self, room: Rect) -> Rect:
        """What the inspector leaves of `room`, for a screen whose size is not the window's."""
        taken = panel_width(room, self.dp) if self._inspector.open else 0
        return room._replace(x=room.x + taken, width=room.width - taken)

    def fit(self, world: World, screen: int, room: Rect) -> Viewport:
        """Make room for a screen. Call this first: it clears what the screen will not cover."""
        size = world.get(screen, Screen)
        view = letterbox((size.width, size.height), room)
        if view.area != self.area:
            self._window.clear(BACKDROP)
        return view

    def draw_screen(self, world: World, screen: int, alpha: float, view: Viewport) -> None:
        inspecting = self._inspector.open
        # Physics shapes exist only at whole ticks.
        name, alpha = world.get(screen, Screen).name, 1.0 if inspecting else alpha
        self._renderer.draw(world, name, alpha, view.area)
        if inspecting:
            for entity, part in screens_in(world, screen, view):
                marks = screen_marks(world, entity, self.dp / part.scale)
                self._renderer.draw_items(marks, part.size, part.area)

    def draw_items(self, items: Iterable[DisplayItem]) -> None:
        """In the window's framebuffer pixels."""
        width, height = self._window.get_framebuffer_size()
        self._renderer.draw_items(items, (width, height), (0, 0, width, height))

    def draw_inspector(self, world: World, screen: int, devices: list[str], room: Rect) -> None:
        if self._inspector.open:
            self.draw_items(panel_items(self._inspector, world, screen, devices, room, self.dp))


def screens_in(world: World, screen: int, view: Viewport) -> Iterator[tuple[int, Viewport]]:
    """A screen's panes and then the screen itself, each with its place in the window."""
    host = world.get(screen, Screen)
    for entity, (own, pane) in world.each(Screen, Pane):
        x, y, width, height = map(round, view.rect_to_window(pane_rect(host, pane)))
        if pane.host == host.name and min(width, height, own.width, own.height) > 0:
            yield entity, Viewport((x, y, width, height), (own.width, own.height))
    yield screen, view
