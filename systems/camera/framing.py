"""One view for several players' cars."""

import cmath
import math

from thumbdrive.components import (
    Camera,
    Framing,
    LeftBehind,
    Motion,
    Screen,
    SharedCamera,
    Standing,
)
from thumbdrive.systems.camera.following import decay
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_LOOK_AHEAD = 0.5  # s of the leader's travel that is framed too, so that it sees the road
_PAN_RATE, _WIDEN_RATE, _NARROW_RATE = 6.0, 4.0, 1.0  # per second
_LEADER_REACH = 0.44  # of the view: the leader is never further than this from its centre


@system(Stage.CAMERA, owns=(Framing,), on=(SharedCamera,))
def frame_cars(world: World) -> None:
    """Works out each `SharedCamera`'s view, and emits `LeftBehind` for a car that leaves it."""
    for entity, _ in world.each(Framing):
        if not world.has(entity, SharedCamera):
            world.remove(entity, Framing)
    for entity, (screen, shared) in world.each(Screen, SharedCamera):
        world.stay_awake()
        cars = {car: motion for car in shared.cars if (motion := world.find(car, Motion))}
        if not cars:
            world.remove(entity, Framing)
        elif screen.width and screen.height:
            _frame(world, entity, screen, shared, cars)


def _frame(
    world: World, entity: int, screen: Screen, shared: SharedCamera, cars: dict[int, Motion]
) -> None:
    camera, old = world.find(entity, Camera), world.find(entity, Framing)
    # In these axes the screen is a square whose side is the camera's distance.
    turn = cmath.rect(1, math.radians(camera.angle if camera else 0))
    aspect = screen.width / screen.height

    def seen(x: float, y: float) -> complex:
        point = complex(x, y) / turn
        return complex(point.real / aspect, point.imag)

    points = {car: seen(motion.x, motion.y) for car, motion in cars.items()}
    leader = min(cars, key=lambda car: _place(world, car))
    ahead = points[leader] + seen(cars[leader].vx, cars[leader].vy) * _LOOK_AHEAD
    centre, size = _box([*points.values(), ahead])
    room = max(1 - 2 * shared.margin, 0.1)
    distance = min(max(size / room, shared.min_distance), shared.max_distance)
    centre = _near(centre, ahead, distance * room / 2)
    if old is not None:
        rate = _WIDEN_RATE if distance > old.distance else _NARROW_RATE
        distance += decay(old.distance - distance, rate, world.dt).real
        centre += decay(seen(old.x, old.y) - centre, _PAN_RATE, world.dt)
    centre = _near(centre, points[leader], distance * _LEADER_REACH)

    # While the view can still widen, a car at its edge is about to be taken in again.
    lost = size > shared.max_distance * room
    outside = tuple(car for car in cars if lost and _apart(points[car], centre) > distance / 2)
    for car in outside:
        if old is None or car not in old.outside:
            world.emit(LeftBehind(screen.name, car, leader))
    ground = complex(centre.real * aspect, centre.imag) * turn
    world.set(entity, Framing(ground.real, ground.imag, distance, outside))


def _place(world: World, car: int) -> float:
    standing = world.find(car, Standing)
    return (standing and standing.place) or math.inf


def _box(points: list[complex]) -> tuple[complex, float]:
    """The centre and the longer side of the box around these."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    return (low + high) / 2, _apart(low, high)


def _apart(a: complex, b: complex) -> float:
    return max(abs(a.real - b.real), abs(a.imag - b.imag))


def _near(point: complex, to: complex, reach: float) -> complex:
    return complex(
        min(max(point.real, to.real - reach), to.real + reach),
        min(max(point.imag, to.imag - reach), to.imag + reach),
    )
