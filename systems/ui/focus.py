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
from thumbdrive.systems.input.modes import BACK_KEYS
from thumbdrive.systems.input.stacking import stack_widgets
from thumbdrive.systems.ui.forms import form_part, send

_DIRECTIONS = {
    **dict.fromkeys(("UP", "W", "PAD_UP"), 1j),
    **dict.fromkeys(("DOWN", "S", "PAD_DOWN"), -1j),
    **dict.fromkeys(("LEFT", "A", "PAD_LEFT"), -1 + 0j),
    **dict.fromkeys(("RIGHT", "D", "PAD_RIGHT"), 1 + 0j),
}
_CONFIRM = frozenset({"ENTER", "NUM_ENTER", "SPACE", "PAD_A"})


@system(Stage.UI, owns=(Focus,), on=(KeyPress,))
def move_focus(world: World) -> None:
    for pointer in world.events(Pointer):
        if pointer.phase == "press" and (screen := world.named(Screen, pointer.screen)):
            world.remove(screen, Focus)
    for press in world.events(KeyPress):
        modal, screen = world.find(press.owner, Modal), world.named(Screen, press.screen)
        if modal and press.key in BACK_KEYS:
            send(world, modal.back, press.screen)
        elif modal and screen:
            _navigate(world, screen, press)
    if world.each(Focus):
        world.stay_awake()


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
    direction = _DIRECTIONS.get(press.key)
    if press.key in _CONFIRM:
        world.emit(Nudge(current))
    elif press.key == "TAB":
        current = stops[(stops.index(current) + 1) % len(stops)]
    elif direction is None:
        return
    elif direction.real and not world.has(current, PushButton):
        world.emit(Nudge(current, int(direction.real)))
    else:
        current = _neighbour(world, current, stops, direction)
    world.set(screen, Focus(current))


def _neighbour(world: World, current: int, stops: list[int], direction: complex) -> int:
    """The nearest stop that way; with none, it wraps round to the furthest the other way."""
    here = world.get(current, Placed).rect

    def cost(stop: int) -> tuple[bool, bool, float]:
        there = world.get(stop, Placed).rect
        # Turned so that the real part is ahead and the imaginary part is to the side.
        offset = (complex(*there.centre) - complex(*here.centre)) / direction
        breadth = here.width + there.width if direction.imag else here.height + there.height
        aside = max(0.0, abs(offset.imag) - breadth / 2)
        return aside > 0 and not direction.imag, offset.real < 1, round(offset.real + 4 * aside)

    return min((stop for stop in stops if stop != current), key=cost, default=current)


def _reading_order(placed: Placed) -> tuple[float, float]:
    x, y = placed.rect.centre
    return -round(y), x
