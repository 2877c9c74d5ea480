"""Stand-ins for phones, to run in a process of their own. They speak the page's protocol."""

import asyncio
import contextlib
import json
import logging
import time
from collections.abc import AsyncIterator
from multiprocessing.connection import Connection

import aiohttp

WIDTH, HEIGHT, DENSITY = 844, 390, 3
STEPS = 100  # positions that a thumb goes through, so that the steering tells which event it was


class Client:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.updates = self.pictures = self.picture_bytes = 0

    async def send(self, event: dict[str, object]) -> None:
        await self.socket.send_str(json.dumps([event]))

    async def send_beat(self) -> None:
        await self.send({"type": "beat", "updates": self.updates, "pictures": self.pictures})

    async def listen(self) -> None:
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.pictures += 1
                self.picture_bytes += len(message.data)
                await self.send_beat()
            else:
                self.updates += message.data.startswith('{"type":"update"')

    async def keep_beating(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await asyncio.sleep(0.125)
                await self.send_beat()


@contextlib.asynccontextmanager
async def joined(url: str, number: int) -> AsyncIterator[Client]:
    report = {"type": "screen", "width": WIDTH * DENSITY, "height": HEIGHT * DENSITY}
    report["dpi"] = 160 * DENSITY
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{url}socket", origin=url.rsplit("/", 2)[0], ssl=False) as socket,
    ):
        hello = {"type": "hello", "name": "", "device": f"{number:032x}", "report": report}
        await socket.send_json(hello)
        await socket.receive()
        client = Client(socket)
        tasks = [asyncio.create_task(job) for job in (client.listen(), client.keep_beating())]
        try:
            yield client
        finally:
            for task in tasks:
                task.cancel()


async def steer(url: str, pipe: Connection, phones: int) -> None:
    """Each phone moves a thumb on its joystick at the times that it is told. Reports when."""
    async with contextlib.AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(joined(url, n)) for n in range(phones)]
        (x, y), reach, times = await asyncio.to_thread(pipe.recv)
        sent: list[list[float]] = [[] for _ in clients]
        for client in clients:
            await client.send({"type": "down", "id": 1, "x": x, "y": y})
        for count, due in enumerate(times):
            # The event loop's timers are a millisecond coarse.
            await asyncio.sleep(max(0.0, due - time.monotonic() - 0.002))
            time.sleep(max(0.0, due - time.monotonic()))
            at = x + reach * (count % STEPS) / STEPS
            for client, log in zip(clients, sent, strict=True):
                await client.send({"type": "move", "id": 1, "x": at, "y": y})
                log.append(time.monotonic())
        await asyncio.to_thread(pipe.recv)
        pipe.send(sent)


async def watch(url: str, pipe: Connection) -> None:
    """Reports the pictures that arrive between two signals, and their total size."""
    async with joined(url, 0) as client:
        await asyncio.to_thread(pipe.recv)
        before = client.pictures, client.picture_bytes
        await asyncio.to_thread(pipe.recv)
        pipe.send((client.pictures - before[0], client.picture_bytes - before[1]))


async def flood(url: str, pipe: Connection) -> None:
    """Sends as fast as it can, and joins again whenever it is dropped. Reports how often."""
    message, drops = json.dumps([{"type": "tilt", "x": 0.5}] * 4), 0
    while not pipe.poll():
        with contextlib.suppress(aiohttp.ClientError, ConnectionError):
            async with joined(url, 0) as client:
                drops += 1
                while not (client.socket.closed or pipe.poll()):
                    for _ in range(200):
                        await client.socket.send_str(message)
                    await asyncio.sleep(0)
    pipe.send(drops)


def main(job: str, *arguments: object) -> None:
    logging.disable(logging.WARNING)  # asyncio warns of each send after the game has hung up
    asyncio.run({"steer": steer, "watch": watch, "flood": flood}[job](*arguments))
