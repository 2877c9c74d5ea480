"""Cars as quads, all at once: shadows, bodies, brake lights and nitro flames."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import Car, CarSpec, DriveInput, LastPose, Motion, Nitro, View
from thumbdrive.systems.render.easel import Easel
from thumbdrive.systems.render.quads import (
    ALPHA,
    ANGLE,
    CENTRE,
    DETAIL,
    FLOATS,
    HEIGHT,
    KIND,
    NO_QUADS,
    PAINTED,
    SIZE,
    SOFT,
    SUN,
    TINT,
    WIDTH,
    Quads,
    X,
    Y,
    boxes,
    in_sight,
)
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    from thumbdrive.systems.render.atlas import Atlas

_MARGIN = 12.0  # m beyond the view in which a car, or its flame, may still show
_DETAIL_PIXEL = 0.4  # m; with coarser pixels than this, only the bodies can be made out
_SHADOW = np.array([0.3 * SUN.real, 0.3 * SUN.imag, 0.1, 0.1, 0, 0, 0.6, 0.5], np.float32)

# Lights in the car's frame: ahead and left as shares of its size, then metres long and wide.
_BRAKE_LIGHTS = boxes(
    [-0.52, -0.52, -0.475, -0.475],
    [-0.3, 0.3, -0.29, 0.29],
    [0.9, 0.9, 0.2, 0.2],
    [0.9, 0.9, 0.46, 0.46],
    [(255, 30, 20, -130)] * 2 + [(255, 110, 90, 255)] * 2,
    radius=1,
    soft=[0.8, 0.8, 0.08, 0.08],
)
_FLAMES = boxes(
    [-0.5] * 5,
    [0, -0.17, 0.17, -0.17, 0.17],
    [3.6, 2.7, 2.7, 1.4, 1.4],
    [1.5, 0.42, 0.42, 0.24, 0.24],
    [(40, 110, 255, -120)] + [(50, 170, 255, 230)] * 2 + [(240, 252, 255, 255)] * 2,
    radius=1,
    soft=[1.4, 0.3, 0.3, 0.14, 0.14],
)


@system(Stage.RENDER)
def draw_cars(world: World) -> None:
    if canvas := world.resource(Easel).canvas:
        canvas.paint(world.resource(Cars).quads(world, canvas.view, canvas.atlas))


def poses(world: World, alpha: float) -> NDArray[np.float64]:
    """Each car's x, y and heading between ticks, shaped (3, rows)."""
    now, last = world.columns(Motion).floats[:3], world.columns(LastPose)
    between: NDArray[np.float64] = now - (now - last.floats) * (last.present * (1 - alpha))
    return between


class Cars:
    """A resource. It keeps each row's image and colour, so a frame touches no car by itself."""

    def __init__(self) -> None:
        self._entities = b""
        self._images: dict[str, float] = {}  # the longest car that has each, in metres

    def quads(self, world: World, view: View, atlas: "Atlas") -> Quads:
        entities = world.columns(Motion).entities
        if world.changes(Car) or entities.tobytes() != self._entities:
            self._dress(world, entities)
        if not self._images:
            return NO_QUADS
        x, y, heading = poses(world, view.alpha)
        rows = (in_sight(x, y, view.bounds, _MARGIN) & self._is_car).nonzero()[0]
        regions = [atlas.image(name, m / view.pixel) for name, m in self._images.items()]
        spec = world.columns(CarSpec)

        bodies: Quads = self._bodies.take(rows, axis=0)
        bodies[:, X], bodies[:, Y], bodies[:, ANGLE] = x[rows], y[rows], np.radians(heading[rows])
        bodies[:, WIDTH], bodies[:, HEIGHT] = spec.length[rows], spec.width[rows]
        bodies[:, DETAIL] = np.array(regions, np.float32).take(self._image[rows], axis=0)
        if view.pixel > _DETAIL_PIXEL:
            return bodies

        shadows = np.zeros_like(bodies)
        shadows[:, :KIND] = bodies[:, :KIND]
        shadows[:, : SOFT + 1] += _SHADOW
        # A see-through car, such as a ghost, casts next to none.
        shadows[:, ALPHA] = 110 * (bodies[:, ALPHA] / 255) ** 4
        layers = [shadows, bodies]

        drive = world.columns(DriveInput)
        braking = np.maximum(drive.brake[rows], drive.handbrake[rows])
        if braking.any():
            layers.append(_mount(_BRAKE_LIGHTS, bodies[braking > 0], braking[braking > 0]))
        burning = world.columns(Nitro).burning[rows]
        if burning.any():
            lit = burning > 0
            flicker = 0.85 + 0.15 * np.sin(view.time * 67 + rows[lit]) * np.cos(view.time * 41)
            layers.insert(1, _flames(bodies[lit], burning[lit] * flicker))
        return np.concatenate(layers)

    def _dress(self, world: World, entities: NDArray[np.int64]) -> None:
        self._entities, self._images = entities.tobytes(), {}
        cars = dict(world.each(Car))
        by_row = [cars.get(entity) for entity in entities.tolist()]
        for car in cars.values():
            image, length = car.model.image, car.model.length
            self._images[image] = max(self._images.get(image, 0), length)
        numbers = {name: number for number, name in enumerate(self._images)}
        self._is_car = np.array([car is not None for car in by_row], bool)
        self._image = np.array([numbers[car.model.image] if car else 0 for car in by_row], np.intp)
        self._bodies = np.zeros((len(by_row), FLOATS), np.float32)
        self._bodies[:, KIND] = PAINTED
        if cars:
            self._bodies[:, TINT] = np.reshape(
                [c.colour if c else (0,) * 4 for c in by_row], (-1, 4)
            )


def _mount(parts: Quads, bodies: Quads, strength: NDArray[np.float64]) -> Quads:
    """A copy of `parts` on each body."""
    mounted = np.tile(parts, (len(bodies), 1, 1))
    ahead, left = np.moveaxis(parts[:, CENTRE] * bodies[:, None, SIZE], 2, 0)
    offset = (ahead + 1j * left) * np.exp(1j * bodies[:, None, ANGLE])
    mounted[..., X] = bodies[:, None, X] + offset.real
    mounted[..., Y] = bodies[:, None, Y] + offset.imag
    mounted[..., ANGLE] = bodies[:, None, ANGLE]
    mounted[..., ALPHA] *= (strength * bodies[:, ALPHA] / 255)[:, None]
    return mounted.reshape(-1, FLOATS)


def _flames(bodies: Quads, strength: NDArray[np.float64]) -> Quads:
    flames = _mount(_FLAMES, bodies, np.minimum(2 * strength, 1))
    flames[:, WIDTH] *= np.repeat(strength, len(_FLAMES))
    behind = 0.42 * flames[:, WIDTH]
    flames[:, X] -= behind * np.cos(flames[:, ANGLE])
    flames[:, Y] -= behind * np.sin(flames[:, ANGLE])
    return flames
