"""Drive through the flag, again and again."""

from dataclasses import dataclass
from math import dist

from thumbdrive import Game, Setup, Stage, World, run, scene, seat, spawn_car, system
from thumbdrive.components import WINDOW, Decal, Label, Motion, Widget

REACH = 4.0  # m


@dataclass
class Flag:
    taken: int = 0


@system(Stage.RULES)
def take_flags(world: World) -> None:
    for _, (flag, spot) in world.each(Flag, Decal):
        if any(dist((car.x, car.y), (spot.x, spot.y)) < REACH for _, car in world.each(Motion)):
            flag.taken += 1
            spot.x += world.random.choice((-18, 18))
            spot.y += world.random.uniform(-18, 18)


@system(Stage.PRESENT)
def show_score(world: World) -> None:
    for _, (flag, label) in world.each(Flag, Label):
        label.text = f"Flags: {flag.taken}"


@scene()
def field(world: World, setup: Setup) -> None:
    car = spawn_car(world, setup.car(), "player", 0, 0, 90, colour=(240, 64, 56, 255))
    seat(world, WINDOW, car)
    world.spawn(
        Flag(),
        Decal("ui/flag", 0, 20, 5, 5, tint=(255, 206, 48, 255)),
        Widget("score", (200, 40), "top", (0, -32), see_through=True),
        Label(size=28),
    )


GAME = Game(
    name="starter",
    title="Starter",
    start="field",
    scenes=(field,),
    systems=(take_flags, show_score),
    settings={"touch_controls": True, "handbrake": "hold"},
)

if __name__ == "__main__":
    run(GAME)
