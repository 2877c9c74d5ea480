"""Gives each new screen its driving controls."""

from dataclasses import dataclass

from thumbdrive.components import (
    Control,
    ControlScheme,
    Picture,
    Player,
    PushButton,
    Screen,
    ShowPanel,
    Widget,
)
from thumbdrive.systems import Stage, World, system

CONTROLS_Z = 10


@dataclass(frozen=True, slots=True)
class _Furnished:
    pass


def add_hud_button(
    world: World, screen: str, name: str, image: str, sends: object, slot: int = 0
) -> int:
    """A button at the top right, `slot` places from the corner. It hides in the layout editor."""
    offset = (-32 - 54 * slot, -32)
    widget = Widget(
        name, (48, 48), "top_right", offset, screen, z=20, fit=True, hide_while_editing=True
    )
    return world.spawn(widget, PushButton(sends), Picture(image, inset=11))


@system(Stage.FRAME, on=(Screen,))
def furnish_screens(world: World) -> None:
    for entity in world.changes(Screen):
        screen = world.find(entity, Screen)
        if screen is None or world.has(entity, _Furnished):
            continue
        world.set(entity, _Furnished())
        for name, design in world.resource(ControlScheme).controls.items():
            world.spawn(
                Widget(name, design.size, design.anchor, design.offset, screen.name, z=CONTROLS_Z),
                Control(design.controllers, design.image, design.tint, design.twin),
                design.button or design.wheel or design.joystick,
            )
        if world.has(entity, Player):
            add_hud_button(
                world, screen.name, "open_settings", "ui/settings", ShowPanel("settings")
            )
