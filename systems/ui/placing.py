"""Works out where each widget is. It does nothing in a tick where nothing has changed."""

from dataclasses import dataclass, field

from thumbdrive.components import (
    EDIT_LAYOUT,
    Container,
    Control,
    Dragged,
    Layout,
    Modal,
    Mode,
    Nitro,
    Placed,
    Rect,
    Screen,
    Seat,
    Settings,
    Widget,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.ui.anchors import ANCHORS
from thumbdrive.systems.ui.placing_controls import place_control

_DESIGN_SIZE = (1280, 720)  # dp; a widget with `fit` grows on screens that are larger
_FIT_MARGIN = 8  # dp
_INPUTS = (Widget, Control, Dragged, Modal, Screen, Container, Settings, Layout, Mode, Seat, Nitro)


@dataclass(slots=True)
class _Tree:
    """Widgets by their parent's entity or, at the top, by their screen's name."""

    children: dict[int | str, list[int]] = field(default_factory=dict)
    screens: dict[int, str] = field(default_factory=dict)


@system(Stage.FRAME, owns=(Placed,), on=_INPUTS)
def place_widgets(world: World) -> None:
    changed, tree = world.changes(*_INPUTS), world.resource(_Tree)
    if world.changes(Widget):
        tree.children = {}
        for entity, widget in world.each(Widget):
            tree.children.setdefault(widget.parent or widget.screen, []).append(entity)
    dirty = set(changed)
    for entity in changed:
        if not world.exists(entity):
            _despawn_beneath(world, tree, tree.screens.pop(entity, entity))
    for entity, (screen, seat) in world.each(Screen, Seat):
        tree.screens[entity] = screen.name
        if entity in dirty or seat.car in dirty:
            for root in tree.children.get(screen.name, ()):
                _place(world, tree, root, everything=True)
    for entity in changed:
        if world.has(entity, Widget):
            _place(world, tree, entity, everything=False)
        else:
            world.remove(entity, Placed)


def _despawn_beneath(world: World, tree: _Tree, parent: int | str) -> None:
    for child in tree.children.pop(parent, ()):
        world.despawn(child)
        _despawn_beneath(world, tree, child)


def _place(world: World, tree: _Tree, entity: int, everything: bool) -> None:
    if (widget := world.find(entity, Widget)) is None:
        return
    parent = world.find(widget.parent, Placed)
    screen = world.named(Screen, parent.screen if parent else widget.screen)
    if screen is None or (widget.parent is not None and parent is None):
        return
    placed = _placement(world, entity, widget, parent, screen)
    moved = placed != world.find(entity, Placed)
    if moved:
        world.set(entity, placed)
    if moved or everything:
        for child in tree.children.get(entity, ()):
            _place(world, tree, child, everything)


def _placement(
    world: World, entity: int, widget: Widget, parent: Placed | None, screen_entity: int
) -> Placed:
    screen = world.get(screen_entity, Screen)
    if parent is None:
        whole = Rect(0, 0, screen.width, screen.height)
        area = world.get(screen_entity, Container).rect if widget.safe else whole
        parent = Placed(screen.name, area, scale=screen.dp, shown=min(area[2:]) > 0)
    area, scale = parent.rect, parent.scale
    if widget.fit:
        scale = _fitted(widget, area, widget.zoom * max(scale, screen.dp * _growth(screen)))
    width = max(0.0, widget.size[0] * scale + widget.stretch[0] * area.width)
    height = max(0.0, widget.size[1] * scale + widget.stretch[1] * area.height)
    if widget.limit:
        width, height = min(width, widget.limit[0] * scale), min(height, widget.limit[1] * scale)
    across, up = ANCHORS[widget.anchor]
    x = area.x + (across + widget.shift[0]) * area.width + widget.offset[0] * scale
    y = area.y + (up + widget.shift[1]) * area.height + widget.offset[1] * scale
    # A modal would keep the controls out of the editor's reach.
    hidden = world.get(screen_entity, Mode).name == EDIT_LAYOUT and (
        widget.hide_while_editing or world.has(entity, Modal)
    )
    placed = Placed(
        screen.name,
        Rect(x - width / 2, y - height / 2, width, height),
        widget.anchor,
        scale,
        parent.z + widget.z,
        parent.shown and widget.visible and not hidden,
        parent.enabled and widget.enabled,
    )
    if world.has(entity, Control) and min(area[2:]) > 0:
        return place_control(world, entity, screen_entity, placed, area)
    return placed


def _growth(screen: Screen) -> float:
    return min(screen.width / _DESIGN_SIZE[0], screen.height / _DESIGN_SIZE[1]) / screen.dp


def _fitted(widget: Widget, area: Rect, scale: float) -> float:
    for axis in (0, 1):
        size, room = widget.size[axis], area[2 + axis]
        if size > 0:
            scale = min(scale, room / (size + 2 * _FIT_MARGIN))
        elif widget.limit:
            # It can stretch less instead of shrinking, so it gives up only its zoom.
            scale = min(scale, max(scale / widget.zoom, room / (widget.limit[axis] - size)))
    return scale
