"""Where a driving control goes: as authored, or as the player has moved, sized and mirrored it."""

from dataclasses import replace

from thumbdrive.components import (
    Button,
    Control,
    Dragged,
    Layout,
    Nitro,
    Placed,
    Placement,
    Rect,
    Seat,
    Settings,
    Widget,
)
from thumbdrive.systems import World
from thumbdrive.systems.ui.anchors import ANCHORS, keep_inside, mirrored, zone

# In a container smaller than this, in dp, the controls shrink rather than pile up.
_SMALLEST = (312, 272)


def slot_of(world: World, entity: int, screen: int) -> Widget:
    """The widget whose place a control takes: its own, or in a mirrored layout its twin's."""
    widget, twin = world.get(entity, Widget), world.get(entity, Control).twin
    if twin and world.get(screen, Settings).mirror:
        for _, (other, _) in world.each(Widget, Control):
            if (other.name, other.screen, other.parent) == (twin, widget.screen, widget.parent):
                return other
    return widget


def placement_of(world: World, entity: int, screen: int) -> Placement | None:
    layout = world.get(screen, Layout)
    if layout.layout_version != world.get(screen, Settings).layout_version:
        return None
    return layout.controls.get(slot_of(world, entity, screen).name)


def area_of(world: World, entity: int, container: Rect) -> Rect:
    parent = world.find(world.get(entity, Widget).parent, Placed)
    return parent.rect if parent else container


def place_control(world: World, entity: int, screen: int, authored: Placed, area: Rect) -> Placed:
    settings, slot = world.get(screen, Settings), slot_of(world, entity, screen)
    shrink = 1.0
    if slot.parent is None:
        shrink = min(1, *(area[2 + axis] / authored.scale / _SMALLEST[axis] for axis in (0, 1)))
    scale, gap = authored.scale * shrink, settings.edge_padding * authored.scale
    moved = placement_of(world, entity, screen)
    size = shrink * (moved.scale if moved else 1.0)
    if moved:
        x, y = area.x + moved.x * area.width, area.y + moved.y * area.height
    else:
        across, up = ANCHORS[slot.anchor]
        x = area.x + across * area.width + slot.offset[0] * scale
        y = area.y + up * area.height + slot.offset[1] * scale
    if settings.mirror:
        x = 2 * area.centre[0] - x
    if dragged := world.find(entity, Dragged):
        x, y = dragged.centre
    width, height = authored.rect.width * size, authored.rect.height * size
    rect = keep_inside(x, y, width, height, area, gap if moved or dragged else 0)
    if dragged:
        anchor = dragged.anchor
    elif moved:
        anchor = zone(*rect.centre, area)
    else:
        anchor = mirrored(slot.anchor) if settings.mirror else slot.anchor
    shown = authored.shown and _wanted(world, entity, screen, settings)
    return replace(authored, rect=rect, anchor=anchor, scale=authored.scale * size, shown=shown)


def _wanted(world: World, entity: int, screen: int, settings: Settings) -> bool:
    controllers, button = world.get(entity, Control).controllers, world.find(entity, Button)
    if button and button.action == "nitro" and not world.has(world.get(screen, Seat).car, Nitro):
        return False
    return settings.touch_controls and (not controllers or settings.controller in controllers)
