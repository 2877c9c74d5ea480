"""The two scenes that every game starts with. They have no HUD: a game adds its own."""

from collections.abc import Sequence

from thumbdrive.components import (
    PLAYER_COLOURS,
    SKILLS,
    WINDOW,
    Car,
    CarModel,
    Garage,
    Player,
    Screen,
    Seat,
    TakeCar,
)
from thumbdrive.definitions import scene
from thumbdrive.errors import BadInput
from thumbdrive.setup import Setup
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.camera import add_build_modes
from thumbdrive.systems.driving import spawn_car
from thumbdrive.systems.input.seats import seat
from thumbdrive.systems.race import Entrant, GridFull, start_race

PLAYER = "player"
_CALL_SIGNS = ("Comet", "Viper", "Ember", "Jet", "Lynx", "Nova", "Bolt", "Onyx", "Dart", "Gale")


@system(Stage.FRAME)
def seat_guests(world: World) -> None:
    """Gives each guest a car like the window's as they arrive."""
    for entity in world.changes(Player):
        player = world.find(entity, Player)
        if player is None or world.get(entity, Seat).car is not None:
            continue
        name = world.get(entity, Screen).name
        if world.named(Car, name) is None:
            model = world.resource(Garage).models.get(PLAYER, CarModel())
            x = 5.0 * player.number
            spawn_car(world, model, name, x, 0, 90, colour=player.colour, driver=player.name)
        world.emit(TakeCar(name, screen=name))


@scene(seat_guests)
def sandbox(world: World, setup: Setup) -> None:
    """Open asphalt, with the player's car at the origin, facing north."""
    model = world.resource(Garage).models[PLAYER] = setup.car()
    car = spawn_car(world, model, PLAYER, 0, 0, 90, colour=PLAYER_COLOURS[0], driver="You")
    seat(world, WINDOW, car)
    add_build_modes(world)


def rival_entrants(setup: Setup, models: Sequence[CarModel], players: int = 1) -> list[Entrant]:
    """As many rivals as the options ask for, in the colours that `players` leave free."""
    colours = PLAYER_COLOURS[players:] or PLAYER_COLOURS
    entrants = []
    for index in range(setup.options.rivals):
        series, sign = divmod(index, len(_CALL_SIGNS))
        entrants.append(
            Entrant(
                f"rival-{index + 1}",
                models[index % len(models)],
                colours[index % len(colours)],
                driver=_CALL_SIGNS[sign] + (f" {series + 1}" if series else ""),
                skill=SKILLS[setup.options.skill],
            )
        )
    return entrants


def guest_entrants(world: World, model: CarModel) -> dict[str, Entrant]:
    """An entrant for each guest, by screen."""
    return {
        screen.name: Entrant(screen.name, model, player.colour, driver=player.name, skill=None)
        for _, (screen, player) in world.each(Screen, Player)
    }


def fill_race(
    world: World, setup: Setup, players: dict[str, Entrant], rivals: Sequence[Entrant]
) -> None:
    """Line the rivals up with the players behind them, and seat each player's screen."""
    entrants = [*rivals, *players.values()]
    try:
        cars = start_race(world, setup.track(), entrants, setup.options.laps)
    except GridFull as error:
        raise BadInput(str(error), setup.options.track) from None
    for screen, car in zip(players, cars[len(rivals) :], strict=True):
        seat(world, screen, car)
    add_build_modes(world)


@scene()
def race(world: World, setup: Setup) -> None:
    """A grid, a countdown and laps, for the window's player, the guests and the rivals."""
    model, autopilot = setup.car(), setup.options.autopilot
    player = Entrant(PLAYER, model, PLAYER_COLOURS[0], "You", skill=None, autopilot=autopilot)
    players = {WINDOW: player, **guest_entrants(world, model)}
    fill_race(world, setup, players, rival_entrants(setup, [model], len(players)))
