"""The web server, on a thread of its own. Every path begins with the token."""

import asyncio
import logging
import secrets
import socket
import ssl
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import cast

from aiohttp import web

from thumbdrive import assets
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import read_bytes
from thumbdrive.phones import limits
from thumbdrive.phones.conversation import Conversation
from thumbdrive.phones.link import Link, Outgoing
from thumbdrive.phones.listener import Connection, listen
from thumbdrive.phones.protocol import Bye

_TOKEN_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that a person could take for another
_TOKEN_LENGTH = 16  # 79 bits
_CATCH_UP_WITHIN = 0.002  # s
# Not `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".ttf": "font/ttf",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; connect-src 'self' ws: wss:; "
    "img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

# aiohttp logs a traceback for each malformed request. It shows only if the game sets logging up.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class Server:
    """Serves from construction until `close`. Its public methods are for the game's thread."""

    def __init__(self, bound: socket.socket, tls: ssl.SSLContext) -> None:
        self.port: int = bound.getsockname()[1]
        self.token = "".join(secrets.choice(_TOKEN_LETTERS) for _ in range(_TOKEN_LENGTH))
        self.plain = False  # whether to serve without TLS too
        self.arrivals: deque[Link] = deque()
        # All that can be fetched. A request only ever picks a key, and never makes a path.
        self.files: dict[str, Path] = {
            path.name: path for path in (assets.FOLDER / "phone").iterdir()
        }
        self._conversations: dict[Link, Conversation] = {}
        self._requests = limits.Allowance(limits.REQUESTS)
        self._stopping = asyncio.Event()
        # Windows' default loop cannot wait for a socket to be readable.
        self._loop = asyncio.SelectorEventLoop()
        self.thread = threading.Thread(
            target=self._run, args=(bound, tls), name="phones", daemon=True
        )
        self.thread.start()

    def url(self, host: str) -> str:
        scheme, name = "http" if self.plain else "https", f"[{host}]" if ":" in host else host
        return f"{scheme}://{name}:{self.port}/{self.token}/"

    def send(self, messages: Sequence[tuple[Link, Outgoing]]) -> None:
        self._loop.call_soon_threadsafe(self._deliver, messages)

    def catch_up(self) -> None:
        """Wait, briefly, until what has reached the sockets is in the links' inboxes.

        A busy game holds the GIL for 5 ms at a time, which would leave input a frame behind.
        """
        done = threading.Lock()
        done.acquire()

        def after(turns: int) -> None:
            if turns:
                self._loop.call_soon(after, turns - 1)
            else:
                done.release()

        # One turn of the loop reads the sockets, and the next wakes their readers.
        self._loop.call_soon_threadsafe(after, 3)
        done.acquire(timeout=_CATCH_UP_WITHIN)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self.thread.join()

    def _run(self, bound: socket.socket, tls: ssl.SSLContext) -> None:
        with bound, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(bound, tls))

    async def _serve(self, bound: socket.socket, tls: ssl.SSLContext) -> None:
        http = web.Server(
            self._handle, logger=_log, access_log=None, keepalive_timeout=2, auto_decompress=False
        )
        listening = asyncio.create_task(listen(bound, tls, http))
        await self._stopping.wait()
        for conversation in self._conversations.values():
            conversation.send(Bye("The game has closed."))
        with suppress(TimeoutError):
            async with asyncio.timeout(0.2):
                while self._conversations:
                    await asyncio.sleep(0.005)
        listening.cancel()
        await asyncio.wait([listening])

    def _deliver(self, messages: Sequence[tuple[Link, Outgoing]]) -> None:
        for link, message in messages:
            if conversation := self._conversations.get(link):
                conversation.send(message)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        token, slash, name = request.path[1:].partition("/")
        if not (token.isascii() and secrets.compare_digest(token, self.token)):
            return _refusal(403, "This link is wrong or out of date. Scan the game's code again.")
        if not self._requests.spend(1, time.monotonic()):
            return _refusal(429, "Too many requests. Try again in a moment.")
        if not (request.secure or self.plain):
            return _refusal(403, "Begin this link with https://, or choose Plain HTTP in the game.")
        if not slash:
            return web.Response(status=308, headers={"Location": f"/{self.token}/"})
        if name == "socket":
            return await self._converse(request)
        path = self.files.get(name or "index.html")
        if path is not None and path.suffix.lower() in _TYPES:
            with suppress(BadInput):
                kind = _TYPES[path.suffix.lower()]
                return web.Response(body=read_bytes(path), content_type=kind, headers=_HEADERS)
        return web.Response(status=404)

    async def _converse(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.headers.get("Origin") != f"{request.scheme}://{request.host}":
            return _refusal(403, "Only the game's own page may connect.")
        conversation = Conversation()
        await conversation.socket.prepare(request)
        link = await conversation.greet()
        if link is not None and (transport := request.transport) is not None:
            cast(Connection, transport.get_protocol()).keep_open()
            self._conversations[link] = conversation
            self.arrivals.append(link)
            try:
                await conversation.run(link)
            finally:
                del self._conversations[link]
                transport.abort()
        return conversation.socket


def _refusal(status: int, text: str) -> web.Response:
    response = web.Response(status=status, text=text, headers=_HEADERS)
    response.force_close()
    return response
