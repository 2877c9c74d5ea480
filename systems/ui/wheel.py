"""The on-screen steering wheel."""

import cmath
import math

from thumbdrive.components import Placed, Pointer, Wheel, WheelState
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.ui.handed import add_states, handed, is_muted, is_usable, was_resized

_RESTING = WheelState()


@system(Stage.UI, owns=(WheelState,), on=(Pointer, Wheel, WheelState))
def turn_wheels(world: World) -> None:
    add_states(world, Wheel, _RESTING)
    pointers = handed(world, Wheel)
    for entity, (wheel, state, placed) in world.each(Wheel, WheelState, Placed):
        if state == _RESTING and entity not in pointers:
            continue
        world.stay_awake()
        angle, finger, grip = state.angle, state.finger, state.grip
        if entity in pointers and was_resized(world, placed):
            grip = None
        for pointer in pointers.get(entity, ()):
            if pointer.phase == "press" and finger is None:
                finger, grip = pointer.id, (pointer.x, pointer.y)
            elif pointer.id == finger:
                if grip and pointer.phase != "cancel":
                    angle += _sweep(wheel, placed, grip, (pointer.x, pointer.y))
                    angle = min(max(angle, -wheel.max_angle), wheel.max_angle)
                grip = (pointer.x, pointer.y)
                if pointer.phase != "move":
                    finger = grip = None
        if finger is None:
            angle = math.copysign(max(0.0, abs(angle) - wheel.reset_speed * 100 * world.dt), angle)
        if not is_usable(placed):
            angle, finger, grip = 0.0, None, None
        elif is_muted(world, placed):
            angle = 0.0
        if (new := WheelState(round(angle / wheel.max_angle, 2), angle, finger, grip)) != state:
            world.set(entity, new)


def _sweep(
    wheel: Wheel, placed: Placed, start: tuple[float, float], end: tuple[float, float]
) -> float:
    """Degrees clockwise about the centre, the short way round. Near the centre it is all noise."""
    centre = complex(*placed.rect.centre)
    before, after = complex(*start) - centre, complex(*end) - centre
    if min(abs(before), abs(after)) <= wheel.dead_zone * placed.scale:
        return 0.0
    return math.degrees(cmath.phase(before / after))
