"""A running server and the phones that have joined through it, as the game's thread sees them."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from thumbdrive.components import (
    AskName,
    Collision,
    DisplayList,
    Screen,
    Seat,
    Settings,
    Text,
)
from thumbdrive.phones.addresses import ALL_INTERFACES, local_addresses
from thumbdrive.phones.certificate import given_certificate, kept_certificate
from thumbdrive.phones.feed import Post
from thumbdrive.phones.listener import bind
from thumbdrive.phones.mirror import Mirror
from thumbdrive.phones.protocol import Rename, Resend
from thumbdrive.phones.roster import Roster
from thumbdrive.phones.server import Server
from thumbdrive.systems.render.images import font_path
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    from thumbdrive.session import Session

_FELT_SPEED = 1.0  # m/s lost in a hit; less is a scrape
_VIBRATION_PER_SPEED = 12  # ms
_VIBRATION = (30, 200)  # ms, shortest and longest


class Party:
    def __init__(
        self,
        session: "Session",
        host: str | None,
        port: int,
        cert: Path | None,
        key: Path | None,
        data_dir: Path | None,
    ) -> None:
        self._host = host or ALL_INTERFACES
        self.find_addresses()
        bound = bind(self._host, port)
        try:
            hosts = [address.host for address in self.addresses]
            tls = given_certificate(cert, key) if cert else kept_certificate(data_dir, hosts)
        except BaseException:
            bound.close()
            raise
        self.server = Server(bound, tls)
        self.server.files["font.ttf"] = font_path()
        self._post = Post(self.server.files)
        self.roster = Roster(session, self._post)
        self._mirror = Mirror()
        self._world = session.world

    def find_addresses(self) -> None:
        self.addresses = local_addresses(self._host)

    def take_input(self, now: float) -> None:
        if any(phone.feed for phone in self.roster.phones.values()):
            self.server.catch_up()
        arrivals = self.server.arrivals
        while arrivals and (arrivals[0].closed or self.roster.admit(arrivals[0], now)):
            arrivals.popleft()
        self.roster.relay(now)

    def react(self, world: World, events: Sequence[Collision | AskName]) -> None:
        if not events:
            return
        for phone in self.roster.phones.values():
            screen = world.named(Screen, phone.screen)
            seat, settings = world.find(screen, Seat), world.find(screen, Settings)
            if phone.feed is None or seat is None or settings is None:
                continue
            if AskName(phone.screen) in events:
                phone.feed.say(Rename())
            hits = (e.speed for e in events if type(e) is Collision and e.car == seat.car)
            if settings.rumble and (speed := max(hits, default=0.0)) >= _FELT_SPEED:
                shortest, longest = _VIBRATION
                phone.feed.vibrate(min(longest, shortest + round(speed * _VIBRATION_PER_SPEED)))

    def show(self, world: World, alpha: float) -> None:
        new_scene, self._world = world is not self._world, world
        for phone in self.roster.phones.values():
            screen = world.named(Screen, phone.screen)
            display = world.find(screen, DisplayList)
            if phone.feed is None or screen is None or display is None:
                continue
            if new_scene:
                phone.feed.say(Resend(fingers=False))
            settings, items = world.get(screen, Settings), display.items
            mirror = settings.phone_view == "mirror"
            if mirror and self._mirror.problem:
                items = [*items, _apology(world.get(screen, Screen), self._mirror.problem)]
            tilt = settings.touch_controls and settings.controller == "tilt"
            phone.feed.show(items, tilt=tilt, mirror=mirror)
        self._mirror.serve(world, alpha, self.roster.phones.values())
        if self._post.letters:
            self.server.send(self._post.letters)
            self._post.letters = []

    def close(self) -> None:
        self.server.close()
        for phone in list(self.roster.phones.values()):
            self.roster.remove(phone)


def _apology(screen: Screen, problem: str) -> Text:
    text = "\n".join(["The game cannot draw the mirror view.", *textwrap.wrap(problem, 44)])
    x, y = screen.width / 2, screen.height / 2
    return Text(text, x, y, 300 * screen.dp, 90 * screen.dp, 14 * screen.dp, z=-1)
