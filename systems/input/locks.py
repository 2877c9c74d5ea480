"""Holds cars still for the game, the countdown and the layout editor, each on its own account."""

from thumbdrive.components import EDIT_LAYOUT, Countdown, Lock, Mode, Screen, Seat, SetCanControl
from thumbdrive.systems import Stage, World, system


@system(Stage.FRAME, owns=(Lock,), on=(SetCanControl, Mode, Seat, Countdown, Lock))
def lock_cars(world: World) -> None:
    for event in world.events(SetCanControl):
        seat = world.find(world.named(Screen, event.screen), Seat)
        if seat and seat.car is not None and world.exists(seat.car):
            _lock_of(world, seat.car).game = not event.value
    if not world.changes(Mode, Seat, Countdown, Lock):
        return
    # Worked out afresh, never remembered, so that no way of leaving can leave a lock behind.
    edited = [
        _lock_of(world, seat.car)
        for _, (mode, seat) in world.each(Mode, Seat)
        if mode.name == EDIT_LAYOUT and seat.car is not None and world.exists(seat.car)
    ]
    locks = world.columns(Lock)
    locks.countdown = bool(world.each(Countdown))
    locks.editor = False
    for lock in edited:
        lock.editor = True
    world.changes(Mode, Seat, Countdown, Lock)  # Its own writes call for no second pass.


def _lock_of(world: World, car: int) -> Lock:
    if not world.has(car, Lock):
        world.set(car, Lock())
    return world.get(car, Lock)
