"""The same cars as sprites in Arcade's `PymunkPhysicsEngine`. It opens no window."""

import math

import arcade
import pymunk
from PIL import Image

from benchmarks.peers import DT, Controls, Vehicle, drive_car, record_hits, substeps
from thumbdrive.components import CarModel
from thumbdrive.systems.driving.shapes import Role

TEXTURE_PIXELS = 10  # to the metre


class ArcadeLoop:
    def __init__(self) -> None:
        self.engine = arcade.PymunkPhysicsEngine()
        self.cars: list[tuple[Vehicle, Controls, pymunk.Body]] = []
        self.hits: list[tuple[pymunk.Body, pymunk.Vec2d, float]] = []
        self._textures: dict[CarModel, arcade.Texture] = {}
        record_hits(self.engine.space, self.hits)

    def add_car(
        self, model: CarModel, x: float, y: float, heading: float, controls: Controls
    ) -> pymunk.Body:
        if model not in self._textures:
            size = round(model.length * TEXTURE_PIXELS), round(model.width * TEXTURE_PIXELS)
            self._textures[model] = arcade.Texture(Image.new("RGBA", size, "grey"))
        sprite = arcade.Sprite(self._textures[model], 1 / TEXTURE_PIXELS, x, y)
        self.engine.add_sprite(sprite, model.mass, friction=0.3, elasticity=0.5)
        physics = self.engine.get_physics_object(sprite)
        assert physics.body and physics.shape
        physics.body.angle, physics.shape.collision_type = math.radians(heading), Role.CAR
        self.cars.append((Vehicle(model), controls, physics.body))
        return physics.body

    def step(self) -> None:
        steps = substeps(max([drive_car(car, controls, body) for car, controls, body in self.cars]))
        self.hits.clear()
        for _ in range(steps):
            self.engine.step(DT / steps, resync_sprites=False)
        self.engine.resync_sprites()
