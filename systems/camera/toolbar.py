"""The ready-made toolbar for build and demolish."""

from collections.abc import Sequence
from dataclasses import dataclass

from thumbdrive.components import (
    BUILD,
    DEMOLISH,
    PROP_KINDS,
    WINDOW,
    Arm,
    ChooseProp,
    ChosenProp,
    Container,
    Mode,
    Picture,
    PushButton,
    Screen,
    Widget,
)
from thumbdrive.systems.camera.armed_modes import add_build_modes
from thumbdrive.systems.camera.top_bar import HEIGHT, PITCH, add_holder, dock
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World


@dataclass(frozen=True, slots=True)
class _Toolbar:
    modes: dict[str, int]  # each one's button
    props: dict[str, int]
    offset: tuple[float, float]


def add_build_toolbar(
    world: World,
    screen: str = WINDOW,
    props: Sequence[str] = ("cone", "barrier", "lamp", "tree"),
    offset: tuple[float, float] = (0, 0),
) -> int:
    """Buttons that arm and disarm the two modes, and while building, one for each of `props`.

    `offset` moves it, in dp. To hide it, make the widget that this returns invisible.
    """
    add_build_modes(world)
    size = (PITCH * (2 + len(props)), HEIGHT)
    bar = add_holder(world, "toolbar", screen, size)

    def add_button(slot: int, name: str, picture: Picture, sends: object = None) -> int:
        centre = (PITCH * slot + HEIGHT / 2, 0)
        widget = Widget(name, (HEIGHT, HEIGHT), "left", centre, parent=bar)
        return world.spawn(widget, PushButton(sends), picture)

    modes = {
        mode: add_button(slot, f"arm_{mode}", Picture(f"ui/{mode}", inset=11))
        for slot, mode in enumerate((BUILD, DEMOLISH))
    }
    choices = {}
    for slot, kind in enumerate(props, start=len(modes)):
        picture = Picture(PROP_KINDS[kind].image or f"props/{kind}", inset=7)
        choices[kind] = add_button(slot, f"choose_{kind}", picture, ChooseProp(kind))
    world.set(bar, _Toolbar(modes, choices, offset))
    return bar


@system(Stage.UI, on=(_Toolbar, Mode, ChosenProp, Container))
def show_toolbars(world: World) -> None:
    """Lights the armed mode's button and the chosen prop's."""
    for entity, (widget, bar) in world.each(Widget, _Toolbar):
        if (screen := world.named(Screen, widget.screen)) is None:
            continue
        armed = (world.find(screen, Mode) or Mode()).name
        chosen = (world.find(screen, ChosenProp) or ChosenProp()).kind
        dock(world, entity, screen, 0, bar.offset)
        for mode, button in bar.modes.items():
            lit = mode == armed
            world.update(button, PushButton, sends=Arm(None if lit else mode), lit=lit)
        for kind, button in bar.props.items():
            world.update(button, PushButton, lit=kind == chosen)
            world.update(button, Widget, visible=armed == BUILD)
