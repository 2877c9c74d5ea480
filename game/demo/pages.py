"""Menu pages. A page is a function that spawns its widgets, and one is open at a time."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from thumbdrive import Rows, Stage, World, system
from thumbdrive.components import (
    WINDOW,
    Label,
    Modal,
    Panel,
    Picture,
    PushButton,
    Screen,
    Widget,
)
from thumbdrive.demo.pen import Drawing, Pen

PAGE_Z = 500
ROW = 44  # dp
ZOOM = 1.55  # on a screen that has the room

# In dp. Two blocks under a heading just fill 568 x 320 dp, either way round.
_BLOCK = (270, 252)
_HEADING = 48

Build = Callable[[World], int]  # gives the page's root widget


class ShowPage(Struct, frozen=True):
    """An event: replace the open page with this one, or with None close it."""

    build: Build | None = None


@dataclass(frozen=True, slots=True)
class Page:
    """On the open page's root. Written by `turn_pages`."""

    build: Build
    built_for: tuple[bool, bool]


def window(world: World) -> Screen:
    return world.find(world.named(Screen, WINDOW), Screen) or Screen()


def is_upright(world: World) -> bool:
    screen = window(world)
    return screen.height > screen.width


def is_simulated(world: World) -> bool:
    """Only the device simulator gives the window a tilt sensor."""
    return not window(world).no_tilt


def open_page(world: World) -> Build | None:
    page = world.single(Page)
    return page.build if page else None


@system(Stage.FRAME, owns=(Page,), on=(ShowPage, Screen))
def turn_pages(world: World) -> None:
    requests = world.events(ShowPage)
    shape, page = (is_upright(world), is_simulated(world)), world.single(Page)
    if not requests and (page is None or page.built_for == shape):
        return
    build = requests[-1].build if requests else open_page(world)
    for root, _ in world.each(Page):
        world.despawn(root)
    if build:
        world.set(build(world), Page(build, shape))


@system(Stage.UI, on=(Widget,))
def tuck_pages_away(world: World) -> None:
    """A page steps aside for a panel of the runtime's, such as the settings, and then returns."""
    for root, _ in world.each(Page):
        others = (widget for entity, (widget, _) in world.each(Widget, Modal) if entity != root)
        covered = any(widget.visible and widget.screen == WINDOW for widget in others)
        world.update(root, Widget, visible=not covered)


def spread(world: World, name: str, heading: str | Drawing, back: object) -> tuple[int, Rows, Rows]:
    """A modal panel with two blocks: side by side, or on an upright screen one above the other."""
    width, height = _BLOCK
    if is_upright(world):
        size = (width + 8, _HEADING + 2 * height)
        centres = [(0.0, -_HEADING - height * share) for share in (0.5, 1.5)]
    else:
        size = (2 * width + 8, _HEADING + height)
        centres = [(width * share, -_HEADING - height / 2) for share in (-0.5, 0.5)]
    root = world.spawn(Widget(name, size, z=PAGE_Z, fit=True, zoom=ZOOM), Panel(), Modal(back))
    world.spawn(
        Widget("heading", (-76, ROW), "top", (-24, -25), parent=root, stretch=(1, 0)),
        Label(heading, 22, align="left") if isinstance(heading, str) else heading,
    )
    world.spawn(
        Widget("back", (ROW + 4, ROW - 6), "top_right", (-32, -25), parent=root),
        PushButton(back),
        Picture("ui/close", inset=11),
    )
    first, second = (
        Rows(world, world.spawn(Widget("block", _BLOCK, "top", at, parent=root)), top=0, margin=4)
        for at in centres
    )
    return root, first, second


def button(caption: str, icon: str, sends: object, lit: bool = False) -> list[object]:
    """The components of a menu button, for `Rows.add`."""

    def draw(_: World, pen: Pen) -> None:
        skin, middle = pen.skin, pen.height / 2
        pen.image(f"ui/{icon}", 10, middle - 10, 20, 20, skin.on_accent if lit else skin.accent)
        ink = skin.on_accent if lit else skin.text
        pen.text(caption, 37, middle, pen.width - 43, 18 if lit else 14, ink)

    return [PushButton(sends, lit), Drawing(draw)]
