"""Which screen drives which car."""

from thumbdrive.components import Car, Lock, Rejected, Screen, Seat, Seated, TakeCar
from thumbdrive.systems import Stage, World, system


def seat(world: World, screen: str, car: int | None) -> None:
    """Seat a screen while filling a scene. In a system, emit `TakeCar`."""
    entity = world.named(Screen, screen)
    if entity is None:
        raise KeyError(f"There is no screen named {screen!r}")
    world.set(entity, Seat(car))


def is_locked(world: World, screen: int | None) -> bool:
    taken = world.find(screen, Seat)
    lock = world.find(taken.car, Lock) if taken else None
    return lock is not None and not lock.can_control


@system(Stage.FRAME, owns=(Seat, Seated), on=(TakeCar, Seat, Seated))
def take_seats(world: World) -> None:
    for event in world.events(TakeCar):
        if (screen := world.named(Screen, event.screen)) is None:
            continue
        car = None if event.value is None else world.named(Car, event.value)
        if event.value is not None and car is None:
            world.emit(Rejected(event, f"there is no car named {event.value!r}"))
        elif car and any(other != screen and s.car == car for other, s in world.each(Seat)):
            world.emit(Rejected(event, f"someone else is driving {event.value}"))
        else:
            world.set(screen, Seat(car))
    taken = set()
    for screen, current in world.each(Seat):
        if current.car is not None and not world.exists(current.car):
            world.set(screen, Seat())
        elif current.car is not None:
            taken.add(current.car)
    marked = {car for car, _ in world.each(Seated)}
    for car in sorted(marked - taken):
        world.remove(car, Seated)
    for car in sorted(taken - marked):
        world.set(car, Seated())
