"""A real game behind a real server on loopback, and three kinds of visitor to it."""

import asyncio
import base64
import contextlib
import itertools
import json
import math
import threading
import time

import aiohttp
import pytest
from yarl import URL

from thumbdrive.components import Screen
from thumbdrive.phones import Phones
from thumbdrive.testing import Rig

PATIENCE = 20  # s. Nothing here is timed: this only ends a test that has gone wrong.


class Host:
    """The game. It runs only while a test waits for something."""

    def __init__(self, data_dir, start=True, port=0, **options):
        self.rig = Rig(data_dir=data_dir, **options)
        self.session = self.rig.session
        self.phones = Phones(self.session, "127.0.0.1", port, data_dir=data_dir)
        if start:
            self.phones.start()

    @property
    def url(self):
        return self.phones.urls[0]

    @property
    def screens(self):
        return [screen.name for _, screen in self.session.world.each(Screen)][1:]

    def frame(self, count=1):
        for _ in range(count):
            self.session.advance(1 / 60)
            self.session.present()
            time.sleep(0.004)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, "it never happened"
            self.frame()
        return result

    def close(self):
        self.phones.close()
        self.session.close()


@pytest.fixture
def make_host(tmp_path):
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            contextlib.closing(Host(tmp_path / "data", **options))
        )


@pytest.fixture
def host(make_host):
    return make_host()


@pytest.fixture
def background():
    """Runs a coroutine on another thread's loop, and waits for its result."""
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop = runner.get_loop()

    def serve():
        with runner:
            loop.run_forever()

    thread = threading.Thread(target=serve)
    thread.start()
    yield lambda job: asyncio.run_coroutine_threadsafe(job, loop).result(PATIENCE)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()


class Client:
    """Speaks the page's protocol by hand. It beats and reports what it has read, until told not."""

    def __init__(self, background, socket):
        self._run, self._socket = background, socket
        self.messages, self.pictures = [], []
        self.beating = self.reading = True
        self._beat = {"type": "beat"}

    @property
    def closed(self):
        return self._listening.done()

    def got(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def send(self, *events):
        self.send_raw(json.dumps(events))

    def send_raw(self, *messages):
        async def send():
            with contextlib.suppress(ConnectionError):
                for message in messages:
                    text = isinstance(message, str)
                    await (self._socket.send_str if text else self._socket.send_bytes)(message)

        self._run(send())

    def close(self):
        self._run(self._socket.close())

    async def begin(self):
        self._listening = asyncio.create_task(self._listen())
        self._beating = asyncio.create_task(self._keep_beating())

    async def _listen(self):
        async for message in self._socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                self.messages.append(message.json())
            elif message.type is aiohttp.WSMsgType.BINARY:
                self.pictures.append(message.data)

    async def _keep_beating(self):
        with contextlib.suppress(ConnectionError):
            while not self.closed:
                await asyncio.sleep(0.02)
                if self.reading:
                    self._beat |= {"updates": len(self.got("update"))}
                    self._beat |= {"pictures": len(self.pictures)}
                if self.beating and self.got("welcome"):
                    await self._socket.send_json([self._beat])


class Visitors:
    def __init__(self, background):
        async def open_session():
            return aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=False))

        self._run, self._http = background, background(open_session())
        self._devices = itertools.count(1)

    def get(self, url):
        async def get():
            async with self._http.get(URL(url, encoded=True), allow_redirects=False) as reply:
                return reply.status, await reply.read(), reply.headers

        return self._run(get())

    def connect(self, url, origin=...):
        async def connect():
            claimed = str(URL(url).origin()) if origin is ... else origin
            client = Client(self._run, await self._http.ws_connect(f"{url}socket", origin=claimed))
            await client.begin()
            return client

        return self._run(connect())

    def knock(self, host, name="", device=None, **report):
        client = self.connect(host.url)
        client.device = device or f"{next(self._devices):032x}"
        report = {"type": "screen", "width": 844, "height": 390, "no_tilt": ""} | report
        hello = {"type": "hello", "name": name, "device": client.device, "report": report}
        client.send_raw(json.dumps(hello))
        return client

    def join(self, host, name="", device=None, **report):
        """A client that has been let in. Its `rig` reads its screen."""
        client = self.knock(host, name, device, **report)
        host.until(lambda: client.got("update"))
        client.rig = host.rig.on(client.got("welcome")[0]["screen"])
        host.frame()
        return client

    def close(self):
        self._run(self._http.close())


@pytest.fixture
def visitors(background):
    with contextlib.closing(Visitors(background)) as opened:
        yield opened


