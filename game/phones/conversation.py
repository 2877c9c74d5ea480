"""One page's WebSocket, from hello to goodbye. This runs on the server's thread."""

import asyncio
import time
from contextlib import suppress

from aiohttp import WSMessage, WSMsgType, web

from thumbdrive.phones import limits
from thumbdrive.phones.link import Link, Outgoing
from thumbdrive.phones.protocol import Alive, Bye, Reader, Refused, encode

_ALIVE_EVERY = 0.5  # s. A page cannot tell a dead link from a quiet one.
_UNSENT = 64  # messages. Only a page that reports what it has not read can run up so many.
# A backlog is read a little at a time, so that the game never waits long for the GIL.
_PACE = limits.Rate(500_000, 2 * limits.MESSAGE_BYTES)  # characters
_MESSAGE_COST = 200  # characters that take as long as a message's overhead


class Conversation:
    def __init__(self) -> None:
        self.socket = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES + 1,  # aiohttp refuses this size and up
            timeout=1.0,
            autoping=False,
            compress=False,
        )
        self._reader = Reader()
        self._outbox: asyncio.Queue[str | bytes] = asyncio.Queue(_UNSENT)
        self._ending: asyncio.Future[Bye | None] = asyncio.get_running_loop().create_future()

    async def greet(self) -> Link | None:
        try:
            hello = self._reader.hello(_text(await self.socket.receive()))
        except Refused as refusal:
            await self._close(_dropped(refusal))
            return None
        return Link(hello, time.monotonic())

    async def run(self, link: Link) -> None:
        jobs = (self._read(link), self._write(), self._watch(link))
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            bye = await self._ending
        finally:
            link.closed = True
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        await self._close(bye)

    def send(self, message: Outgoing) -> None:
        if isinstance(message, Bye):
            self._end(message)
        elif self._outbox.full():
            self._end(None)
        else:
            self._outbox.put_nowait(message)

    def _end(self, bye: Bye | None) -> None:
        if not self._ending.done():
            self._ending.set_result(bye)

    async def _read(self, link: Link) -> None:
        pace = limits.Allowance(_PACE)
        try:
            async for message in self.socket:
                now, text = time.monotonic(), _text(message)
                link.inbox.extend(self._reader.events(text, now))
                link.heard, link.beat = now, self._reader.beat
                if len(link.inbox) > limits.EVENTS.burst:
                    self._end(Bye("The game has stopped taking input.", retry=True))
                    break
                while not pace.spend(len(text) + _MESSAGE_COST, time.monotonic()):
                    await asyncio.sleep(0.002)
        except Refused as refusal:
            self._end(_dropped(refusal))
        finally:
            self._end(None)

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while True:
                message = await self._outbox.get()
                if isinstance(message, str):
                    await self.socket.send_str(message)
                else:
                    await self.socket.send_bytes(message)
        self._end(None)

    async def _watch(self, link: Link) -> None:
        # Counted, not timed: a game that stalls this thread must not blame the phone.
        quiet, heard = 0.0, link.heard
        while quiet < limits.HANG_UP_AFTER:
            await asyncio.sleep(_ALIVE_EVERY)
            quiet, heard = (quiet + _ALIVE_EVERY if link.heard == heard else 0.0), link.heard
            self.send(encode(Alive()))
        self._end(None)

    async def _close(self, bye: Bye | None) -> None:
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(1.0):
                if bye is not None and not self.socket.closed:
                    await self.socket.send_str(encode(bye))
                await self.socket.close()


def _text(message: WSMessage) -> str:
    if message.type is WSMsgType.TEXT:
        return str(message.data)
    if message.type in (WSMsgType.PING, WSMsgType.PONG):
        return "[]"  # some browsers send these; they count toward the rate like any message
    raise Refused("a message that is not text")


def _dropped(refusal: Refused) -> Bye:
    return Bye(f"The game dropped this phone: {refusal}.")
