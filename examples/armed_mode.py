"""A mode that owns taps on the world while it is armed: tap the ground to put the car there.

thumbdrive play --scene sandbox --plugin examples/armed_mode.py
"""

from thumbdrive import Setup, Stage, World, place_car, system
from thumbdrive.components import (
    Arm,
    ArmedMode,
    Label,
    Motion,
    PushButton,
    Screen,
    Seat,
    Tap,
    Widget,
)

TELEPORT = "teleport"


@system(Stage.UI)
def teleport_cars(world: World) -> None:
    for tap in world.events(Tap):
        seat = world.find(world.named(Screen, tap.screen), Seat)
        if tap.owner == world.named(ArmedMode, TELEPORT) and seat and seat.car is not None:
            heading = world.get(seat.car, Motion).heading
            place_car(world, seat.car, tap.world_x, tap.world_y, heading)
            world.emit(Arm(None, screen=tap.screen))  # Escape or a long press does this too.


def setup(world: World, scene: Setup) -> None:
    world.spawn(ArmedMode(TELEPORT))
    for _, (screen, seat) in world.each(Screen, Seat):
        if seat.car is not None:
            widget = Widget("teleport", (110, 48), "left", (67, 0), screen.name)
            world.spawn(widget, PushButton(sends=Arm(TELEPORT)), Label("Teleport"))


SYSTEMS = (teleport_cars,)
