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
    if not (events := world.events(*_FRAMED)):
        return
    frames: dict[str, list[Event]] = {}
    sizes: dict[str, Screen | ScreenReport | None] = {}
    for event in events:
        name = event.screen
        if type(event) is not ScreenReport:
            frames.setdefault(name, []).append(event)
        elif event.width >= 1 and event.height >= 1:
            old = sizes.get(name) or world.find(world.named(Screen, name), Screen)
            sizes[name] = event
            if old and (old.height > old.width) != (event.height > event.width):
                frames.setdefault(name, []).append(Turned(screen=name))
    for name, frame in frames.items():
        world.emit(InputFrame(name, tuple(frame)))
