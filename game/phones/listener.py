"""The port. It limits connections and bytes before aiohttp sees them, and tells TLS from HTTP."""

import asyncio
import errno
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import cast

from thumbdrive.errors import BadInput
from thumbdrive.phones import limits

_TLS_HANDSHAKE = b"\x16"
_RECEIVE_BUFFER = 16 * 1024  # bounds what one read can hand to a parser that holds the GIL


def bind(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise BadInput(f"port {port} is outside 0 to 65535")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            cause = f"port {port} is in use, perhaps by another copy of the game"
            raise BadInput(f"{cause}: close that, or choose another with --port") from None
        if code == errno.EADDRNOTAVAIL:
            raise BadInput(f"{host} is not an address of this computer") from None
        reason = getattr(error, "strerror", None) or error
        raise BadInput(f"cannot listen on {host}, port {port}: {reason}") from None
    bound.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER)
    bound.setblocking(False)
    return bound


class Connection(asyncio.Protocol):
    """Stands between a transport and aiohttp, and cuts off a sender of too many bytes."""

    def __init__(self, inner: asyncio.Protocol, deadline: asyncio.Timeout) -> None:
        self._inner, self._deadline = inner, deadline
        self._bytes = limits.Allowance(limits.BYTES)
        self._loop = asyncio.get_running_loop()
        self.transport: asyncio.Transport | None = None
        self.lost = asyncio.Event()

    def keep_open(self) -> None:
        """Lift the deadline: this is a phone that has said hello."""
        if not self.lost.is_set() and not self._deadline.expired():
            self._deadline.reschedule(None)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._inner.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data), self._loop.time()):
            self._inner.data_received(data)
        elif self.transport:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost.set()
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()


async def listen(
    bound: socket.socket, tls: ssl.SSLContext, protocol: Callable[[], asyncio.Protocol]
) -> None:
    """Accept connections until cancelled, then close them all."""
    loop = asyncio.get_running_loop()
    peers: dict[asyncio.Task[None], str] = {}

    @lru_cache(maxsize=1024)
    def allowance(address: str) -> limits.Allowance:
        return limits.Allowance(limits.NEW_CONNECTIONS)

    try:
        while True:
            try:
                client, (address, *_) = await loop.sock_accept(bound)
            except OSError:  # the peer gave up, or the process is out of file descriptors
                await asyncio.sleep(0.05)
                continue
            if (
                len(peers) < limits.CONNECTIONS
                and list(peers.values()).count(address) < limits.CONNECTIONS_PER_ADDRESS
                and allowance(address).spend(1, loop.time())
            ):
                task = asyncio.create_task(_serve(client, tls, protocol))
                peers[task] = address
                task.add_done_callback(peers.pop)
                await asyncio.sleep(0)
            else:
                client.close()
                await asyncio.sleep(0.002)  # a flood waits in the kernel, not on the GIL
    finally:
        for task in peers:
            task.cancel()
        await asyncio.gather(*peers, return_exceptions=True)


async def _serve(
    client: socket.socket, tls: ssl.SSLContext, protocol: Callable[[], asyncio.Protocol]
) -> None:
    loop = asyncio.get_running_loop()
    # A failed handshake is routine: each browser makes one before it shows its warning.
    with client, suppress(OSError):
        async with asyncio.timeout(limits.HELLO_WITHIN) as deadline:
            # asyncio does this only for sockets that it made. Without it a reply can wait 40 ms.
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            secure = await _first_byte(client) == _TLS_HANDSHAKE
            connection = Connection(protocol(), deadline)
            # The transport takes the descriptor over, and closes it when it is ready to.
            transport, _ = await loop.connect_accepted_socket(
                lambda: connection,
                socket.socket(fileno=client.detach()),
                ssl=tls if secure else None,
                ssl_shutdown_timeout=1.0 if secure else None,
            )
            try:
                await connection.lost.wait()
            finally:
                transport.abort()


async def _first_byte(client: socket.socket) -> bytes:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(client, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(client)
    return client.recv(1, socket.MSG_PEEK)
