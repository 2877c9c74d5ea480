"""A drag with the mouse's right button."""

from dataclasses import dataclass

from thumbdrive.components import Orbit, Orbiting, Pointer, Screen
from thumbdrive.systems.camera.thresholds import excess, gesture_rules
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World


@dataclass(slots=True)
class _RightDrag:
    """On a screen while the world holds its right button."""

    id: int
    screen: Screen
    counted: complex  # the anchor until the dead zone is left, and then the last sample
    now: complex


@system(Stage.GESTURE, owns=(Orbiting,), on=(Pointer, Screen))
def recognise_orbits(world: World) -> None:
    """Emits `Orbit`, and marks the screen as `Orbiting` until the button is let go."""
    drags = world.each(_RightDrag)
    for pointer in world.events(Pointer):
        if drags or pointer.button == "right":
            _track(world, pointer)
            drags = world.each(_RightDrag)
    for entity, drag in drags:
        screen, moved = world.get(entity, Screen), drag.now - drag.counted
        if screen != drag.screen:
            drag.screen, drag.counted = screen, drag.now
            continue
        if not world.has(entity, Orbiting):
            moved = excess(moved, gesture_rules(world, entity).mouse_dead_zone)
        if moved:
            drag.counted = drag.now
            world.set(entity, Orbiting())
            world.emit(Orbit(screen.name, moved.real, moved.imag))


def _track(world: World, pointer: Pointer) -> None:
    drag, point = world.find(pointer.owner, _RightDrag), complex(pointer.x, pointer.y)
    if drag is None:
        screen = world.find(pointer.owner, Screen)
        if screen and (pointer.phase, pointer.kind, pointer.button) == ("press", "mouse", "right"):
            world.set(pointer.owner, _RightDrag(pointer.id, screen, point, point))
    elif pointer.id == drag.id:
        if pointer.phase == "move":
            drag.now = point
        else:
            world.remove(pointer.owner, _RightDrag)
            world.remove(pointer.owner, Orbiting)
