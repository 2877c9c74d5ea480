"""Moves through a modal panel's widgets by keys and gamepad."""

from thumbdrive.components import (
    Focus,
    KeyPress,
    Modal,
    Nudge,
    Placed,
    Pointer,
    PushButton,
    Screen,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.hit_test import stack_widgets
from thumbdrive.systems.input.modes import BACK_KEYS
from thumbdrive.systems.ui.forms import form_part, send

_ALONG = {"UP": -1, "W": -1, "PAD_UP": -1, "DOWN": 1, "S": 1, "TAB": 1, "PAD_DOWN": 1}
_ACROSS = {"LEFT": -1, "A": -1, "PAD_LEFT": -1, "RIGHT": 1, "D": 1, "PAD_RIGHT": 1}
_CONFIRM = frozenset({"ENTER", "NUM_ENTER", "SPACE", "PAD_A"})


@system(Stage.UI, owns=(Focus,))
def move_focus(world: World) -> None:
    if world.each(Focus):
        for pointer in world.events(Pointer):
            if pointer.phase == "press" and (screen := world.named(Screen, pointer.screen)):
                world.remove(screen, Focus)
    for press in world.events(KeyPress):
        modal, screen = world.find(press.owner, Modal), world.named(Screen, press.screen)
        if modal and press.key in BACK_KEYS:
            send(world, modal.back, press.screen)
        elif modal and screen:
            _navigate(world, screen, press)


def _navigate(world: World, screen: int, press: KeyPress) -> None:
    stack = stack_widgets(world).get(press.screen)
    stops = [entity for entity in stack.live if form_part(world, entity)] if stack else []
    if not stops:
        return
    stops.sort(key=lambda entity: _reading_order(world.get(entity, Placed)))
    focus = world.find(screen, Focus)
    if focus and focus.widget in stops:
        current = focus.widget
    else:
        main = (e for e in stops if (button := world.find(e, PushButton)) and button.lit)
        current = next(main, stops[0])
    step = _ALONG.get(press.key, 0)
    if press.key in _CONFIRM:
        world.emit(Nudge(current))
    elif press.key in _ACROSS and world.has(current, PushButton):
        step = _ACROSS[press.key]
    elif press.key in _ACROSS:
        world.emit(Nudge(current, _ACROSS[press.key]))
    elif not step:
        return
    world.set(screen, Focus(stops[(stops.index(current) + step) % len(stops)]))


def _reading_order(placed: Placed) -> tuple[float, float]:
    x, y = placed.rect.centre
    return -round(y), x
