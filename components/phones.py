"""Phones as screens: the commands that let them in, the join screen and a phone's dashboard."""

from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct

from thumbdrive.components.commands import Command
from thumbdrive.components.events import Event, Name

__all__ = [
    "MAX_PHONES",
    "AskName",
    "ChooseAddress",
    "Dashboard",
    "HideJoinScreen",
    "JoinCode",
    "JoinScreen",
    "OpenPhones",
    "PhonesStatus",
    "SetPlainHttp",
]

MAX_PHONES = 8


class OpenPhones(Command, tag="open_phones", frozen=True):
    """Shows the join screen, and starts the phone server if there is one. A replay has none."""

    value: Name = "race"  # the scene that the Start button begins
    options: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies it. As in ChangeScene.
    pause: bool = False  # hold the cars still while the join screen is up


class HideJoinScreen(Command, tag="hide_join_screen", frozen=True):
    """Phones stay in, and more can join with the same code."""


class ChooseAddress(Command, tag="choose_address", frozen=True):
    """Puts another of this computer's addresses in the QR code."""

    value: Annotated[int, Meta(ge=0)]


class SetPlainHttp(Command, tag="set_plain_http", frozen=True):
    """Lets phones join without encryption, for a browser that refuses the certificate."""

    value: bool


class PhonesStatus(Event, tag="phones", frozen=True):
    """All that the server tells a world, when it changes and at the start of each scene.

    It is recorded, so it holds no address or token.
    """

    addresses: Annotated[int, Meta(ge=0, le=1000)] = 0  # how many there are; 0 if not listening
    address: Annotated[int, Meta(ge=0, le=1000)] = 0  # the chosen one
    plain: bool = False
    away: Annotated[tuple[Name, ...], Meta(max_length=MAX_PHONES)] = ()  # screens with no link


class AskName(Struct, frozen=True):
    """An event: asks a phone's page to open its name box."""

    screen: str


@dataclass(slots=True)
class JoinCode:
    """What the server shows on the join screen. It is only drawn, so that no trace needs it."""

    url: str = ""
    modules: tuple[tuple[bool, ...], ...] = ()  # the QR code's rows from the top; True is dark
    network: str = ""  # the adapter that the address belongs to
    port: int = 0
    problem: str = ""  # why there is no code


@dataclass(frozen=True, slots=True)
class JoinScreen:
    """On the join screen's root: the widgets whose contents vary. Written by `run_join_screen`."""

    code: int
    help: int
    players: int
    address: int
    plain: int


@dataclass(frozen=True, slots=True)
class Dashboard:
    """On each phone's screen: its widgets. Written by `furnish_phones`."""

    backdrop: int  # covers the screen in the pad view
    view_switch: int
    name_tag: int
    reset: int
