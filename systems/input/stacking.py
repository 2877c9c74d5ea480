"""Which widget is on top at a point."""

from dataclasses import dataclass, field

from thumbdrive.components import Modal, Placed, Widget
from thumbdrive.systems import World


@dataclass(slots=True)
class Stack:
    """A screen's shown widgets, from the top down to its top modal."""

    modal: int | None = None
    live: set[int] = field(default_factory=set)  # those that are enabled
    solid: list[tuple[float, float, float, float, int]] = field(default_factory=list)

    def at(self, x: float, y: float) -> int | None:
        for left, right, bottom, top, widget in self.solid:
            if left <= x <= right and bottom <= y <= top:
                return widget
        return self.modal


def stack_widgets(world: World) -> dict[str, Stack]:
    """Every screen's stack, by the screen's name."""
    stacks: dict[str, Stack] = {}
    shown = [
        (placed.z, entity, placed, widget)
        for entity, (placed, widget) in world.each(Placed, Widget)
        if placed.shown
    ]
    modals = {entity for entity, _ in world.each(Modal)}
    for _, entity, placed, widget in sorted(shown, reverse=True):
        stack = stacks.get(placed.screen) or stacks.setdefault(placed.screen, Stack())
        if stack.modal is not None:
            continue
        if placed.enabled:
            stack.live.add(entity)
        if not widget.see_through:
            x, y, width, height = placed.rect
            stack.solid.append((x, x + width, y, y + height, entity))
        if entity in modals:
            stack.modal = entity
    return stacks
