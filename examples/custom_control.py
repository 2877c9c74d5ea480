"""A control of your own: a throttle lever that stays where it is left.

thumbdrive play --scene sandbox --plugin examples/custom_control.py
"""

from dataclasses import dataclass

from thumbdrive import Setup, Stage, World, system
from thumbdrive.components import Control, Gauge, InputSource, Placed, Pointer, Screen, Seat, Widget


@dataclass(frozen=True)
class Lever:
    value: float = 0.0


class LeverInput(InputSource):
    """On a car, it is added to whatever else drives that car."""


@system(Stage.UI, owns=(Lever,))
def move_levers(world: World) -> None:
    # The gate has given each pointer one owner, so a finger here moves nothing else.
    for pointer in world.events(Pointer):
        if pointer.phase in ("press", "move") and world.has(pointer.owner, Lever):
            rect = world.get(pointer.owner, Placed).rect
            world.set(pointer.owner, Lever(min(max((pointer.y - rect.y) / rect.height, 0), 1)))
    for entity, (_, placed) in world.each(Lever, Placed):
        if not placed.shown:
            world.update(entity, Lever, value=0.0)


@system(Stage.INTENT, owns=(LeverInput,))
def read_levers(world: World) -> None:
    for _, (lever, placed, gauge) in world.each(Lever, Placed, Gauge):
        gauge.value = lever.value
        seat = world.find(world.named(Screen, placed.screen), Seat)
        if seat and seat.car is not None:
            if not world.has(seat.car, LeverInput):
                world.set(seat.car, LeverInput())
            world.update(seat.car, LeverInput, throttle=lever.value)


def setup(world: World, scene: Setup) -> None:
    for _, (screen, seat) in world.each(Screen, Seat):
        if seat.car is not None:
            # `Control` puts it under the master switch and in the layout editor.
            widget = Widget("lever", (48, 160), "bottom_right", (-190, 92), screen.name, z=10)
            world.spawn(widget, Control(), Gauge(), Lever())


SYSTEMS = (move_levers, read_levers)
