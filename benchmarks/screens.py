"""The demo's race with one screen and with nine, and through the testing kit."""

from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.harness import Result, interleaved, micros
from thumbdrive import Options, Session
from thumbdrive.components import MAX_PHONES, ChangeScene
from thumbdrive.demo import GAME
from thumbdrive.testing import Rig

RACE = {"scene": "race", "autopilot": True}


def with_phones(rig: Rig, phones: int) -> Rig:
    """Past the countdown, with a thumb on each phone's throttle."""
    names = [f"phone-{number + 1}" for number in range(phones)]
    for name in names:
        rig.session.join(name, "Guest", name)
    rig.send(ChangeScene())
    rig.step()
    for name in names:
        rig.on(name).touch("throttle")
    rig.wait(4)
    return rig


def frame(session: Session) -> None:
    session.advance(1 / 60)
    session.present()


def run() -> Iterator[Result]:
    with ExitStack() as stack:
        one, nine = (
            with_phones(stack.enter_context(Rig(game=GAME, **RACE)), phones).session
            for phones in (0, MAX_PHONES)
        )
        alone, crowded = interleaved(lambda: frame(one), lambda: frame(nine), calls=60)
    label = "A frame's ticks and display lists, nine screens over one"
    yield Result(label, crowded / alone, "x", at_most=9, note=micros(crowded, alone))

    with Rig(game=GAME, **RACE) as rig, Session(GAME, Options(**RACE)) as session:
        kit, bare = interleaved(rig.step, session.step, calls=240)
    yield Result("A race's tick, a Rig over a Session", kit / bare, "x", note=micros(kit, bare))
