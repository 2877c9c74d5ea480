"""How the driving controls look."""

from thumbdrive.components import ButtonState, Control, JoystickState, Rect, WheelState
from thumbdrive.systems.ui.brush import Brush, around, mix

_ROUND = 1e4


def draw_button(brush: Brush, control: Control, state: ButtonState) -> None:
    skin, rect = brush.skin, brush.placed.rect
    colour, held = control.tint or skin.accent, bool(state.fingers) or state.latched
    radius = _ROUND if rect.width == rect.height else skin.radius * 1.8
    rect = brush.inset(rect, 2, 2) if held else rect
    # The glow follows the value, so the ramp can be seen.
    brush.box(rect, mix(skin.control, (*colour[:3], 215), state.value), radius)
    brush.box(rect, colour if held else mix(skin.outline, colour, 0.45), radius, 2)
    if control.image:
        margin = 0.02 if rect.height > rect.width * 1.6 else 0.18
        side = rect.width * (1 - 2 * margin)
        brush.icon(control.image, around(*rect.centre, side, side), skin.text)


def draw_wheel(brush: Brush, control: Control, state: WheelState) -> None:
    skin, rect = brush.skin, brush.placed.rect
    colour = control.tint or skin.accent
    brush.box(rect, skin.control, _ROUND)
    brush.box(rect, colour if state.finger is not None else skin.outline, _ROUND, 2)
    if control.image:
        tint = mix(skin.text, colour, abs(state.value))
        brush.icon(control.image, brush.inset(rect, 5, 5), tint, -state.angle)


def draw_joystick(brush: Brush, control: Control, state: JoystickState) -> None:
    skin, rect = brush.skin, brush.placed.rect
    colour = (control.tint or skin.accent) if state.finger is not None else skin.text
    (x, y), reach = rect.centre, rect.width * 0.3
    brush.box(rect, skin.control, _ROUND)
    brush.box(rect, skin.outline, _ROUND, 2)
    for side, image in ((-1, "ui/left"), (1, "ui/right")):
        brush.icon(image, _square(x + side * rect.width * 0.37, y, rect.width * 0.15), skin.outline)
    knob = _square(x + state.x * reach, y + state.y * reach, rect.width * 0.42)
    if control.image:
        brush.icon(control.image, knob, colour)
    else:
        brush.box(knob, colour, _ROUND)
        brush.box(brush.inset(knob, 9, 9), (*skin.control[:3], 70), _ROUND, 2)


def _square(x: float, y: float, side: float) -> Rect:
    return around(x, y, side, side)
