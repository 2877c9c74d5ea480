"""The scenes that are driven: race, time trial, multiplayer and sandbox."""

from collections.abc import Iterable

import thumbdrive
from thumbdrive import (
    BadInput,
    Entrant,
    Setup,
    World,
    add_loading_bar,
    fill_race,
    guest_entrants,
    rival_entrants,
    scene,
)
from thumbdrive.components import (
    PLAYER_COLOURS,
    WINDOW,
    Car,
    CarModel,
    Pane,
    ResetCar,
    Screen,
    Track,
)
from thumbdrive.demo import views
from thumbdrive.demo.choices import MAX_PANES, RACING_CARS, choices_from, extra_of, players_of
from thumbdrive.demo.hud import present_hud
from thumbdrive.demo.keyboards import KEYBOARDS
from thumbdrive.demo.pads import device_of
from thumbdrive.demo.pausing import add_top_buttons, follow_pause, pause_on_request
from thumbdrive.demo.playground import add_playground
from thumbdrive.demo.records import load_records
from thumbdrive.demo.results import call_results
from thumbdrive.demo.timing import add_ghost, drive_ghosts, start_stopwatch, take_ghosts, time_laps
from thumbdrive.demo.tools import add_tools, offer_tools

PLAYER = "player"

_MOST_MIXED = 30  # rivals; a longer car would take room that a big grid needs
_DRIVING = (pause_on_request, follow_pause, present_hud)
_RACING = (*_DRIVING, offer_tools, take_ghosts, time_laps, call_results)
_TOGETHER = (views.pass_on_to_panes, views.keep_pack_together)


@scene(*thumbdrive.sandbox.systems, *_DRIVING)
def sandbox(world: World, setup: Setup) -> None:
    thumbdrive.sandbox.fill(world, setup)
    if extra_of(setup.options).playground:
        add_playground(world, setup)
    _furnish(world)


@scene(*_RACING, *_TOGETHER)
def race(world: World, setup: Setup) -> None:
    """The window's player and any guests, against rivals."""
    players = {WINDOW: _you(setup), **guest_entrants(world, setup.car())}
    cars = _line_up(world, setup, players, _rivals(setup, len(players)), timed=[WINDOW])
    if len(cars) > MAX_PANES:
        views.share_camera(world, cars)
    elif len(cars) > 1:
        views.watch_in_panes(world, cars, views.pane_areas(world, len(cars)))
    _furnish(world, ResetCar())


@scene(*_RACING, drive_ghosts)
def trial(world: World, setup: Setup) -> None:
    """Alone, against the ghost of the best lap."""
    (car,) = _line_up(world, setup, {WINDOW: _you(setup)}, [], timed=[WINDOW])
    add_ghost(world, car)
    _furnish(world, ResetCar())


@scene(*_RACING, *_TOGETHER, views.stow_controls)
def multiplayer(world: World, setup: Setup) -> None:
    """The players in `Options.extra`, each on a device of their own, and any guests."""
    extra, guests = extra_of(setup.options), guest_entrants(world, setup.car())
    players = players_of(extra, [device_of(pad) for pad in setup.pads], setup.options.car)
    count = len(players) + len(guests)
    if not count:
        raise BadInput("nobody has joined")
    split = extra.view == "split" and count <= MAX_PANES
    areas = views.pane_areas(world, count) if split else [Pane().area] * count
    colours = views.local_colours(world)

    local, reset = {}, None
    for index, player in enumerate(players):
        name = f"{PLAYER}-{index + 1}" if index else PLAYER
        screen = _add_seat(world, f"pane-{index + 1}", player.device, areas[index])
        model, autopilot = setup.car(player.car), setup.options.autopilot
        local[screen] = Entrant(name, model, colours[index], f"P{index + 1}", None, autopilot)
        reset = ResetCar(name) if player.device == "touch" else reset
    cars = _line_up(world, setup, local | guests, _rivals(setup, count), timed=local)
    if split:
        views.watch_in_panes(world, cars[len(local) :], areas[len(local) :])
    else:
        views.share_camera(world, cars)
    _furnish(world, reset)


def _you(setup: Setup) -> Entrant:
    return Entrant(PLAYER, setup.car(), PLAYER_COLOURS[0], "You", None, setup.options.autopilot)


def _rivals(setup: Setup, players: int) -> list[Entrant]:
    options = setup.options
    # Any other car may be no match for those, so it races its own kind.
    mixed = options.car in RACING_CARS and options.rivals <= _MOST_MIXED
    models: list[CarModel] = [setup.car(car) for car in (RACING_CARS if mixed else [options.car])]
    return rival_entrants(setup, models, players)


def _line_up(
    world: World,
    setup: Setup,
    players: dict[str, Entrant],
    rivals: list[Entrant],
    timed: Iterable[str],
) -> list[int]:
    """Gives the players' cars. Those of the `timed` screens can set records."""
    fill_race(world, setup, players, rivals)
    world.spawn(choices_from(setup.options), load_records(setup))
    cars = {screen: world.named(Car, entrant.name) or 0 for screen, entrant in players.items()}
    for screen in timed:
        start_stopwatch(world, setup, world.each(Track)[0][1], cars[screen])
    return list(cars.values())


def _add_seat(world: World, name: str, device: str, area: views.Area) -> str:
    """Gives the name of the screen that a player on this device sits at."""
    if device in KEYBOARDS:
        views.add_pane(world, name, Pane(area, ("keyboard",)), bindings=KEYBOARDS[device].bindings)
    elif device != "touch":
        views.add_pane(world, name, Pane(area, (device,)))
    elif any(area):
        views.add_pane(world, name, Pane(area), touch_controls=True)
    else:
        return WINDOW
    return name


def _furnish(world: World, reset: ResetCar | None = None) -> None:
    add_top_buttons(world, reset)
    add_tools(world)
    add_loading_bar(world, WINDOW)
    if (screen := world.named(Screen, WINDOW)) is not None:
        views.suit_camera(world, screen)
