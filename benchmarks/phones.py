"""Phones over TLS on loopback, against a game that runs at 60 frames a second."""

import contextlib
import gc
import multiprocessing
import time
from bisect import bisect_left
from collections.abc import Iterator
from multiprocessing.connection import Connection

from benchmarks import phone_clients
from benchmarks.harness import Result
from benchmarks.phone_clients import HEIGHT, STEPS, WIDTH
from thumbdrive import Plugin
from thumbdrive.components import MAX_PHONES, ChangeScene, Player, SetSettings
from thumbdrive.phones import Phones
from thumbdrive.systems.render import render_systems
from thumbdrive.testing import Rig

FRAME = 1 / 60  # s
SECONDS = 8
LEAD = 0.002  # s before a frame starts


def frames(rig: Rig, seconds: float, start: float = 0, busy: bool = False) -> Iterator[float]:
    """Run in real time, and yield each frame's starting time once that frame is done.

    A `busy` game fills the rest of each frame with Python, so it never gives up the GIL.
    """
    start = start or time.monotonic()
    while (now := time.monotonic()) < start + seconds:
        due = start + ((now - start) // FRAME + 1) * FRAME
        if not busy:
            time.sleep(due - now)
        while (now := time.monotonic()) < due:
            pass
        rig.session.advance(FRAME)
        rig.session.present()
        yield now


def idle(rig: Rig, seconds: float) -> None:
    for _ in frames(rig, seconds):
        pass


@contextlib.contextmanager
def party(rig: Rig, job: str, *arguments: int) -> Iterator[Connection]:
    """Start the server and the clients, and wait until they are all in."""
    spawn = multiprocessing.get_context("spawn")
    ours, theirs = spawn.Pipe()
    with Phones(rig.session, "127.0.0.1", 0) as phones:
        phones.start()
        clients = spawn.Process(
            target=phone_clients.main, args=(job, phones.urls[0], theirs, *arguments)
        )
        clients.start()
        try:
            while len(rig.world.each(Player)) < (arguments[0] if arguments else 1):
                if not clients.is_alive():
                    raise RuntimeError("The clients could not join")
                idle(rig, 0.1)
            yield ours
        finally:
            clients.terminate()
            clients.join()


def other_threads_time() -> float:
    return time.process_time() - time.thread_time()


def steering(busy: bool) -> Iterator[Result]:
    with Rig() as rig, party(rig, "steer", MAX_PHONES) as pipe:
        pads = [rig.on(f"phone-{number + 1}") for number in range(MAX_PHONES)]
        for pad in pads:
            pad.send(SetSettings({"controller": "joystick", "auto_throttle": True}))
        idle(rig, 0.3)
        stick, start = pads[0].placed("joystick").rect, time.monotonic() + 0.1
        # Eight sends take a moment, so they begin a little before the last is due.
        times = [start + n * FRAME / 2 - LEAD - 0.0007 for n in range(1, 120 * SECONDS)]
        pipe.send((stick.centre, stick.width / 2, times))
        began = other_threads_time()
        seen = {
            at: [round(pad.drive.steer * STEPS) for pad in pads]
            for at in frames(rig, SECONDS, start, busy)
        }
        share = (other_threads_time() - began) / SECONDS
        pipe.send(None)
        sent = pipe.recv()

    starts, verdicts = list(seen), []
    for phone, log in enumerate(sent):
        for count, at in enumerate(log):
            index = bisect_left(starts, at + LEAD)
            # Events with more than a millisecond to spare would flatter the figure.
            if index < len(starts) and starts[index] - at < LEAD + 0.001:
                verdicts.append((seen[starts[index]][phone] - count) % STEPS < STEPS / 2)
    game = "a game that never rests" if busy else "a game that sleeps"
    yield Result(
        f"Events that steer in the next frame, {game}",
        100 * sum(verdicts) / len(verdicts),
        "%",
        at_least=99,
        note=f"of {len(verdicts):,} sent 2 to 3 ms before it",
    )
    yield Result(
        f"Server's thread, {game}",
        100 * share,
        "%",
        at_most=10,
        note="of a core; 8 phones, 120 events a second each",
    )


def mirror() -> Result:
    drawn = Plugin(systems=render_systems())
    with Rig(plugins=[drawn], scene="race") as rig, party(rig, "watch") as pipe:
        view = SetSettings({"phone_view": "mirror", "auto_throttle": True})
        rig.on("phone-1").send(view)
        rig.step()
        rig.send(ChangeScene())
        rig.wait(3)
        for _ in range(4):  # the first picture loads OpenGL and the track
            idle(rig, 0.5)
        pipe.send(None)
        began = time.process_time()
        idle(rig, SECONDS)
        spent = time.process_time() - began
        pipe.send(None)
        pictures, size = pipe.recv()
    each = 1 / max(pictures, 1)
    return Result(
        f"Mirror, one phone at {WIDTH} x {HEIGHT}, in a race",
        pictures / SECONDS,
        "/s",
        at_least=30,
        note=f"{size * each / 1000:.0f} kB and {spent * each * 1000:.0f} ms of CPU a picture",
    )


def flood() -> Result:
    with Rig() as rig, party(rig, "flood") as pipe:
        gc.freeze()  # as the window does
        longest = max(time.monotonic() - began for began in frames(rig, SECONDS / 2))
        pipe.send(None)
        while not pipe.poll():
            idle(rig, 0.1)
        note = f"the sender was dropped {pipe.recv()} times"
    return Result("Longest frame during a flood", longest * 1000, "ms", at_most=16.7, note=note)


def run() -> Iterator[Result]:
    yield from steering(busy=False)
    yield from steering(busy=True)
    yield flood()
    yield mirror()
