"""What the player picks in the menus, and how that travels in a scene's options."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from thumbdrive import BadInput, Document, Options, Session, Setup, World, shipped
from thumbdrive.components import ChangeScene, Event

RACING_CARS = ("sport", "rally", "truck")
MAX_PLAYERS = 8
MAX_PANES = 4
OWN_TRACKS = "tracks"  # in the data folder

_MAX_OWN_TRACKS = 50

Device = Annotated[str, Meta(pattern=r"^(wasd|arrows|yghj|touch|pad-([0-9]|1[0-5]))\Z")]


class LocalPlayer(Struct, frozen=True, forbid_unknown_fields=True):
    device: Device
    car: str = "sport"


class Extra(Struct, frozen=True):
    """The demo's part of `Options.extra`."""

    # None until somebody has chosen.
    players: Annotated[tuple[LocalPlayer, ...], Meta(max_length=MAX_PLAYERS)] | None = None
    view: Literal["split", "shared"] = "split"
    playground: bool = False  # the sandbox has cars and props in it
    # Files from the command line, which stay on offer after something else has been chosen.
    tracks: tuple[str, ...] = ()
    cars: tuple[str, ...] = ()


def extra_of(options: Options) -> Extra:
    try:
        extra = msgspec.convert(options.extra, Extra)
    except msgspec.ValidationError as error:
        raise BadInput(f"extra: {error}") from None
    if extra.players and len({player.device for player in extra.players}) < len(extra.players):
        raise BadInput("extra: two players have the same device")
    return extra


def players_of(extra: Extra, pads: Sequence[str], car: str) -> tuple[LocalPlayer, ...]:
    """Until somebody has chosen: every gamepad, and as much of the keyboard as makes two."""
    if extra.players is not None:
        return extra.players
    devices = [*("wasd", "arrows")[: max(0, 2 - len(pads))], *pads]
    return tuple(LocalPlayer(device, car) for device in devices[:MAX_PLAYERS])


class Picks(Struct, frozen=True, forbid_unknown_fields=True):
    """The fields of `Options` that the menu sets and remembers."""

    track: str = Options().track
    car: str = Options().car
    rivals: Annotated[int, Meta(ge=0, le=10_000)] = Options().rivals
    laps: Annotated[int, Meta(ge=1, le=10_000)] = Options().laps
    skill: Literal["easy", "medium", "hard"] = Options().skill


_PICKS = Document("thumbdrive-demo-picks", 1, Picks)


class Remembered(Event, tag="remembered", frozen=True):
    """What the data folder adds to the menu."""

    picks: Picks | None = None
    tracks: Annotated[tuple[str, ...], Meta(max_length=_MAX_OWN_TRACKS)] = ()


class Choices(Struct):
    """A resource: what is picked now, and what is on offer."""

    picks: Picks
    extra: Extra
    tracks: list[str]
    cars: list[str]
    other_extra: dict[str, Any]  # a plugin's, which must be handed on

    def pick(self, **fields: Any) -> None:
        self.picks = msgspec.structs.replace(self.picks, **fields)

    def change_extra(self, **fields: Any) -> None:
        self.extra = msgspec.structs.replace(self.extra, **fields)

    def options(self) -> dict[str, Any]:
        """For `ChangeScene`."""
        extra = self.other_extra | msgspec.to_builtins(self.extra)
        return {**msgspec.structs.asdict(self.picks), "autopilot": False, "extra": extra}


def choices_from(options: Options) -> Choices:
    picks, extra = msgspec.convert(options, Picks, from_attributes=True), extra_of(options)
    tracks = list(
        dict.fromkeys([Options().track, *shipped("tracks"), *extra.tracks, options.track])
    )
    cars = list(dict.fromkeys([*RACING_CARS, *shipped("cars"), *extra.cars, options.car]))
    extra = msgspec.structs.replace(
        extra,
        tracks=tuple(name for name in tracks if name not in shipped("tracks")),
        cars=tuple(name for name in cars if name not in shipped("cars")),
    )
    return Choices(picks, extra, tracks, cars, options.extra)


def choices_of(world: World) -> Choices:
    return world.each(Choices)[0][1]


def caption(name_or_file: str) -> str:
    path = Path(name_or_file)
    is_copy = path.suffix and path.stem.split("-")[0] in (*shipped("tracks"), *shipped("cars"))
    return ("My " if is_copy else "") + path.stem.replace("_", " ").title()


def recall(setup: Setup, choices: Choices) -> None:
    """Post what was picked last time, unless the options already say something else."""
    if setup.saved:
        picks = setup.saved.load("picks", _PICKS) if choices.picks == Picks() else None
        files = sorted((setup.saved.folder / OWN_TRACKS).resolve().glob("*.toml"))
        setup.post(Remembered(picks, tuple(map(str, files[:_MAX_OWN_TRACKS]))))


def take_in(choices: Choices, remembered: Remembered) -> None:
    choices.tracks = list(dict.fromkeys([*choices.tracks, *remembered.tracks]))
    if picks := remembered.picks:
        track = picks.track if picks.track in choices.tracks else choices.picks.track
        car = picks.car if picks.car in choices.cars else choices.picks.car
        choices.picks = msgspec.structs.replace(picks, track=track, car=car)


def remember_picks(session: Session, world: World) -> None:
    leaving_menu = world.events(ChangeScene) and session.options.scene == "menu"
    choices = world.single(Choices) if leaving_menu else None
    if choices and session.saved and not session.replaying:
        session.saved.update("picks", _PICKS, lambda _: choices.picks)
