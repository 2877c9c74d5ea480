"""The title menu, over a live race."""

from dataclasses import replace

from thumbdrive import (
    Entrant,
    Options,
    Rows,
    Setup,
    Stage,
    World,
    scene,
    shipped,
    start_race,
    system,
)
from thumbdrive.components import (
    PLAYER_COLOURS,
    SKILLS,
    WINDOW,
    Camera,
    CameraRules,
    ChangeScene,
    Clicked,
    Modal,
    OpenPhones,
    Panel,
    Picture,
    Quit,
    Screen,
    ShowPanel,
    SimulateDevice,
    Watching,
    Widget,
)
from thumbdrive.demo.catalogue import Catalogue
from thumbdrive.demo.choices import (
    RACING_CARS,
    Remembered,
    choices_from,
    choices_of,
    recall,
    take_in,
)
from thumbdrive.demo.join_page import join_page, join_players
from thumbdrive.demo.pages import PAGE_Z, ZOOM, ShowPage, button, is_simulated, is_upright
from thumbdrive.demo.race_page import race_page, set_up_race
from thumbdrive.demo.records import load_records
from thumbdrive.demo.records_page import records_page
from thumbdrive.demo.views import stow_controls

_WIDTH, _HEIGHT = 276, 304  # dp
_DISTANCE = 50.0  # m
_WATCHED = 5  # on the grid, so that there are cars ahead and behind


def title_page(world: World) -> int:
    if is_upright(world):
        frame = Widget("title", (_WIDTH, _HEIGHT), "bottom", (0, _HEIGHT / 2 + 16))
    else:
        frame = Widget("title", (_WIDTH, _HEIGHT), "left", (_WIDTH / 2 + 24, 0))
    root = world.spawn(
        replace(frame, z=PAGE_Z, fit=True, zoom=ZOOM), Panel(), Modal(dim=(0, 0, 0, 0))
    )
    world.spawn(Widget("logo", (252, 63), "top", (0, -36), parent=root), Picture("ui/logo"))
    rows = Rows(world, root, top=70, margin=8)
    race, trial = (ShowPage(race_page(name, title_page)) for name in ("race", "trial"))
    rows.add({"quick_race": button("Quick race", "flag", race, lit=True)}, 46)
    pairs = (
        {
            "time_trial": button("Time trial", "wheel", trial),
            "sandbox": button("Sandbox", "build", None),
        },
        {
            "multiplayer": button("Multiplayer", "gamepad", ShowPage(join_page(title_page))),
            "phones": button("Phones", "phone", None),
        },
        {
            "records": button("Records", "trophy", ShowPage(records_page(title_page))),
            "open_settings": button("Settings", "settings", ShowPanel("settings")),
        },
        {**_simulator_button(world), "quit": button("Quit", "close", Quit())},
    )
    for pair in pairs:
        rows.add(pair, 40)
    return root


def _simulator_button(world: World) -> dict[str, list[object]]:
    if is_simulated(world):
        return {"leave_phone": button("Desktop", "keyboard", SimulateDevice(None))}
    return {"try_phone": button("Try phone\ncontrols", "tilt", SimulateDevice())}


@system(Stage.UI, on=(Remembered, Clicked))
def run_title(world: World) -> None:
    """Carries out the buttons that start something with whatever is picked at that moment."""
    for event in world.events(Remembered, Clicked):
        choices = choices_of(world)
        if isinstance(event, Remembered):
            take_in(choices, event)
        elif event.screen != WINDOW:
            continue
        elif event.name == "sandbox":
            choices.change_extra(playground=True)
            world.emit(ChangeScene("sandbox", choices.options()))
        elif event.name == "try_phone":
            world.emit(ChangeScene("race", choices.options()))
        elif event.name == "phones":
            world.emit(OpenPhones("race", choices.options()))


@scene(run_title, set_up_race, join_players, stow_controls)
def menu(world: World, setup: Setup) -> None:
    # Never the player's own file, which may be slow to build, or gone by now.
    name = setup.options.track if setup.options.track in shipped("tracks") else Options().track
    track, models = setup.track(name), [setup.car(car) for car in RACING_CARS]
    field = [
        Entrant(f"rival-{n + 1}", models[n % len(models)], colour, skill=SKILLS["hard"])
        for n, colour in enumerate(PLAYER_COLOURS[:8])
    ]
    cars = start_race(world, track, field, laps=0, countdown=0)
    if (screen := world.named(Screen, WINDOW)) is not None:
        world.set(screen, Watching(cars[_WATCHED]))
        world.set(screen, Camera(distance=_DISTANCE))
        # Or the car would slip behind the menu.
        world.set(screen, CameraRules(max_look_ahead=0.03))
    choices = choices_from(setup.options)
    world.spawn(choices, load_records(setup), Catalogue(setup.base, {name: track}))
    recall(setup, choices)
    world.emit(ShowPage(title_page))
