"""The page on which local players join: a row for each device, on which its player picks a car."""

from dataclasses import dataclass
from functools import partial

from thumbdrive import Stage, World, system
from thumbdrive.components import (
    Chooser,
    KeyPress,
    Label,
    Notice,
    Nudge,
    PadPlugged,
    Player,
    Skin,
    ValueChanged,
    Widget,
)
from thumbdrive.demo.choices import (
    MAX_PANES,
    MAX_PLAYERS,
    LocalPlayer,
    caption,
    choices_of,
    players_of,
)
from thumbdrive.demo.keyboards import KEYBOARDS
from thumbdrive.demo.pads import Pads, device_of
from thumbdrive.demo.pages import Build, ShowPage, button, spread
from thumbdrive.demo.pen import Drawing, Pen
from thumbdrive.demo.race_page import race_page
from thumbdrive.demo.views import local_colours

_OUT = ""  # in place of a car
_HINT = "Plug in a gamepad and it joins.\nIts LB and RB change car, or leave."
_OWN_ROW_KEYS = {"PAD_LB": -1, "PAD_RB": 1, "PAD_X": 1}  # so that all can choose at once
_VIEWS = {"split": "Split screen", "shared": "Shared camera"}


@dataclass(frozen=True, slots=True)
class _Slot:
    device: str


@dataclass(frozen=True, slots=True)
class _JoinPage:
    rebuild: Build
    view: Chooser
    onward: int


def join_page(back: Build) -> Build:
    return partial(_build, back)


def _build(back: Build, world: World) -> int:
    root, first, second = spread(world, "join_players", "Who is playing?", ShowPage(back))
    pads = world.resource(Pads).devices[:MAX_PLAYERS]
    devices = [*KEYBOARDS, "touch", *pads]
    _set_players(world, {d: car for d, car in _players(world).items() if d in devices})

    # The first block takes what the second has no room for above its two last rows.
    split_at = max(4, len(devices) - 4)
    for rows, share, room in ((first, devices[:split_at], 248), (second, devices[split_at:], 152)):
        height = min(58 if rows is first else 46, room / max(len(share), 1) - rows.gap)
        for device in share:
            rows.add({f"join_{device}": _slot(world, device)}, height)
    if (left := 148 - second.top) > 30:
        hint = Label(_HINT, 12, world.resource(Skin).faint)
        second.add({"hint": [hint]}, left)
    second.top = 152
    view = Chooser("", {**_VIEWS}, choices_of(world).extra.view, segmented=True)
    second.add({"view": [view]}, 42)
    here = join_page(back)
    onward = ShowPage(race_page("multiplayer", here))
    (next_button,) = second.add({"next": button("Choose a track", "right", onward, lit=True)}, 46)
    world.set(root, page := _JoinPage(here, view, next_button))
    _refresh(world, page)
    return root


@system(Stage.UI, on=(ValueChanged, PadPlugged, KeyPress))
def join_players(world: World) -> None:
    """A gamepad joins as it is plugged in, and leaves as it is pulled out."""
    for event in world.events(ValueChanged, PadPlugged, KeyPress):
        page = world.single(_JoinPage)
        if isinstance(event, PadPlugged):
            device, choices = device_of(event), choices_of(world)
            if page or (choices.extra.players and not event.connected):
                _enter(world, device, choices.picks.car if event.connected else _OUT)
            if page:
                world.emit(ShowPage(page.rebuild))
        elif isinstance(event, KeyPress):
            if page and (step := _OWN_ROW_KEYS.get(event.key)):
                rows = (row for row, slot in world.each(_Slot) if slot.device == event.device)
                for row in rows:
                    world.emit(Nudge(row, step))
        elif page and (slot := world.find(event.widget, _Slot)):
            if not _enter(world, slot.device, event.value):
                world.get(event.widget, Chooser).value = _OUT
                world.emit(Notice(f"{MAX_PLAYERS} can play at once"))
            _refresh(world, page)
        elif page and event.name == "view":
            choices_of(world).change_extra(view=event.value)


def _players(world: World) -> dict[str, str]:
    """Each joined device's car."""
    choices = choices_of(world)
    players = players_of(choices.extra, world.resource(Pads).devices, choices.picks.car)
    return {player.device: player.car for player in players}


def _set_players(world: World, cars: dict[str, str]) -> None:
    choices = choices_of(world)
    players = tuple(LocalPlayer(device, car) for device, car in cars.items() if car != _OUT)
    choices.change_extra(players=players)


def _enter(world: World, device: str, car: str) -> bool:
    """False if there is no room."""
    players = _players(world)
    if car != _OUT and device not in players and len(players) == MAX_PLAYERS:
        return False
    _set_players(world, players | {device: car})
    return True


def _refresh(world: World, page: _JoinPage) -> None:
    choices = choices_of(world)
    count = len(_players(world)) + len(world.each(Player))
    world.update(page.onward, Widget, enabled=count > 0)
    page.view.unavailable = None
    if count > MAX_PANES:
        page.view.unavailable = {"split": f"The screen splits for up to {MAX_PANES} players"}
        page.view.value = "shared"
        choices.change_extra(view="shared")


def _slot(world: World, device: str) -> list[object]:
    options = {_OUT: "Join", **{car: caption(car) for car in choices_of(world).cars}}
    # The drawing stands in for the title, which a blank one leaves room for.
    chooser = Chooser(" ", options, _players(world).get(device, _OUT))
    return [chooser, _Slot(device), Drawing(partial(_draw_slot, device))]


def _draw_slot(device: str, world: World, pen: Pen) -> None:
    if device in KEYBOARDS:
        title, icon = KEYBOARDS[device].title, "keyboard"
    elif device == "touch":
        title, icon = "Touch", "buttons"
    else:
        title, icon = f"Gamepad {int(device.removeprefix('pad-')) + 1}", "gamepad"
    devices, middle = list(_players(world)), pen.height / 2
    if device in devices:
        number = devices.index(device)
        pen.box(7, middle - 12, 28, 24, local_colours(world)[number], 7)
        pen.text(f"P{number + 1}", 9, middle, 24, 14, pen.skin.on_accent, "centre")
    else:
        pen.image(f"ui/{icon}", 10, middle - 11, 22, 22, pen.skin.faint)
    pen.text(title, 42, middle, 80, 14, None if device in devices else pen.skin.faint)
