"""The build toolbar and the card: out in the sandbox, and while a race is paused or watched."""

from dataclasses import dataclass

from thumbdrive import Stage, World, add_build_toolbar, add_card, system
from thumbdrive.components import (
    WINDOW,
    Arm,
    CarFinished,
    Pane,
    Paused,
    Pilot,
    Player,
    Progress,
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
    seats = (seat.car for screen, seat in world.each(Seat) if not world.has(screen, Player))
    offered = world.paused or not any(_is_driven(world, car) for car in seats)
    for holder, (widget, _) in world.each(Widget, Tool):
        if widget.visible and not offered:
            world.emit(Arm(screen=widget.screen))
        world.update(holder, Widget, visible=offered)


def _is_driven(world: World, car: int | None) -> bool:
    pilot, progress = world.find(car, Pilot), world.find(car, Progress)
    return bool(car) and not (pilot and pilot.autopilot) and not (progress and progress.finished)
