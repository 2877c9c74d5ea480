"""The layout editor: drags, saves and restores the places of a screen's controls."""

from dataclasses import replace

from thumbdrive.components import (
    EDIT_LAYOUT,
    CancelLayout,
    Container,
    Control,
    Dragged,
    Editing,
    EditLayout,
    FinishLayout,
    Layout,
    LayoutSaved,
    Leave,
    LoadLayout,
    ModeChanged,
    Placed,
    Placement,
    Pointer,
    RestoreLayout,
    SaveLayout,
    Screen,
    SetSettings,
    Settings,
    StoredLayout,
    ToggleLayout,
    ValueChanged,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.ui.anchors import keep_inside
from thumbdrive.systems.ui.placing_controls import area_of, placement_of, slot_of

SIZE_SLIDER = "control_size"
_MODE_CAUSES = (EditLayout, FinishLayout, CancelLayout, ToggleLayout, Leave)
_EVENTS = (*_MODE_CAUSES, ModeChanged, RestoreLayout, SaveLayout, LoadLayout, ValueChanged)


@system(Stage.UI, owns=(Layout, StoredLayout, Editing, Dragged), on=_EVENTS)
def edit_layout(world: World) -> None:
    events = world.events(*_EVENTS, Pointer)
    # A change of mode stands in for its cause, so that one tick's commands keep their order.
    changes = {id(event.cause): event for event in events if isinstance(event, ModeChanged)}
    for event in events:
        if (screen := world.named(Screen, event.screen)) is None:
            continue
        if isinstance(event, Pointer):
            if world.has(screen, Editing) and world.has(event.owner, Control):
                _drag(world, screen, event)
            continue
        cause = event.cause if isinstance(event, ModeChanged) else event
        change = changes.pop(id(cause), None)
        if change or cause is event:
            _obey(world, screen, change or event)
    if world.each(Editing):
        world.stay_awake()


def _obey(world: World, screen: int, event: object) -> None:
    name, settings = world.get(screen, Screen).name, world.get(screen, Settings)
    if not world.has(screen, StoredLayout):
        world.set(screen, StoredLayout(world.get(screen, Layout)))
    stored, editing = world.get(screen, StoredLayout).layout, world.find(screen, Editing)
    match event:
        case ModeChanged() if event.new == EDIT_LAYOUT:
            layout = world.get(screen, Layout)
            world.set(screen, Editing(layout, stored, settings.mirror, settings.opacity))
        case ModeChanged() if editing:
            _end_drags(world, screen, keep=not event.cancelled)
            world.remove(screen, Editing)
            if event.cancelled:
                world.set(screen, editing.layout)
                looks = {"mirror": editing.mirror, "opacity": editing.opacity}
                world.emit(SetSettings(looks, screen=name))
            _store(world, screen, editing.stored if event.cancelled else world.get(screen, Layout))
        case RestoreLayout():
            _end_drags(world, screen, keep=False)
            world.set(screen, Layout(settings.layout_version))
            _store(world, screen, Layout(settings.layout_version))
            world.emit(SetSettings({"mirror": False}, screen=name))
        case SaveLayout():
            _store(world, screen, world.get(screen, Layout))
        case LoadLayout(value=None):
            world.set(screen, stored)
        case LoadLayout(value=Layout() as layout):
            if layout.layout_version == settings.layout_version:
                world.set(screen, layout)
                world.set(screen, StoredLayout(layout))
        case ValueChanged() if event.name == SIZE_SLIDER and editing and editing.selected:
            if placed := world.find(editing.selected, Placed):
                _commit(world, screen, editing.selected, placed.rect.centre, event.value)


def _store(world: World, screen: int, layout: Layout) -> None:
    if layout.controls != world.get(screen, StoredLayout).layout.controls:
        world.set(screen, StoredLayout(layout))
        world.emit(LayoutSaved(world.get(screen, Screen).name, layout))


def _drag(world: World, screen: int, pointer: Pointer) -> None:
    control, drag = pointer.owner, world.find(pointer.owner, Dragged)
    if drag is None:
        placed = world.get(control, Placed)
        if pointer.phase == "press" and pointer.button == "left":
            centre, point = placed.rect.centre, (pointer.x, pointer.y)
            world.set(control, Dragged(pointer.id, centre, point, centre, placed.anchor))
            world.update(screen, Editing, selected=control)
    elif drag.pointer == pointer.id:
        x = drag.start[0] + (pointer.x - drag.pressed_at[0])
        y = drag.start[1] + (pointer.y - drag.pressed_at[1])
        world.set(control, replace(drag, centre=(x, y)))
        if pointer.phase != "move":
            _end_drag(world, screen, control, keep=pointer.phase == "release")


def _end_drags(world: World, screen: int, keep: bool) -> None:
    for control, (_, placed) in world.each(Dragged, Placed):
        if world.named(Screen, placed.screen) == screen:
            _end_drag(world, screen, control, keep)


def _end_drag(world: World, screen: int, control: int, keep: bool) -> None:
    drag = world.get(control, Dragged)
    world.remove(control, Dragged)
    if keep and drag.centre != drag.start:
        moved = placement_of(world, control, screen)
        _commit(world, screen, control, drag.centre, moved.scale if moved else 1.0)


def _commit(
    world: World, screen: int, control: int, centre: tuple[float, float], scale: float
) -> None:
    settings, layout = world.get(screen, Settings), world.get(screen, Layout)
    area = area_of(world, control, world.get(screen, Container).rect)
    gap = settings.edge_padding * world.get(screen, Screen).dp
    _, _, width, height = world.get(control, Placed).rect
    x, y = keep_inside(*centre, width, height, area, gap).centre
    across = min(max((x - area.x) / area.width, 0.0), 1.0)
    up = min(max((y - area.y) / area.height, 0.0), 1.0)
    placement = Placement(1 - across if settings.mirror else across, up, scale)
    kept = layout.controls if layout.layout_version == settings.layout_version else {}
    controls = kept | {slot_of(world, control, screen).name: placement}
    world.set(screen, Layout(settings.layout_version, controls))