class Cable:
    """A relay on loopback that can go dead without a word, as Wi-Fi does."""

    def __init__(self, background, url):
        self.cut, self._run, self._target = False, background, URL(url)
        self._server = background(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = str(self._target.with_port(self._server.sockets[0].getsockname()[1]))

    async def _relay(self, reader, writer):
        async def pump(source, sink):
            with contextlib.suppress(OSError), contextlib.closing(sink):
                while data := await source.read(65536):
                    while self.cut:
                        await asyncio.sleep(0.01)
                    sink.write(data)

        with contextlib.suppress(OSError, asyncio.CancelledError):
            replies, requests = await asyncio.open_connection("127.0.0.1", self._target.port)
            await asyncio.gather(pump(reader, requests), pump(replies, writer))

    async def close(self):
        self._server.close()


@pytest.fixture
def cable(background, host):
    opened = Cable(background, host.url)
    yield opened
    background(opened.close())


class Handset:
    """The real page, in Chromium made up as a notched phone. Positions are the game's pixels."""

    LONG, SHORT, DENSITY = 844, 390, 2

    def __init__(self, context):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.devtools = context.new_cdp_session(self.page).send
        self.errors, self.sent, self._fingers = [], [], {}
        self.page.on("pageerror", self.errors.append)
        self.page.on("websocket", lambda socket: socket.on("framesent", self._note))
        self.devtools("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 10})
        self.turn(90)

    def _note(self, message):
        self.sent.append(json.loads(message))

    def turn(self, angle):
        """Degrees counter-clockwise from upright. The notch is at the device's top."""
        kind, notch = {
            0: ("portraitPrimary", "top"),
            90: ("landscapePrimary", "left"),
            270: ("landscapeSecondary", "right"),
        }[angle]
        width, self._height = (self.LONG, self.SHORT) if angle else (self.SHORT, self.LONG)
        metrics = {"width": width, "height": self._height, "deviceScaleFactor": self.DENSITY}
        orientation = {"screenOrientation": {"type": kind, "angle": angle}, "mobile": True}
        self.devtools("Emulation.setDeviceMetricsOverride", metrics | orientation)
        insets = {"top": 0, "left": 0, "right": 0, "bottom": 21, notch: 47}
        self.devtools("Emulation.setSafeAreaInsetsOverride", {"insets": insets})

    def open(self, url):
        # 127.0.0.1 always counts as secure, which would hide what HTTPS is there for.
        return self.page.goto(url.replace("127.0.0.1", "game.test"))

    @property
    def screen(self):
        return self.page.evaluate("document.body.dataset.screen")

    def join(self, host, url=None):
        self.host = host
        self.open(url or host.url)
        self.rig = host.rig.on(host.until(lambda: self.screen))
        host.frame(2)
        return self

    def touch(self, finger, at):
        """Put a finger down or move it, at a point or on the widget with this name."""
        x, y = self.rig.placed(at).rect.centre if isinstance(at, str) else at
        kind = "touchMove" if finger in self._fingers else "touchStart"
        point = {"id": finger, "x": x / self.DENSITY, "y": self._height - y / self.DENSITY}
        self._fingers[finger] = point
        self._dispatch(kind, list(self._fingers.values()))

    def lift(self, finger):
        self._dispatch("touchEnd", [self._fingers.pop(finger)])

    def tap(self, at):
        self.touch(9, at)
        self.lift(9)

    def roll(self, degrees, angle):
        """Lie the phone on its back, turned by `angle`, with the screen's right edge this low."""
        along, across = math.sin(math.radians(angle)), math.cos(math.radians(angle))
        pose = {"alpha": 0, "beta": degrees * along, "gamma": degrees * across}
        self.devtools("DeviceOrientation.setDeviceOrientationOverride", pose)

    def screenshot(self):
        # Playwright's own would undo the emulation.
        return base64.b64decode(self.devtools("Page.captureScreenshot")["data"])

    def _dispatch(self, kind, points):
        self.devtools("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.fixture(scope="module")
def browser(need):
    program = need("chromium")
    from playwright.sync_api import sync_playwright

    flags = ["--host-resolver-rules=MAP game.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=[*flags, "--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def make_handset(browser):
    handsets = []

    def make(script=""):
        context = browser.new_context(ignore_https_errors=True, no_viewport=True)
        context.add_init_script(script)
        handsets.append(Handset(context))
        return handsets[-1]

    yield make
    for handset in handsets:
        handset.page.context.close()
    assert [error for handset in handsets for error in handset.errors] == []


@pytest.fixture
def handset(make_handset, host):
    return make_handset().join(host)
