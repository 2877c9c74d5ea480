"""The ready-made card, which says what is selected or under the mouse."""

import math
from dataclasses import dataclass

from thumbdrive.components import (
    DRIVE,
    WINDOW,
    Car,
    Container,
    Label,
    Mode,
    Motion,
    Panel,
    Prop,
    PushButton,
    Screen,
    Seat,
    Seated,
    Selection,
    Skin,
    Standing,
    TakeCar,
    Widget,
)
from thumbdrive.systems.camera.top_bar import HEIGHT, add_holder, dock
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_WIDTH, _BUTTON_WIDTH, _INSET = 202, 80, 12  # dp


@dataclass(frozen=True, slots=True)
class _Card:
    panel: int
    title: int
    detail: int
    button: int
    offset: tuple[float, float]


def add_card(world: World, screen: str = WINDOW, offset: tuple[float, float] = (0, 0)) -> int:
    """A card for the selected or hovered car or prop, with *Take over* for a car with a free seat.

    It stands beside the build toolbar's two modes, and `offset` moves it, in dp. To keep it from
    showing, make the widget that this returns invisible.
    """
    size = (_WIDTH, HEIGHT)
    holder = add_holder(world, "card_holder", screen, size)
    panel = world.spawn(Widget("card", size, parent=holder, visible=False), Panel())
    title, detail = (
        world.spawn(Widget(name, anchor="left", parent=panel, see_through=True), label)
        for name, label in (
            ("card_title", Label(size=16, align="left")),
            ("card_detail", Label(size=12, tint=world.resource(Skin).faint, align="left")),
        )
    )
    button = world.spawn(
        Widget(
            "take_over", (_BUTTON_WIDTH, HEIGHT), "right", (-_BUTTON_WIDTH / 2, 0), parent=panel
        ),
        PushButton(lit=True),
        Label("Take over", 14),
    )
    world.set(holder, _Card(panel, title, detail, button, offset))
    return holder


@system(Stage.UI, on=(_Card, Selection, Mode, Seat, Container))
def show_cards(world: World) -> None:
    """Shows, hides and places each card."""
    for entity, (widget, card) in world.each(Widget, _Card):
        if (screen := world.named(Screen, widget.screen)) is None:
            continue
        thing, selected = _shown(world, screen)
        dock(world, entity, screen, 2, card.offset)
        # A card that came up under the mouse would end the hover that brought it, and flicker.
        world.update(card.panel, Widget, visible=thing is not None, see_through=not selected)
        car = world.find(thing, Car) if selected and not world.has(thing, Seated) else None
        world.update(card.button, Widget, visible=car is not None)
        world.update(card.button, PushButton, sends=car and TakeCar(car.name))
        width = _WIDTH - _INSET - (_BUTTON_WIDTH + 4 if car else _INSET)
        for line, y in ((card.title, 9), (card.detail, -10)):
            world.update(line, Widget, size=(width, 20), offset=(_INSET + width / 2, y))
        _write(world, card, thing)


@system(Stage.PRESENT)
def refresh_cards(world: World) -> None:
    """A car's speed and place change with every frame."""
    for _, (widget, card) in world.each(Widget, _Card):
        _write(world, card, _shown(world, world.named(Screen, widget.screen))[0])


def _shown(world: World, screen: int | None) -> tuple[int | None, bool]:
    """The thing on a screen's card, and whether it is selected rather than hovered."""
    selection, mode = world.find(screen, Selection), world.find(screen, Mode)
    if selection is None or (mode and mode.name != DRIVE):
        return None, False
    if selection.selected is not None:
        return selection.selected, True
    return selection.hovered, False


def _write(world: World, card: _Card, thing: int | None) -> None:
    if (car := world.find(thing, Car)) and (motion := world.find(thing, Motion)):
        standing = world.find(thing, Standing)
        place = f"P{standing.place} " if standing and standing.place else ""
        title = place + (car.driver or car.name)
        detail = f"{car.model.name.capitalize()}, {math.hypot(motion.vx, motion.vy) * 3.6:.0f} km/h"
    elif prop := world.find(thing, Prop):
        title, detail = prop.kind.name.capitalize(), _describe(prop)
    else:
        return
    world.get(card.title, Label).text, world.get(card.detail, Label).text = title, detail


def _describe(prop: Prop) -> str:
    kind = prop.kind
    size = f"{kind.height:g} m tall" if kind.height else f"{kind.length + 2 * kind.radius:g} m long"
    if not prop.solid:
        return f"Scenery, {size}"
    return f"Loose, {kind.mass:g} kg" if kind.mass else f"Fixed, {size}"
