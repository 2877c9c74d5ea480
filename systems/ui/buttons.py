"""On-screen buttons and pedals."""

from collections.abc import Sequence

from thumbdrive.components import Blur, Button, ButtonState, Placed, Pointer, Screen, Settings
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.sources import ramp
from thumbdrive.systems.ui.handed import add_states, handed, is_muted, is_usable

_RESTING = ButtonState()


@system(Stage.UI, owns=(ButtonState,), on=(Pointer, Button, ButtonState))
def press_buttons(world: World) -> None:
    add_states(world, Button, _RESTING)
    pointers = handed(world, Button)
    muted: dict[str | None, bool] = {}
    for entity, (button, state) in world.each(Button, ButtonState):
        if state is _RESTING and entity not in pointers:
            continue
        world.stay_awake()
        placed = world.find(entity, Placed)
        screen = placed.screen if placed else None
        new = _RESTING
        if is_usable(placed):
            new = _next_state(world, button, state, pointers.get(entity, ()), screen)
            if screen not in muted:
                muted[screen] = is_muted(world, placed)
            if muted[screen]:
                new = ButtonState(fingers=new.fingers)
        if new != state:
            world.set(entity, _RESTING if new == _RESTING else new)


def _next_state(
    world: World, button: Button, state: ButtonState, events: Sequence[Pointer], screen: str | None
) -> ButtonState:
    fingers, latched = state.fingers, state.latched
    pressed: list[int] = []
    for pointer in events:
        if pointer.phase == "press":
            latched ^= not fingers
            fingers |= {pointer.id}
            pressed.append(pointer.id)
        elif pointer.phase != "move":
            fingers -= {pointer.id}
            if pointer.phase == "cancel" and pointer.id in pressed:
                pressed.remove(pointer.id)
                latched ^= not fingers
    if _toggles(world, button, screen):
        held = latched = latched and all(blur.screen != screen for blur in world.events(Blur))
    else:
        # A press that was over within the tick counts as held for that tick.
        held, latched = bool(fingers or pressed), False
    value = ramp(state.value, held, button.sensitivity * world.dt, button.gravity * world.dt)
    return ButtonState(value, fingers, latched)


def _toggles(world: World, button: Button, screen: str | None) -> bool:
    if button.action != "handbrake":
        return False
    settings = world.find(world.named(Screen, screen or ""), Settings) or Settings()
    return settings.handbrake == "toggle"
