"""A car: what it is, how it moves and what it hits."""

from dataclasses import dataclass, field

from msgspec import Struct

from thumbdrive.components.columnar import Columnar
from thumbdrive.components.display import WHITE, Tint

__all__ = [
    "Car",
    "CarModel",
    "CarSpec",
    "Collision",
    "Garage",
    "Ground",
    "LastPose",
    "Motion",
    "Nitro",
]


class CarModel(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A car's file."""

    name: str = "classic"
    image: str = "cars/classic"
    length: float = 4.4  # m
    width: float = 1.8


@dataclass(slots=True)
class Garage:
    """The models that `Spawn` events can name. The session loads them, as systems do no I/O."""

    models: dict[str, CarModel] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Car:
    name: str
    model: CarModel = field(default_factory=CarModel)
    colour: Tint = WHITE
    driver: str = ""  # shown in place of the name


class CarSpec(Columnar):
    """The parameters that a car drives by, from its model. They can be changed at any time."""

    length: float = 4.4  # m
    width: float = 1.8
    acceleration: float = 4.0  # m/s²
    braking: float = 4.0
    max_speed: float = 20.0  # m/s
    reverse_speed: float = 10.0
    turn_rate: float = 100.0  # °/s
    drift: float = 0.95  # the share of sideways speed that is left after 20 ms
    full_steer_speed: float = 0.0  # m/s


class Motion(Columnar):
    """Where a car is and how it moves. Any system may write it, to push or teleport the car."""

    x: float = 0.0  # m
    y: float = 0.0
    heading: float = 0.0  # degrees counter-clockwise from +x; not wrapped
    vx: float = 0.0  # m/s
    vy: float = 0.0
    spin: float = 0.0  # °/s from collisions, apart from steering


class LastPose(Columnar):
    """The pose one tick ago, to draw between ticks. Written by `step_physics`."""

    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0


class Nitro(Columnar):
    """Optional: more push and top speed, from a tank."""

    tank: float = 1.0  # 0 to 1
    burning: float = 0.0  # 0 to 1: how hard it is pushing now


class Ground(Columnar):
    """The surface under a car. Written by `sense_ground`."""

    grip: float = 1.0
    drag: float = 1.0  # both multiply the car's own
    surface: int = 0  # an index into SURFACES


class Collision(Struct, frozen=True):
    """An event: a car has just hit something."""

    car: int
    other: int | None  # a car or prop; None for a wall
    x: float
    y: float
    speed: float  # m/s by which the hit changed the car's velocity
