"""The bar that the layout editor shows."""

from dataclasses import dataclass

from thumbdrive.components import (
    CancelLayout,
    Chooser,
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


@dataclass(frozen=True, slots=True)
class _Overlay:
    name: str  # the screen's
    bar: int
    hint: Label
    controller: Chooser
    size: int


@system(Stage.UI)
def show_editor(world: World) -> None:
    if not world.each(Editing) and not world.each(_Overlay):
        return
    if not world.changes(Editing, Layout, Control, Screen):
        return
    for entity, overlay in world.each(_Overlay):
        if not world.has(world.named(Screen, overlay.name), Editing):
            world.despawn(overlay.bar)
            world.despawn(entity)
    for entity, (screen, editing) in world.each(Screen, Editing):
        overlay = world.find(world.named(_Overlay, screen.name), _Overlay) or _build(world, screen)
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


def _build(world: World, screen: Screen) -> _Overlay:
    # Beneath the controls, so that one which is dropped on the bar can be picked up again.
    bar = world.spawn(
        Widget(
            "editor_bar",
            (-12, 114),
            "top",
            (0, -63),
            screen.name,
            z=CONTROLS_Z - 1,
            stretch=(1, 0),
            limit=(620, 114),
            fit=True,
        ),
        Panel(),
    )
    hint, controller = Label(size=13), controller_chooser(False)
    rows = Rows(world, bar, top=4, margin=6)
    rows.add({"editor_hint": [hint]}, 16)
    done_keys = KeyClaim(frozenset({"ENTER", "PAD_START"}))
    rows.add(
        {
            "restore_defaults": [PushButton(RestoreLayout()), Label("Restore Defaults", 15)],
            "editor_mirror": [Toggle("Mirror", setting="mirror")],
            "cancel": [PushButton(CancelLayout()), Label("Cancel", 15)],
            "done": [PushButton(FinishLayout(), lit=True), Label("Done", 15), done_keys],
        },
        40,
    )
    _, size, _ = rows.add(
        {
            "editor_controller": [controller],
            SIZE_SLIDER: [Slider("Size", 0.75, 2, value=1)],
            "editor_opacity": [Slider("Opacity", 0.2, 1, setting="opacity")],
        },
        40,
    )
    overlay = _Overlay(screen.name, bar, hint, controller, size)
    backdrop = Widget(
        "editor", (0, 0), screen=screen.name, z=CONTROLS_Z - 2, stretch=(1, 1), safe=False
    )
    world.spawn(backdrop, Panel((8, 10, 18, 110), 0), overlay)
    return overlay
