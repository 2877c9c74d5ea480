"""Pausing, and the pause menu."""

from dataclasses import dataclass

from thumbdrive import Stage, World, add_hud_button, bindings_of, controller_chooser, system
from thumbdrive.components import (
    WINDOW,
    Blur,
    ChangeScene,
    KeyPress,
    Notice,
    OpenPhones,
    PadPlugged,
    Pane,
    Paused,
    Picture,
    Pilot,
    Player,
    Progress,
    PushButton,
    Race,
    Screen,
    Seat,
    SetCamera,
    SetPaused,
    Settings,
    ShowPanel,
    SimulateDevice,
    Toggle,
    Track,
    ValueChanged,
)
from thumbdrive.demo.key_help import draw_key_table
from thumbdrive.demo.pads import device_of
from thumbdrive.demo.pages import Page, ShowPage, button, is_simulated, open_page, spread
from thumbdrive.demo.pen import Drawing
from thumbdrive.demo.results import results_are_in, results_page
from thumbdrive.demo.saving_props import SaveProps

RESUME = (SetPaused(False), ShowPage())

_LOOK_HINT = Notice(
    "Drag, pinch and twist the view.\nTap a car, then hold a spot to send it there."
)


@dataclass(frozen=True, slots=True)
class _PauseButton:
    pass


def add_top_buttons(world: World, reset: object = None) -> None:
    pause = add_hud_button(world, WINDOW, "pause", "ui/pause", PAUSE)
    world.set(pause, _PauseButton())
    add_hud_button(world, WINDOW, "camera", "ui/camera", SetCamera(), slot=1)
    if reset:
        add_hud_button(world, WINDOW, "reset", "ui/reset", reset, slot=2)


def pause_page(world: World) -> int:
    root, actions, side = spread(world, "pause_menu", "Paused", RESUME)
    scene = "multiplayer" if any(pane.devices for _, pane in world.each(Pane)) else "race"
    actions.add({"resume": button("Resume", "play", RESUME, lit=True)}, 50)
    actions.add(
        {
            "restart": button("Restart", "reset", ChangeScene()),
            "look_around": button("Look around", "camera", (ShowPage(), _LOOK_HINT)),
        }
    )
    actions.add(
        {
            "open_settings": button("Settings", "settings", ShowPanel("settings")),
            "phones": button("Phones", "phone", OpenPhones(scene)),
        }
    )
    others = {}
    if world.single(Track):
        others["save_props"] = button("Save props", "save", SaveProps())
    else:
        others["start_race"] = button("Start a race", "flag", ChangeScene("race"))
    if is_simulated(world):
        others["leave_phone"] = button("Desktop", "keyboard", SimulateDevice(None))
    actions.add(others)
    last = {"main_menu": button("Main menu", "left", ChangeScene("menu"))}
    if results_are_in(world):
        last["show_results"] = button("Results", "trophy", (*RESUME, ShowPage(results_page)))
    actions.add(last)

    if pilot := _window_pilot(world):
        side.add({"autopilot": [Toggle("Autopilot", pilot.autopilot)]}, 50)
    if is_simulated(world):
        side.add({"pause_controller": [controller_chooser(segmented=True)]})
    height = actions.top - actions.gap - side.top
    window = world.named(Screen, WINDOW) or 0
    side.add({"keys": [Drawing(lambda world, pen: draw_key_table(pen, world, window))]}, height)
    return root


PAUSE = (SetPaused(True), ShowPage(pause_page))


@system(Stage.UI, on=(KeyPress, Blur, PadPlugged, ValueChanged))
def pause_on_request(world: World) -> None:
    """The pause key opens the menu and closes it. In a race, so does losing the player."""
    for event in world.events(KeyPress, Blur, PadPlugged, ValueChanged):
        if world.has(world.named(Screen, event.screen), Player):
            continue
        if isinstance(event, ValueChanged):
            if event.name == "autopilot" and (pilot := _window_pilot(world)):
                pilot.autopilot = event.value
        elif isinstance(event, KeyPress):
            _obey_key(world, event)
        elif isinstance(event, Blur):
            if event.screen == WINDOW and _may_interrupt(world):
                _send(world, PAUSE)
        elif not event.connected and _is_in_use(world, event) and _may_interrupt(world):
            _send(world, (*PAUSE, Notice("A player's gamepad is unplugged")))


@system(Stage.UI, on=(Paused,))
def follow_pause(world: World) -> None:
    """Keeps the button and the menu true to the pause, whoever began or ended it."""
    for _, (_, push, picture) in world.each(_PauseButton, PushButton, Picture):
        push.lit, push.sends = world.paused, RESUME if world.paused else PAUSE
        picture.image = "ui/play" if world.paused else "ui/pause"
    if not world.paused and open_page(world) is pause_page:
        world.emit(ShowPage())


def _obey_key(world: World, press: KeyPress) -> None:
    if press.action == "pause":
        _send(world, PAUSE)
    elif (page := world.find(press.owner, Page)) and page.build is pause_page:
        settings = world.find(world.named(Screen, WINDOW), Settings) or Settings()
        if press.key in bindings_of(settings)["pause"]:
            _send(world, RESUME)


def _may_interrupt(world: World) -> bool:
    """Only a running race is paused unasked, and never under guests who are still racing."""
    guests = (world.find(seat.car, Progress) for _, (_, seat) in world.each(Player, Seat))
    if any(progress and not progress.finished for progress in guests):
        return False
    race = world.single(Race)
    return bool(race and not race.finished) and not world.paused and open_page(world) is None


def _is_in_use(world: World, event: PadPlugged) -> bool:
    return any(device_of(event) in pane.devices for _, pane in world.each(Pane))


def _window_pilot(world: World) -> Pilot | None:
    seat = world.find(world.named(Screen, WINDOW), Seat)
    return world.find(seat.car, Pilot) if seat and world.single(Race) else None


def _send(world: World, events: tuple[object, ...]) -> None:
    for event in events:
        world.emit(event)
