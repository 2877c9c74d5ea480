"""The bar that the layout editor shows."""

from dataclasses import dataclass, replace
from itertools import islice

from thumbdrive.components import (
    CancelLayout,
    Chooser,
    Container,
    Control,
    Editing,
    FinishLayout,
    KeyClaim,
    Label,
    Layout,
    Panel,
    Placed,
    PushButton,
    RestoreLayout,
    Screen,
    Slider,
    Toggle,
    Widget,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.ui.editor import SIZE_SLIDER
from thumbdrive.systems.ui.furnish import CONTROLS_Z
from thumbdrive.systems.ui.placing_controls import placement_of
from thumbdrive.systems.ui.rows import Rows
from thumbdrive.systems.ui.settings_panel import controller_chooser, unavailable_controllers

_NARROW = 500  # dp; below this the bar has more and shorter rows


@dataclass(frozen=True, slots=True)
class _Overlay:
    name: str  # the screen's
    narrow: bool
    bar: int
    hint: Label
    controller: Chooser
    size: int


@system(Stage.UI, on=(Editing, Layout, Control, Container))
def show_editor(world: World) -> None:
    editors = {
        screen.name: container.rect.width / screen.dp < _NARROW
        for _, (screen, container, _) in world.each(Screen, Container, Editing)
    }
    for entity, overlay in world.each(_Overlay):
        if editors.get(overlay.name) != overlay.narrow:
            world.despawn(overlay.bar)
            world.despawn(entity)
    for entity, (screen, editing) in world.each(Screen, Editing):
        existing = world.find(world.named(_Overlay, screen.name), _Overlay)
        overlay = existing or _build(world, screen.name, editors[screen.name])
        overlay.controller.unavailable = unavailable_controllers(screen)
        movable = any(
            placed.screen == screen.name for _, (_, placed) in world.each(Control, Placed)
        )
        overlay.hint.text = (
            "Drag a control to move it. Touch one to resize it."
            if movable
            else "There are no controls to move."
        )
        selected = editing.selected if world.has(editing.selected, Control) else None
        world.update(overlay.size, Widget, enabled=selected is not None)
        moved = placement_of(world, selected, entity) if selected else None
        world.get(overlay.size, Slider).value = moved.scale if moved else 1.0


def _build(world: World, screen: str, narrow: bool) -> _Overlay:
    hint, controller = Label(size=13), controller_chooser(False)
    done_keys = KeyClaim(frozenset({"ENTER", "PAD_START"}))
    cells: dict[str, list[object]] = {
        "restore_defaults": [PushButton(RestoreLayout()), Label("Restore Defaults", 15)],
        "editor_mirror": [Toggle("Mirror", setting="mirror")],
        "cancel": [PushButton(CancelLayout()), Label("Cancel", 15)],
        "done": [PushButton(FinishLayout(), lit=True), Label("Done", 15), done_keys],
        "editor_controller": [controller],
        SIZE_SLIDER: [Slider("Size", 0.75, 2, value=1)],
        "editor_opacity": [Slider("Opacity", 0.2, 1, setting="opacity")],
    }
    row_lengths = (2, 2, 1, 1, 1) if narrow else (4, 3)
    height = 26 + 44 * len(row_lengths)
    # Beneath the controls, so that one which is dropped on the bar can be picked up again.
    frame = Widget(
        "editor_bar", (-12, height), "top", (0, -6 - height / 2), screen, z=CONTROLS_Z - 1
    )
    bar = world.spawn(replace(frame, stretch=(1, 0), limit=(620, height), fit=True), Panel())
    rows, remaining = Rows(world, bar, top=4, margin=6), iter(cells.items())
    rows.add({"editor_hint": [hint]}, 16)
    made = [cell for count in row_lengths for cell in rows.add(dict(islice(remaining, count)), 40)]
    overlay = _Overlay(screen, narrow, bar, hint, controller, made[list(cells).index(SIZE_SLIDER)])
    backdrop = Widget("editor", (0, 0), screen=screen, z=CONTROLS_Z - 2, stretch=(1, 1), safe=False)
    world.spawn(backdrop, Panel((8, 10, 18, 110), 0), overlay)
    return overlay
