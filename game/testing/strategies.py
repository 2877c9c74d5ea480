"""Hypothesis strategies for touch as real devices deliver it, and worse."""

from collections.abc import Sequence
from typing import Any, get_args

from hypothesis import strategies as st

from thumbdrive.components import (
    Blur,
    Event,
    MouseButton,
    PointerCancel,
    PointerDown,
    PointerMove,
    PointerUp,
    ScreenReport,
    Scroll,
)

__all__ = ["hostile_touches", "resizes", "touch_events"]

Point = tuple[float, float]

_IDS = range(4)  # so few that they collide, are reused, and come when they are not down
_DEVICES = [("touch", "left")] * 6 + [("mouse", button) for button in get_args(MouseButton)]


@st.composite
def touch_events(
    draw: st.DrawFn, size: Point = (1280, 720), targets: Sequence[Point] = ()
) -> Event:
    """One press, move, release, cancel, scroll or loss of focus, with no regard for what is down.

    Points fall on a screen of `size`, at its corners, far off it, and often on or near `targets`:
    pass the centres of the widgets under test.
    """
    kind: Any = draw(st.sampled_from([PointerDown, PointerMove] * 4 + [PointerUp] * 3 + [None] * 2))
    id, (x, y) = draw(st.sampled_from(_IDS)), draw(_points(size, targets))
    if kind is not None:
        event: Event = kind(id, x, y, *draw(st.sampled_from(_DEVICES)))
        return event
    scroll = Scroll(x, y, draw(st.floats(-1000, 1000)))
    return draw(st.sampled_from([PointerCancel(id), PointerCancel(id), scroll, Blur()]))


def resizes() -> st.SearchStrategy[ScreenReport]:
    """A new size, density and safe area: turned, empty, overhanging or inside out."""
    extents = st.sampled_from([720, 1280, 320, 568, 776, 2400, 1, 0])
    edges = st.integers(-3000, 3000)
    safe = st.none() | st.tuples(edges, edges, edges, edges)
    return st.builds(ScreenReport, extents, extents, st.sampled_from([160, 96, 420]), safe)


@st.composite
def hostile_touches(
    draw: st.DrawFn,
    size: Point = (1280, 720),
    targets: Sequence[Point] = (),
    *,
    max_ticks: int = 40,
    resize: bool = True,
) -> list[list[Event]]:
    """The events of each of a run of ticks. The last tick leaves nothing held."""
    ticks = []
    for _ in range(draw(st.integers(1, max_ticks))):
        events = draw(st.lists(touch_events(size, targets), max_size=4))
        if resize and draw(st.integers(0, 11)) == 11:
            events.insert(draw(st.integers(0, len(events))), draw(resizes()))
        ticks.append(events)
    endings = [
        st.sampled_from([PointerCancel(id), PointerUp(id, *draw(_points(size, targets)))])
        for id in _IDS
    ]
    return [*ticks, [draw(ending) for ending in endings]]


@st.composite
def _points(draw: st.DrawFn, size: Point, targets: Sequence[Point]) -> Point:
    width, height = size
    place = draw(st.sampled_from(["target"] * 4 + ["anywhere"] * 4 + ["extreme"]))
    if place == "anywhere":
        return draw(st.integers(0, 64)) * width / 64, draw(st.integers(0, 64)) * height / 64
    if place == "extreme":
        return draw(st.sampled_from([0, width, -1e6])), draw(st.sampled_from([0, height, 1e6]))
    x, y = draw(st.sampled_from([(width / 2, height / 2), *targets]))
    return x + draw(st.sampled_from([0, 0, 3, -15, 40])), y + draw(st.sampled_from([0, 0, -3, 17]))
