"""Turns each screen's widgets into its display list."""

from typing import Any

from thumbdrive.components import (
    WHITE,
    ButtonState,
    Chooser,
    Control,
    DisplayList,
    Editing,
    Focus,
    Gauge,
    Hover,
    JoystickState,
    Label,
    Modal,
    Panel,
    Picture,
    Placed,
    Pressed,
    PushButton,
    Rect,
    Screen,
    Settings,
    Skin,
    Slider,
    Toggle,
    WheelState,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.ui import look_controls, look_forms
from thumbdrive.systems.ui.brush import Brush, mix
from thumbdrive.systems.ui.forms import value_of

_GREYED_OUT = 0.35
_CONTROL_LOOKS: dict[type, Any] = {
    ButtonState: look_controls.draw_button,
    WheelState: look_controls.draw_wheel,
    JoystickState: look_controls.draw_joystick,
}
_FIELD_LOOKS: dict[type, Any] = {
    Slider: look_forms.draw_slider,
    Toggle: look_forms.draw_toggle,
    Chooser: look_forms.draw_chooser,
}


@system(Stage.PRESENT)
def clear_display(world: World) -> None:
    for _, display in world.each(DisplayList):
        display.items = []


@system(Stage.PRESENT)
def present_widgets(world: World) -> None:
    """Runs last, so that it shows what other PRESENT systems have just put in labels and gauges."""
    skin = world.single(Skin) or Skin()
    screens = {screen.name: entity for entity, (screen, _) in world.each(Screen, DisplayList)}
    for entity, placed in world.each(Placed):
        if placed.shown and (screen := screens.get(placed.screen)):
            items = world.get(screen, DisplayList).items
            brush = Brush(items, placed, skin, 1.0 if placed.enabled else _GREYED_OUT)
            _draw(world, brush, entity, screen)


def _draw(world: World, brush: Brush, entity: int, screen: int) -> None:
    parts: dict[type, Any] = {type(part): part for part in world.components(entity)}
    skin, rect, ink = brush.skin, brush.placed.rect, brush.skin.text
    if (modal := parts.get(Modal)) and modal.dim[3]:
        size = world.get(screen, Screen)
        brush.box(Rect(0, 0, size.width, size.height), modal.dim, 0)
    if control := parts.get(Control):
        editing = world.find(screen, Editing)
        if editing and editing.selected == entity:
            brush.box(brush.inset(rect, -4, -4), skin.accent, 8, 2)
        # However faint the player has made them, controls can be found in the editor.
        brush.opacity *= max(world.get(screen, Settings).opacity, 0.2 if editing else 0)
        for kind in _CONTROL_LOOKS.keys() & parts.keys():
            _CONTROL_LOOKS[kind](brush, control, parts[kind])
    if panel := parts.get(Panel):
        brush.box(rect, panel.tint or skin.panel, panel.radius)
    if button := parts.get(PushButton):
        face = skin.accent if button.lit else panel.tint if panel and panel.tint else skin.button
        hover = world.find(screen, Hover)
        glow = 0.3 if Pressed in parts else 0.12 if hover and hover.owner == entity else 0
        brush.box(rect, mix(face, WHITE, glow) if glow else face, panel.radius if panel else None)
        ink = skin.on_accent if button.lit else ink
    for kind in _FIELD_LOOKS.keys() & parts.keys():
        _FIELD_LOOKS[kind](brush, parts[kind], value_of(world, parts[kind], brush.placed.screen))
    if gauge := parts.get(Gauge):
        look_forms.draw_gauge(brush, gauge)
    if picture := parts.get(Picture):
        area = brush.inset(rect, picture.inset, picture.inset)
        tint = ink if picture.tint == WHITE and picture.image.startswith("ui/") else picture.tint
        (brush.icon if button else brush.image)(picture.image, area, tint, picture.angle)
    if label := parts.get(Label):
        area = brush.inset(rect, 8, 2) if button or panel else rect
        brush.text(label.text, area, label.size, label.tint or ink, label.align)
    if (focus := world.find(screen, Focus)) and focus.widget == entity:
        brush.box(brush.inset(rect, -2, -2), skin.text, skin.radius + 2, 2)
