"""Sorts a tick's raw input into one immutable frame per screen."""

from thumbdrive.components import (
    Blur,
    Event,
    InputFrame,
    Key,
    Leave,
    PadAxis,
    PadButton,
    PadPlugged,
    PointerCancel,
    PointerDown,
    PointerMove,
    PointerUp,
    Screen,
    ScreenReport,
    Scroll,
    Turned,
)
from thumbdrive.systems import Stage, World, system

_RAW = (PointerMove, PointerDown, PointerUp, PointerCancel, Scroll, Key, PadButton, PadAxis)
_FRAMED = (*_RAW, PadPlugged, Blur, Leave, ScreenReport)


@system(Stage.FRAME, owns=_RAW, on=_FRAMED)
def collect_frames(world: World) -> None:
    """Runs before `track_screens`, so that it can tell a report that turns the screen."""
    frames: dict[str, list[Event]] = {}
    for event in world.events(*_FRAMED):
        frame = frames.setdefault(event.screen, [])
        frame.append(Turned(screen=event.screen) if _turns(world, event) else event)
    for name, frame in frames.items():
        world.emit(InputFrame(name, tuple(frame)))


def _turns(world: World, event: Event) -> bool:
    if type(event) is not ScreenReport or min(event.width, event.height) < 1:
        return False
    old = world.find(world.named(Screen, event.screen), Screen)
    return old is not None and (old.height > old.width) != (event.height > event.width)
