"""Push buttons, sliders, toggles and choosers, worked by a pointer or by keys."""

from typing import Any

import msgspec

from thumbdrive.components import (
    Chooser,
    Clicked,
    Event,
    KeyPress,
    Modal,
    Notice,
    Nudge,
    Placed,
    Pointer,
    Pressed,
    PushButton,
    Rect,
    Screen,
    SetSettings,
    Settings,
    Slider,
    Toggle,
    ValueChanged,
    Widget,
)
from thumbdrive.systems import Stage, World, system

Field = Slider | Toggle | Chooser

TITLE_SHARE = 0.46  # of a row's width, before its slider or options
KNOB_RADIUS = 11  # dp


def form_part(world: World, entity: int) -> PushButton | Field | None:
    find = world.find
    return (
        find(entity, PushButton)
        or find(entity, Slider)
        or find(entity, Toggle)
        or find(entity, Chooser)
    )


def value_of(world: World, field: Field, screen: str) -> Any:
    settings = world.find(world.named(Screen, screen), Settings)
    return getattr(settings, field.setting) if field.setting and settings else field.value


def value_rect(placed: Placed, field: Field) -> Rect:
    """The part of a row that holds its slider or options."""
    x, y, width, height = placed.rect
    whole = not field.title or (isinstance(field, Chooser) and field.segmented)
    title = 0 if whole else width * TITLE_SHARE
    inset = (KNOB_RADIUS + 6) * placed.scale if isinstance(field, Slider) else 0
    return Rect(x + title + inset, y, max(1.0, width - title - 2 * inset), height)


def send(world: World, sends: object, screen: str) -> None:
    for event in sends if isinstance(sends, tuple) else (sends,):
        if isinstance(event, Event):
            world.emit(msgspec.structs.replace(event, screen=screen))
        elif event is not None:
            world.emit(event)


@system(Stage.UI, owns=(Pressed,), on=(Pointer, Nudge, KeyPress))
def work_widgets(world: World) -> None:
    for event in world.events(Pointer, Nudge, KeyPress):
        entity = event.widget if type(event) is Nudge else event.owner  # type: ignore[union-attr]
        if type(event) is Pointer:
            if event.phase == "press" or world.each(Pressed):
                _point(world, entity, event)
        elif not world.has(entity, Modal):
            _nudge(world, entity, event.step if isinstance(event, Nudge) else 0)


def _point(world: World, entity: int, pointer: Pointer) -> None:
    placed, pressed = world.find(entity, Placed), world.find(entity, Pressed)
    if placed is None or (part := form_part(world, entity)) is None:
        return
    if pointer.phase == "press" and not pressed and placed.enabled and pointer.button == "left":
        world.set(entity, Pressed(pointer.id))
    elif pressed != Pressed(pointer.id):
        return
    if pointer.phase in ("release", "cancel"):
        world.remove(entity, Pressed)
    if pointer.phase == "cancel":
        return
    clicked = pointer.phase == "release" and placed.rect.contains(pointer.x, pointer.y)
    if isinstance(part, PushButton | Toggle):
        if clicked:
            _nudge(world, entity, 0)
        return
    rect = value_rect(placed, part)
    share = (pointer.x - rect.x) / rect.width
    if isinstance(part, Slider):
        # A touch on the title is not a wish for the lowest value.
        if pointer.phase == "press" and share * rect.width < -2 * KNOB_RADIUS * placed.scale:
            world.remove(entity, Pressed)
        else:
            _change(world, entity, part, _snapped(part, part.low + share * (part.high - part.low)))
    elif clicked and not part.segmented:
        _nudge(world, entity, -1 if 0 <= share < 0.35 else 1)
    elif clicked and part.options:
        value = list(part.options)[min(int(share * len(part.options)), len(part.options) - 1)]
        if reason := (part.unavailable or {}).get(value):
            world.emit(Notice(reason, placed.screen))
        else:
            _change(world, entity, part, value)


def _nudge(world: World, entity: int, step: int) -> None:
    placed, part = world.find(entity, Placed), form_part(world, entity)
    if placed is None or part is None:
        return
    if isinstance(part, PushButton):
        world.emit(Clicked(entity, placed.screen, world.get(entity, Widget).name))
        send(world, part.sends, placed.screen)
        return
    value = value_of(world, part, placed.screen)
    if isinstance(part, Toggle):
        _change(world, entity, part, step > 0 if step else not value)
    elif isinstance(part, Slider):
        _change(world, entity, part, _snapped(part, value + step * part.step))
    elif options := [o for o in part.options if o == value or o not in (part.unavailable or {})]:
        index = options.index(value) + (step or 1) if value in options else 0
        _change(world, entity, part, options[index % len(options)])


def _snapped(slider: Slider, value: float) -> float:
    if slider.step:
        value = round(slider.low + round((value - slider.low) / slider.step) * slider.step, 9)
    return min(max(value, slider.low), slider.high)


def _change(world: World, entity: int, field: Field, value: Any) -> None:
    screen = world.get(entity, Placed).screen
    if value != value_of(world, field, screen):
        field.value = value
        world.emit(ValueChanged(entity, screen, world.get(entity, Widget).name, value))
        if field.setting:
            world.emit(SetSettings({field.setting: value}, screen=screen))
