"""Making cars, and putting them somewhere."""

import numpy as np

from thumbdrive.components import (
    MAX_CARS,
    WHITE,
    Car,
    CarModel,
    CarSpec,
    DriveInput,
    Garage,
    Ground,
    Handling,
    LastPose,
    Lock,
    Motion,
    Nitro,
    Rejected,
    ScriptInput,
    Spawn,
    Stride,
    Tint,
)
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

# Every pair of overlapping cars is a contact, so a heap costs the square of its size.
MAX_HEAP = 256
HEAP_REACH = 5.0  # m

_SPEC_FIELDS = tuple(CarSpec().as_dict())


def spawn_car(
    world: World,
    model: CarModel,
    name: str,
    x: float,
    y: float,
    heading: float,
    *extra: object,
    colour: Tint = WHITE,
    driver: str = "",
) -> int:
    """Make a car at rest. An `extra` component replaces the usual one of its type, if any."""
    parts: list[object] = [
        Car(name, model, colour, driver),
        CarSpec(*(getattr(model, field) for field in _SPEC_FIELDS)),
        Motion(x, y, heading),
        LastPose(x, y, heading),
        Handling(),
        Stride(),
        Ground(),
        DriveInput(),
        Lock(),
    ]
    if nitro := model.nitro:
        drain, refill = 1 / nitro.burn_time, 1 / nitro.refill_time
        parts.append(
            Nitro(push=nitro.push, extra_speed=nitro.extra_speed, drain=drain, refill=refill)
        )
    return world.spawn(*{type(part): part for part in (*parts, *extra)}.values())


def place_car(world: World, car: int, x: float, y: float, heading: float) -> None:
    """Stand a car at rest somewhere else, without its being drawn on the way there."""
    world.update(car, Motion, x=x, y=y, heading=heading, vx=0.0, vy=0.0, spin=0.0)
    world.update(car, LastPose, x=x, y=y, heading=heading)


# FRAME runs during a pause, and before anything that could name the new car in the same tick.
@system(Stage.FRAME, on=(Spawn,))
def spawn_cars(world: World) -> None:
    """Make a scripted car for each `Spawn` event."""
    if not (events := world.events(Spawn)):
        return
    garage = world.single(Garage)
    models = {"classic": CarModel()} | (garage.models if garage else {})
    names = {car.name for _, car in world.each(Car)}
    room = MAX_CARS - len(world.each(Car))
    for event in events:
        if event.name in names:
            reason = f"there is already a car named {event.name!r}"
        elif event.car not in models:
            reason = f"{event.car!r} is not one of the cars: {', '.join(sorted(models))}"
        elif room <= 0:
            reason = f"a world holds at most {MAX_CARS:,} cars"
        elif _cars_around(world, event.x, event.y) >= MAX_HEAP:
            reason = f"{MAX_HEAP} cars are already within {HEAP_REACH:g} m of that spot"
        else:
            pose = event.x, event.y, event.heading
            moving = Motion(*pose, event.vx, event.vy)
            spawn_car(world, models[event.car], event.name, *pose, moving, ScriptInput())
            names.add(event.name)
            room -= 1
            continue
        world.emit(Rejected(event, reason))


def _cars_around(world: World, x: float, y: float) -> int:
    motion = world.columns(Motion)
    near = (motion.x - x) ** 2 + (motion.y - y) ** 2 < HEAP_REACH**2
    return int(np.count_nonzero(near & motion.present))
