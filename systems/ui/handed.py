"""What the controls share: the pointers that they were handed, and whether they may output."""

from thumbdrive.components import EDIT_LAYOUT, Mode, Placed, Pointer, Screen, ScreenReport
from thumbdrive.systems import World
from thumbdrive.systems.input.seats import is_locked


def handed(world: World, kind: type) -> dict[int, list[Pointer]]:
    """This tick's finger and left-button events for each entity that has a `kind`, in order."""
    found: dict[int, list[Pointer]] = {}
    if events := world.events(Pointer):
        owners: dict[int, object] = dict(world.each(kind))
        for pointer in events:
            if pointer.owner in owners and pointer.button == "left":
                found.setdefault(pointer.owner, []).append(pointer)
    return found


def is_usable(placed: Placed | None) -> bool:
    return placed is None or (placed.shown and placed.enabled)


def was_resized(world: World, placed: Placed) -> bool:
    """In this tick. That shifts a finger's coordinates or its control, though it has not moved."""
    return any(report.screen == placed.screen for report in world.events(ScreenReport))


def is_muted(world: World, placed: Placed | None) -> bool:
    """A muted control keeps track of its fingers, but outputs 0."""
    screen = world.named(Screen, placed.screen) if placed else None
    mode = world.find(screen, Mode)
    return (mode is not None and mode.name == EDIT_LAYOUT) or is_locked(world, screen)


def add_states(world: World, kind: type, state: object) -> None:
    """Give each new control its resting state."""
    for entity in world.changes(kind):
        if not world.has(entity, kind):
            world.remove(entity, type(state))
        elif not world.has(entity, type(state)):
            world.set(entity, state)
