"""What the input sources that follow a screen's seat have in common."""

from collections.abc import Mapping, Sequence

from thumbdrive.components import InputSource
from thumbdrive.systems import World


def ramp(value: float, held: bool, rise: float, fall: float) -> float:
    """One tick's step of a button or key toward 1 or 0."""
    value = value + rise if held else value - fall
    # Rounding would otherwise leave it a hair short, a tick late.
    return 1.0 if value > 1 - 1e-9 else 0.0 if value < 1e-9 else value


def channels(actions: Mapping[str, float]) -> tuple[float, ...]:
    """An `InputSource`'s fields, from the strength of each action."""
    get = actions.get
    steer = get("right", 0.0) - get("left", 0.0)
    return steer, get("throttle", 0.0), get("brake", 0.0), get("handbrake", 0.0), get("nitro", 0.0)


def feed(world: World, kind: type[InputSource], cars: Mapping[int, Sequence[float]]) -> None:
    """Give these cars these values, and take the source off every other car."""
    for car, _ in world.each(kind):
        if car not in cars:
            world.remove(car, kind)
    for car, values in cars.items():
        if world.has(car, kind):
            world.columns(kind).floats[:, world.row(car, kind)] = values
        elif any(values) and world.exists(car):
            world.set(car, kind(*values))
