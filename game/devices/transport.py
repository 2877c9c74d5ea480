"""The replay viewer's controls: its keys, and a bar along the bottom of the window."""

from thumbdrive.components import (
    Blur,
    Box,
    DisplayItem,
    Event,
    Key,
    Line,
    PointerDown,
    PointerMove,
    PointerUp,
    Rect,
    ScreenReport,
    Text,
)
from thumbdrive.devices.playback import Playback
from thumbdrive.devices.shapes import ACCENT, FAINT, INK, KEYCAP, box, disc, key_help

SKIP_SECONDS = 5

_HELP = (
    (["SPACE"], "Pause", 122),
    (["LEFT", "RIGHT"], f"{SKIP_SECONDS} s", 148),
    (["COMMA", "PERIOD"], "Tick", 110),
    (["DOWN", "UP"], "Speed", 148),
    (["HOME"], "Restart", 120),
    (["TAB"], "Next screen", 144),
    (["F3"], "Inspect", 100),
)


class Transport:
    """Give `handle` the window's events. Places are in its framebuffer pixels."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._scrubbing: int | None = None  # the pointer that holds the seek bar
        self._scrubbed_to = 0.0
        self._unit = 1.0
        self._window = Rect(0, 0, 1280, 720)
        self.screen_turns = 0
        self.quit = False

    @property
    def stage(self) -> Rect:
        """The part of the window that is left for the game."""
        taken = round(76 * self._unit)
        return self._window._replace(y=taken, height=self._window.height - taken)

    @property
    def button(self) -> Rect:
        return Rect(8 * self._unit, 36 * self._unit, 40 * self._unit, 36 * self._unit)

    @property
    def bar(self) -> Rect:
        unit = self._unit
        return Rect(60 * unit, 36 * unit, self._window.width - 250 * unit, 36 * unit)

    def handle(self, event: Event) -> None:
        if isinstance(event, ScreenReport):
            self._window = Rect(0, 0, event.width, event.height)
            self._unit = min(event.dpi / 160, event.width / 920, event.height / 240)
        elif isinstance(event, Key) and event.pressed:
            self._press(event.key)
        elif isinstance(event, PointerDown) and self.button.contains(event.x, event.y):
            self._playback.toggle()
        elif isinstance(event, PointerDown) and self.bar.contains(event.x, event.y):
            self._scrubbing = event.id
            self._scrub(event.x)
        elif isinstance(event, PointerMove) and event.id == self._scrubbing:
            self._scrub(event.x)
        elif isinstance(event, PointerUp) and event.id == self._scrubbing:
            # Not while dragging, since each step back would start the replay again.
            self._playback.seek(self._scrubbed_to)
            self._scrubbing = None
        elif isinstance(event, Blur):
            self._scrubbing = None

    def items(self) -> list[DisplayItem]:
        playback, unit, bar = self._playback, self._unit, self.bar
        bound = playback.position if self._scrubbing is None else self._scrubbed_to
        y, length = bar.centre[1], max(playback.length, 1)
        reached, knob = (bar.x + bar.width * t / length for t in (playback.replay.tick, bound))
        times = " / ".join(_clock(t / playback.tick_rate) for t in (bound, playback.length))
        speed = "seeking" if playback.seeking else f"{playback.speed:g}\N{MULTIPLICATION SIGN}"
        right = bar.x + bar.width
        items: list[DisplayItem] = [
            box(self._window._replace(height=self.stage.y), (14, 16, 24, 255)),
            *self._button_items(),
            Line(((bar.x, y), (right, y)), 5 * unit, KEYCAP),
            Line(((bar.x, y), (reached, y)), 5 * unit, ACCENT),
            disc((knob, y), 8 * unit, INK),
            Text(times, right + 74 * unit, y, 116 * unit, 20 * unit, 14 * unit, INK),
            Text(speed, right + 160 * unit, y, 48 * unit, 20 * unit, 14 * unit, ACCENT),
        ]
        x = 16 * unit
        for keys, text, width in _HELP:
            items += key_help(keys, text, Rect(x, 6 * unit, width * unit, 28 * unit), unit, FAINT)
            x += width * unit
        return items

    def _button_items(self) -> list[DisplayItem]:
        (x, y), size = self.button.centre, 5 * self._unit
        if self._playback.paused or self._playback.ended:
            corners = (x - size, y + size), (x + size, y), (x - size, y - size)
            return [Line((*corners, corners[0]), 1.3 * size, INK)]
        return [Box(x + side * size, y, size, 3.4 * size, INK, size / 4) for side in (-1, 1)]

    def _scrub(self, x: float) -> None:
        share = (x - self.bar.x) / self.bar.width
        self._scrubbed_to = min(max(share, 0), 1) * self._playback.length

    def _press(self, key: str) -> None:
        playback = self._playback
        if key == "SPACE":
            playback.toggle()
        elif key in ("LEFT", "RIGHT"):
            skip = SKIP_SECONDS * playback.tick_rate
            playback.seek(playback.position + (skip if key == "RIGHT" else -skip))
        elif key in ("COMMA", "PERIOD"):
            playback.paused = True
            playback.seek(playback.position + (1 if key == "PERIOD" else -1))
        elif key in ("DOWN", "UP"):
            playback.change_speed(1 if key == "UP" else -1)
        elif key in ("HOME", "END"):
            playback.seek(0 if key == "HOME" else playback.length)
        elif key == "TAB":
            self.screen_turns += 1
        elif key == "ESCAPE":
            self.quit = True


def _clock(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"
