"""A world as plain data: what `replay --json` prints."""

from typing import Any

from thumbdrive.components import (
    ArmedMode,
    Camera,
    Car,
    Container,
    Control,
    DriveInput,
    Lock,
    Mode,
    Motion,
    Placed,
    Pointers,
    Progress,
    Prop,
    Screen,
    Seat,
    Selection,
    Standing,
    Track,
    Widget,
)
from thumbdrive.systems import World
from thumbdrive.systems.camera.projection import wrap


def world_state(world: World) -> dict[str, Any]:
    track = world.single(Track)
    return {
        "paused": world.paused,
        "props": len(world.each(Prop)),
        "track": track and {"name": track.name, "length": float(track.length)},
        "cars": {car.name: _car(world, entity) for entity, (car, _) in world.each(Car, Motion)},
        "screens": {screen.name: _screen(world, entity) for entity, screen in world.each(Screen)},
    }


def _car(world: World, entity: int) -> dict[str, Any]:
    motion, progress = world.get(entity, Motion), world.find(entity, Progress) or Progress()
    standing = world.find(entity, Standing)
    return {
        "x": motion.x,
        "y": motion.y,
        "heading": wrap(motion.heading),
        "vx": motion.vx,
        "vy": motion.vy,
        "can_control": (world.find(entity, Lock) or Lock()).can_control,
        "laps": progress.laps,
        "best_lap": progress.best_lap or None,
        "finish_time": progress.finish_time or None,
        "place": standing.place if standing else None,
    }


def _screen(world: World, entity: int) -> dict[str, Any]:
    name, car = world.get(entity, Screen).name, world.get(entity, Seat).car
    camera = world.find(entity, Camera) or Camera()
    live = world.get(entity, Pointers).live
    return {
        "car": _name(world, car),
        "mode": world.get(entity, Mode).name,
        "selected": _name(world, (world.find(entity, Selection) or Selection()).selected),
        "drive": (world.find(car, DriveInput) or DriveInput()).as_dict(),
        "container": list(world.get(entity, Container).rect),
        "controls": {
            widget.name: _control(placed)
            for _, (widget, placed, _) in world.each(Widget, Placed, Control)
            if placed.screen == name and placed.shown
        },
        "pointers": {str(key): _name(world, held.owner) or "world" for key, held in live.items()},
        "camera": {
            "x": camera.x,
            "y": camera.y,
            "distance": camera.distance,
            "angle": wrap(camera.angle),
            "mode": camera.mode,
        },
    }


def _control(placed: Placed) -> dict[str, Any]:
    (x, y), (_, _, width, height) = placed.rect.centre, placed.rect
    return {"x": x, "y": y, "width": width, "height": height, "anchor": placed.anchor}


def _name(world: World, entity: int | None) -> str | None:
    find = world.find
    thing = find(entity, Car) or find(entity, Prop) or find(entity, Widget)
    thing_or_mode = thing or find(entity, ArmedMode)
    return thing_or_mode.name if thing_or_mode else None
