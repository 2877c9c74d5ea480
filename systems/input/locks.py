"""Holds cars still for the game, the countdown and the layout editor, each on its own account."""

from thumbdrive.components import EDIT_LAYOUT, Countdown, Lock, Mode, Screen, Seat, SetCanControl
from thumbdrive.systems import Stage, World, system


@system(Stage.FRAME, owns=(Lock,), on=(SetCanControl, Mode, Seat, Countdown, Lock))
def lock_cars(world: World) -> None:
    for event in world.events(SetCanControl):
        seat = world.find(world.named(Screen, event.screen), Seat)
        if seat and (lock := world.find(seat.car, Lock)):
            lock.game = not event.value
    # Worked out afresh, never remembered, so that no way of leaving can leave a lock behind.
    edited = [
        world.row(seat.car, Lock)
        for _, (mode, seat) in world.each(Mode, Seat)
        if mode.name == EDIT_LAYOUT and seat.car is not None and world.has(seat.car, Lock)
    ]
    locks = world.columns(Lock)
    locks.countdown = bool(world.each(Countdown))
    locks.editor = False
    locks.editor[edited] = True
