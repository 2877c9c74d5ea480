"""The gate's handling of fingers and the mouse."""

from collections.abc import Callable, Sequence
from typing import Literal

from thumbdrive.components import (
    EDIT_LAYOUT,
    MAX_POINTERS,
    ArmedMode,
    Button,
    Hover,
    Mode,
    Pane,
    Placed,
    Pointer,
    PointerDown,
    PointerMove,
    Pointers,
    PointerUp,
    Screen,
    Scroll,
    Scrolled,
)
from thumbdrive.systems import World
from thumbdrive.systems.input.screens import pane_rect
from thumbdrive.systems.input.stacking import Stack


class PointerRouter:
    """The pointers of one device's screen, and of the panes that it is split into."""

    def __init__(self, world: World, host: int, stack_of: Callable[[str], Stack]) -> None:
        self._world, self._host, self._stack_of = world, host, stack_of
        self._name = world.get(host, Screen).name
        self._live: dict[int, Pointer] = {}
        self._on_buttons: set[int] = set()
        self._touched: set[str] = set()  # screens whose Pointers are out of date
        self._mouse: tuple[float, float] | None = None
        self._hovered: int | None = None  # the screen that has our Hover

    def press(self, event: PointerDown) -> None:
        self.cancel(event.id)
        if len(self._live) >= MAX_POINTERS:
            return
        if event.kind == "mouse":
            self._hover(None)
        screen, owner, x, y = self._hit(event.x, event.y)
        name = self._world.get(screen, Screen).name
        if owner == screen:
            owner = self._world_owner(screen, name, event)
        self._hand(Pointer("press", owner, name, event.id, x, y, event.kind, event.button))

    def move(self, event: PointerMove, resized: bool) -> None:
        """A resize shifts a finger's coordinates, so a move that comes with one is no slide."""
        last = self._live.get(event.id)
        if event.kind == "mouse" and (last is None or last.kind != "mouse"):
            self._hover((event.x, event.y))
            return
        if last is None:
            return
        pointer = self._next(last, "move", event)
        slides = event.id in self._on_buttons and not resized
        if slides and (button := self._entered_button(last, pointer)) is not None:
            self._hand_over(pointer, button)
        else:
            self._live[event.id] = pointer
            self._touched.add(pointer.screen)
            self._world.emit(pointer)

    def release(self, event: PointerUp) -> None:
        if (last := self._live.get(event.id)) is not None:
            self._end(self._next(last, "release", event))
            if last.kind == "mouse":
                self._hover((event.x, event.y))

    def cancel(self, pointer_id: int) -> None:
        if (last := self._live.get(pointer_id)) is not None:
            self._end(_restated(last, "cancel", last.owner))

    def cancel_all(self) -> None:
        for pointer_id in list(self._live):
            self.cancel(pointer_id)
        self._hover(None)

    def scroll(self, event: Scroll) -> None:
        screen, owner, x, y = self._hit(event.x, event.y)
        name = self._world.get(screen, Screen).name
        self._world.emit(Scrolled(owner, name, x, y, event.notches))

    def review(self, changed: Sequence[int]) -> None:
        """Take pointers from owners that have gone, been covered, or whose mode has ended."""
        for pointer in list(self._live.values()):
            screen = self._world.named(Screen, pointer.screen)
            stack = self._stack_of(pointer.screen)
            if pointer.owner == screen or self._world.has(pointer.owner, ArmedMode):
                keeps = stack.modal is None and screen not in changed
            else:
                keeps = pointer.owner in stack.live
            covered = screen != self._host and self._stack_of(self._name).modal is not None
            if covered or not keeps:
                self.cancel(pointer.id)
        self._hover(self._mouse)

    def publish(self) -> None:
        for name in self._touched:
            if (screen := self._world.named(Screen, name)) is not None:
                live = {key: held for key, held in self._live.items() if held.screen == name}
                self._world.set(screen, Pointers(live))
        self._touched.clear()

    def _hit(self, x: float, y: float) -> tuple[int, int, float, float]:
        """The screen and owner at a point, and the point in that screen's own pixels."""
        if (widget := self._stack_of(self._name).at(x, y)) is not None:
            return self._host, widget, x, y
        for entity, (screen, pane) in self._world.each(Screen, Pane):
            rect = pane_rect(self._world.get(self._host, Screen), pane)
            if pane.host == self._name and rect.width and rect.contains(x, y):
                x, y = x - rect.x, y - rect.y
                return entity, self._stack_of(screen.name).at(x, y) or entity, x, y
        return self._host, self._host, x, y

    def _world_owner(self, screen: int, name: str, event: PointerDown) -> int:
        """The armed mode, if any. A second finger takes both to the world, to move the camera."""
        mode = self._world.find(screen, Mode)
        if mode is None or (armed := self._world.named(ArmedMode, mode.name)) is None:
            return screen
        others = [
            held
            for held in self._live.values()
            if held.screen == name and held.owner in (armed, screen) and held.kind == "touch"
        ]
        if event.kind != "touch" or not others:
            return armed
        for held in others:
            if held.owner == armed:
                self._hand_over(held, screen)
        return screen

    def _entered_button(self, last: Pointer, pointer: Pointer) -> int | None:
        placed = self._world.find(pointer.owner, Placed)
        if placed is None or placed.rect.contains(pointer.x, pointer.y):
            return None
        stack = self._stack_of(pointer.screen)
        widget = stack.at(pointer.x, pointer.y)
        if widget not in stack.live or not self._world.has(widget, Button):
            return None
        if widget == stack.at(last.x, last.y):
            return None  # It came to the finger, in a change of layout.
        mode = self._world.find(self._world.named(Screen, pointer.screen), Mode)
        return None if mode and mode.name == EDIT_LAYOUT else widget

    def _next(
        self, last: Pointer, phase: Literal["move", "release"], event: PointerMove | PointerUp
    ) -> Pointer:
        x, y = event.x, event.y
        if last.screen != self._name:
            pane = self._world.find(self._world.named(Screen, last.screen), Pane)
            rect = pane_rect(self._world.get(self._host, Screen), pane or Pane())
            x, y = x - rect.x, y - rect.y
        return Pointer(phase, last.owner, last.screen, last.id, x, y, last.kind, last.button)

    def _hand_over(self, pointer: Pointer, owner: int) -> None:
        self.cancel(pointer.id)
        self._hand(_restated(pointer, "press", owner))

    def _hand(self, pointer: Pointer) -> None:
        self._live[pointer.id] = pointer
        if self._world.has(pointer.owner, Button):
            self._on_buttons.add(pointer.id)
        self._touched.add(pointer.screen)
        self._world.emit(pointer)

    def _end(self, pointer: Pointer) -> None:
        del self._live[pointer.id]
        self._on_buttons.discard(pointer.id)
        self._touched.add(pointer.screen)
        self._world.emit(pointer)

    def _hover(self, mouse: tuple[float, float] | None) -> None:
        self._mouse, screen = mouse, None
        if mouse is not None:
            screen, owner, x, y = self._hit(*mouse)
            if (hover := Hover(owner, x, y)) != self._world.find(screen, Hover):
                self._world.set(screen, hover)
        if self._hovered is not None and self._hovered != screen:
            self._world.remove(self._hovered, Hover)
        self._hovered = screen


def _restated(pointer: Pointer, phase: Literal["press", "cancel"], owner: int) -> Pointer:
    return Pointer(
        phase, owner, pointer.screen, pointer.id, pointer.x, pointer.y, pointer.kind, pointer.button
    )
