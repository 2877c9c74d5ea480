"""The on-screen joystick."""

from thumbdrive.components import Joystick, JoystickState, Placed, Pointer
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.ui.handed import add_states, handed, is_muted, is_usable, was_resized

_RESTING = JoystickState()


@system(Stage.UI, owns=(JoystickState,), on=(Pointer, Joystick, JoystickState))
def move_joysticks(world: World) -> None:
    add_states(world, Joystick, _RESTING)
    pointers = handed(world, Joystick)
    for entity, (state, placed) in world.each(JoystickState, Placed):
        if state.finger is None and entity not in pointers:
            continue
        world.stay_awake()
        finger, grip, shift, same_touch = state.finger, state.grip, state.shift, True
        for pointer in pointers.get(entity, ()):
            if pointer.phase == "press" and finger is None:
                finger, shift, same_touch = pointer.id, 0j, False
            if pointer.id == finger:
                grip = (pointer.x, pointer.y)
                if pointer.phase in ("release", "cancel"):
                    finger = grip = None
        new = _RESTING
        if grip and is_usable(placed):
            offset, radius = complex(*grip) - complex(*placed.rect.centre), placed.rect.width / 2
            if same_touch and was_resized(world, placed):
                shift = complex(state.x, state.y) * radius - offset
            offset += shift
            vector = offset / max(radius, abs(offset)) if offset else 0j
            if is_muted(world, placed):
                vector = 0j
            new = JoystickState(vector.real, vector.imag, finger, grip, shift)
        if new != state:
            world.set(entity, new)
