"""The car model and physics."""

from thumbdrive.systems.driving.drive import drive_cars
from thumbdrive.systems.driving.nitro import burn_nitro
from thumbdrive.systems.driving.physics import Physics, step_physics
from thumbdrive.systems.driving.spawning import place_car, spawn_car, spawn_cars
from thumbdrive.systems.schedule import System

__all__ = [
    "DRIVING",
    "Physics",
    "burn_nitro",
    "drive_cars",
    "place_car",
    "spawn_car",
    "spawn_cars",
    "step_physics",
]

DRIVING: tuple[System, ...] = (spawn_cars, burn_nitro, drive_cars, step_physics)
