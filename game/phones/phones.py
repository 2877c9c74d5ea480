"""`Phones` ties the server to a session: events up before each frame, displays down after it."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Self

from thumbdrive.components import (
    AskName,
    ChooseAddress,
    Collision,
    Event,
    JoinCode,
    OpenPhones,
    PhonesStatus,
    SetPlainHttp,
)
from thumbdrive.errors import BadInput
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    from thumbdrive.phones.party import Party
    from thumbdrive.session import Session

# Fixed, because a browser keeps a phone's id, and its trust in the certificate, by port.
DEFAULT_PORT = 8642


class Phones:
    """Lets phones join a session. Nothing listens until `start`, or an `OpenPhones` command.

    With no `host` it listens on every IPv4 interface. Port 0 picks a free one. `cert` and `key`
    are PEM files; without them a self-signed certificate is made, and kept in `data_dir`.
    """

    def __init__(
        self,
        session: "Session",
        host: str | None = None,
        port: int | None = None,
        cert: Path | None = None,
        key: Path | None = None,
        data_dir: Path | None = None,
    ) -> None:
        if key is not None and cert is None:
            raise BadInput("--key needs --cert, the certificate that the key belongs to")
        self._session, self._host = session, host
        self._port = DEFAULT_PORT if port is None else port
        self._cert, self._key, self._data_dir = cert, key, data_dir
        self._party: Party | None = None
        self._address = 0
        self._problem = ""
        self._told: tuple[World, PhonesStatus] | None = None
        session.devices.append(self)
        session.listeners.append(self._after_tick)
        session.frame_listeners.append(self._after_frame)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def urls(self) -> list[str]:
        """The join link for each of this computer's addresses, likeliest first."""
        party = self._party
        return [party.server.url(address.host) for address in party.addresses] if party else []

    def start(self) -> None:
        """Begin listening, unless it has begun already. Raises `BadInput` if it cannot."""
        if self._party is None:
            # aiohttp and cryptography take longer to import than the menu takes to appear.
            from thumbdrive.phones.party import Party

            self._party = Party(
                self._session, self._host, self._port, self._cert, self._key, self._data_dir
            )
            self._problem = ""

    def close(self) -> None:
        """Stop listening. The phones leave the game, and their code stops working."""
        if self._party is not None:
            self._party.close()
            self._party = None

    def poll(self) -> Iterable[Event]:
        """Events are posted, not returned, to keep them in order with `session.join`."""
        if self._party is not None:
            self._party.take_input(time.monotonic())
        if self._party is not None or self._told is not None:
            self._tell()
        return ()

    def _after_tick(self, world: World) -> None:
        if self._party is not None:
            self._party.react(world, world.events(Collision, AskName))
        for command in world.events(OpenPhones, ChooseAddress, SetPlainHttp):
            if isinstance(command, OpenPhones):
                self._open()
            elif isinstance(command, ChooseAddress):
                self._address = command.value
            elif self._party is not None:
                self._party.server.plain = command.value

    def _after_frame(self, world: World) -> None:
        if self._party is not None:
            self._party.show(world, self._session.alpha)

    def _open(self) -> None:
        if self._party is not None:
            self._party.find_addresses()  # the computer may have joined the Wi-Fi since
        try:
            self.start()
        except BadInput as error:
            self._problem = str(error)
        self._told = None
        self._tell()

    def _tell(self) -> None:
        """Give the world the server's status, if that or the world is new."""
        party, world, status = self._party, self._session.world, PhonesStatus()
        if party is not None:
            count = len(party.addresses)
            address = self._address % count
            status = PhonesStatus(count, address, party.server.plain, party.roster.away)
        if self._told != (world, status):
            self._told = world, status
            self._session.post(status)
            self._show_code(world, status)

    def _show_code(self, world: World, status: PhonesStatus) -> None:
        shown = world.resource(JoinCode)
        shown.problem = self._problem
        if self._party is None:
            shown.url, shown.modules = "", ()
        elif shown.url != (url := self.urls[status.address]):
            import segno

            shown.url, shown.port = url, self._party.server.port
            shown.network = self._party.addresses[status.address].network
            rows = segno.make_qr(url, error="m").matrix
            shown.modules = tuple(tuple(map(bool, row)) for row in rows)
