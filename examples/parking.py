"""A whole game that is not a race: stop in the marked bay without touching anything.

python examples/parking.py
"""

import math
from dataclasses import dataclass

from thumbdrive import Game, Rows, Setup, Stage, World, run, scene, seat, spawn_car, system
from thumbdrive.components import (
    PLAYER_COLOURS,
    WINDOW,
    Camera,
    ChangeScene,
    Collision,
    Decal,
    Label,
    Land,
    Modal,
    Motion,
    Panel,
    PushButton,
    Screen,
    Wall,
    Widget,
)

BAYS = range(-12, 13, 4)  # the x of each, in metres
ROW = 10.0  # their y


@dataclass
class Attempt:
    """On the player's car."""

    bay: float
    level: int
    over: bool = False


@system(Stage.RULES)
def judge_parking(world: World) -> None:
    bumped = {hit.car for hit in world.events(Collision)}
    for car, (attempt, motion) in world.each(Attempt, Motion):
        inside = math.dist((motion.x, motion.y), (attempt.bay, ROW)) < 1.2
        parked = inside and math.hypot(motion.vx, motion.vy) < 0.3
        if not attempt.over and (parked or car in bumped):
            attempt.over = True
            if car in bumped:
                _offer(world, "Scratched!", "Try again", attempt.level)
            else:
                _offer(world, f"Parked in {world.play_time:.1f} s", "Next", attempt.level + 1)


def _offer(world: World, verdict: str, caption: str, level: int) -> None:
    rows = Rows(world, world.spawn(Widget("verdict", (280, 116), z=100), Panel(), Modal()))
    rows.add({"text": [Label(verdict, 26)]})
    again = ChangeScene(options={"seed": level})
    rows.add({"again": [PushButton(again, lit=True), Label(caption, 20)]}, height=48)


@scene(judge_parking)
def car_park(world: World, setup: Setup) -> None:
    model, free = setup.car("classic"), world.random.choice(BAYS)
    world.spawn(Land("ground/asphalt"))
    world.spawn(Wall(((-18, -14), (18, -14), (18, 14), (-18, 14), (-18, -14))))
    world.spawn(Decal("ui/check", free, ROW, 3, 3, tint=(64, 208, 104, 255)))
    for x in BAYS:
        if x != free:
            colour = world.random.choice(PLAYER_COLOURS[1:])
            spawn_car(world, model, f"parked at {x}", x, ROW, 90, colour=colour)
    attempt = Attempt(free, setup.options.seed)
    car = spawn_car(world, model, "player", 0, -9, 90, attempt, colour=PLAYER_COLOURS[0])
    seat(world, WINDOW, car)
    for screen, _ in world.each(Screen):
        world.set(screen, Camera(0, 0, distance=36, mode="free"))


GAME = Game(
    name="parking",
    title="Parking",
    start="car_park",
    scenes=(car_park,),
    settings={"touch_controls": True, "handbrake": "hold"},
)

if __name__ == "__main__":
    run(GAME)
