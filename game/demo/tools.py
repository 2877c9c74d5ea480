"""The build toolbar and the card: out in the sandbox, and while a race is paused or watched."""

from dataclasses import dataclass

from thumbdrive import Stage, World, add_build_toolbar, add_card, is_racing, system
from thumbdrive.components import (
    WINDOW,
    Arm,
    CarFinished,
    Deselect,
    Pane,
    Paused,
    Player,
    Race,
    Screen,
    Seat,
    Widget,
)


@dataclass(frozen=True, slots=True)
class Tool:
    """On the toolbar's and the card's holders."""


def add_tools(world: World) -> None:
    """For the window, or if it is split, for each pane."""
    panes = [screen.name for _, (screen, pane) in world.each(Screen, Pane) if any(pane.area)]
    for screen in panes or [WINDOW]:
        for holder in (add_build_toolbar(world, screen), add_card(world, screen)):
            world.set(holder, Tool())
            world.update(holder, Widget, visible=world.single(Race) is None)


@system(Stage.UI, on=(Paused, Seat, CarFinished))
def offer_tools(world: World) -> None:
    local = (screen for screen, _ in world.each(Seat) if not world.has(screen, Player))
    offered = not any(is_racing(world, screen) for screen in local)
    for holder, (widget, _) in world.each(Widget, Tool):
        if widget.visible and not offered:
            world.emit(Arm(screen=widget.screen))
            world.emit(Deselect(screen=widget.screen))
        world.update(holder, Widget, visible=offered)
