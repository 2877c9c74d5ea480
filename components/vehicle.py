"""A car: what it is, how it moves and what it hits."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from thumbdrive.components.columnar import Columnar
from thumbdrive.components.display import WHITE, Tint

__all__ = [
    "MAX_CARS",
    "Car",
    "CarModel",
    "CarSpec",
    "Collision",
    "Garage",
    "Ground",
    "Handling",
    "LastPose",
    "Motion",
    "Nitro",
    "NitroModel",
    "Stride",
]

MAX_CARS = 10_001  # a player and 10,000 rivals

Share = Annotated[float, Meta(ge=0, le=1)]
Push = Annotated[float, Meta(ge=0, le=100)]  # m/s²
Speed = Annotated[float, Meta(ge=0, le=120)]  # m/s


class NitroModel(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The `[nitro]` table of a car's file."""

    push: Push = 12.0
    extra_speed: Speed = 10.0
    burn_time: Annotated[float, Meta(ge=0.1, le=3600)] = 2.5  # s, to empty a full tank
    refill_time: Annotated[float, Meta(ge=0.1, le=3600)] = 16.0


class CarModel(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A car's file. The defaults are the classic car; `CarSpec` explains the numbers."""

    name: Annotated[str, Meta(min_length=1, max_length=64)] = "classic"
    description: Annotated[str, Meta(max_length=200)] = ""
    image: Annotated[str, Meta(min_length=1, max_length=1000)] = "cars/classic"
    length: Annotated[float, Meta(ge=1, le=20)] = 4.4
    width: Annotated[float, Meta(ge=0.5, le=5)] = 1.8
    mass: Annotated[float, Meta(ge=100, le=20_000)] = 1200.0
    acceleration: Push = 4.0
    braking: Push = 4.0
    max_speed: Speed = 20.0
    reverse_speed: Speed = 10.0
    turn_rate: Annotated[float, Meta(ge=0, le=720)] = 100.0
    drift: Share = 0.95
    full_steer_speed: Speed = 0.0
    surface_effect: Share = 1.0
    handbraking: Push = 6.0
    slide_grip: Share = 0.35
    slide_turn: Annotated[float, Meta(ge=0, le=4)] = 1.0
    slide_hold: Share = 0.0
    slide_carry: Share = 0.0
    slide_push: Annotated[float, Meta(ge=0, le=12)] = 0.0
    nitro: NitroModel | None = None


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
    mass: float = 1200.0  # kg; it matters only in collisions
    acceleration: float = 4.0  # m/s²
    braking: float = 4.0
    max_speed: float = 20.0  # m/s
    reverse_speed: float = 10.0
    turn_rate: float = 100.0  # °/s
    drift: float = 0.95  # the share of sideways speed that is left after 20 ms
    full_steer_speed: float = 0.0  # m/s
    surface_effect: float = 1.0  # the share of a surface's effect that the car feels
    handbraking: float = 6.0  # m/s²
    slide_grip: float = 0.35  # multiplies grip in a slide
    slide_turn: float = 1.0  # multiplies the turn rate in a slide
    slide_hold: float = 0.0  # 0 to 1: how well the throttle keeps a slide going
    slide_carry: float = 0.0  # 0 to 1: how much of the speed that a slide scrubs off is given back
    slide_push: float = 0.0  # m/s² more while a slide is held


class Motion(Columnar):
    """Where a car is and how it moves. Any system may write it, to push or teleport the car."""

    x: float = 0.0  # m
    y: float = 0.0
    heading: float = 0.0  # degrees counter-clockwise from +x; not wrapped
    vx: float = 0.0  # m/s
    vy: float = 0.0
    spin: float = 0.0  # °/s from collisions, apart from steering


class Handling(Columnar):
    """What the tyres are doing, for pilots, effects and sound. Written by `drive_cars`."""

    forward: float = 0.0  # m/s along the heading
    sideways: float = 0.0  # m/s to the car's left
    skid: float = 0.0  # 0 to 1: how hard the tyres are scrubbing
    slide: float = 0.0  # 0 to 1: how far the car is into a drift that the handbrake began
    coasting: float = 0.0  # /s of drag that has built up since the pedals were let go


class Stride(Columnar):
    """Added to `Motion`'s rates, it gives their means over this tick. Written by `drive_cars`.

    `step_physics` moves the car at those means, so its path does not depend on the tick rate.
    """

    vx: float = 0.0
    vy: float = 0.0
    turn: float = 0.0  # °/s counter-clockwise, from steering


class LastPose(Columnar):
    """The pose one tick ago, to draw between ticks. `step_physics` and `place_car` write it."""

    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0


class Nitro(Columnar):
    """Optional: more push and top speed, from a tank. Written by `burn_nitro`."""

    tank: float = 1.0  # 0 to 1
    burning: float = 0.0  # 0 to 1: how hard it is pushing now
    push: float = 12.0  # m/s² on top of the engine's
    extra_speed: float = 10.0  # m/s on top of max_speed
    drain: float = 0.4  # tanks per second
    refill: float = 0.0625


class Ground(Columnar):
    """The surface under a car. Written by `sense_ground`."""

    grip: float = 1.0
    drag: float = 1.0  # both multiply the car's own
    surface: int = 0  # an index into SURFACES


class Collision(Struct, frozen=True):
    """An event: a car has just hit something. When two cars meet, each gets one."""

    car: int
    other: int | None  # a car or prop; None for a wall
    x: float
    y: float
    speed: float  # m/s by which the hit changed the car's velocity
