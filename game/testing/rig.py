"""A game with no window, and hands to play it with."""

import cmath
import copy
import itertools
import math
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any, Self, TypeVar

import msgspec

from thumbdrive.components import (
    WINDOW,
    Camera,
    DisplayItem,
    DisplayList,
    DriveInput,
    Event,
    Key,
    Motion,
    MouseButton,
    Placed,
    PointerDown,
    PointerMove,
    Screen,
    ScreenReport,
    Scroll,
    Seat,
    Settings,
    Text,
    Tilt,
)
from thumbdrive.definitions import Game, Plugin, Scene
from thumbdrive.files.reading import convert
from thumbdrive.files.saved import SavedData
from thumbdrive.options import Options
from thumbdrive.plugins import load_plugin, split_game
from thumbdrive.session import Session
from thumbdrive.systems import System, World
from thumbdrive.systems.camera import to_screen
from thumbdrive.systems.ui.panels import find_widget
from thumbdrive.testing.fingers import Finger

T = TypeVar("T")


class Rig:
    """The whole pipeline plus `systems`, or with `alone` only those systems and a screen.

    Other keywords are fields of `Options` (`scene="race"`, `car="classic"`) or of `Settings`
    (`controller="wheel"`). Touch controls are on. One tick has been run, so widgets are in place.
    Presses, keys and `send` only queue events; whole gestures, `step` and `wait` run ticks.
    """

    def __init__(
        self,
        *systems: System,
        alone: bool = False,
        game: Game | None = None,
        plugins: Iterable[Plugin | ModuleType | Path | str] = (),
        device: ScreenReport | None = None,
        data_dir: Path | None = None,
        record: Path | None = None,
        **options: Any,
    ) -> None:
        loaded, plugins = split_game(map(load_plugin, plugins))
        game = game or loaded or Game()
        game = replace(game, settings={**game.settings, "touch_controls": True})
        if alone:
            game = replace(game, scenes=[Scene("alone", lambda *_: None, builtins=False)])
        settings = {key: options.pop(key) for key in Settings.__struct_fields__ if key in options}
        fields = {"scene": "alone" if alone else game.start, "settings": settings, **options}
        self.session = Session(
            game,
            convert(fields, Options, None),
            (*plugins, Plugin(systems=systems)),
            SavedData(data_dir) if data_dir else None,
            record,
        )
        self.screen_name = WINDOW
        self._ids = itertools.count(1)
        self._history: list[object] = []
        self.session.listeners.append(lambda world: self._history.extend(world.last_events()))
        self.send(*filter(None, [device]))
        self.step()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.session.close()

    def on(self, screen: str) -> Self:
        """The same game, with the hands and readings on another screen."""
        other = copy.copy(self)
        other.screen_name = screen
        return other

    # Time

    def step(self, ticks: int = 1) -> None:
        for _ in range(ticks):
            self.session.step()

    def wait(self, seconds: float, fps: float | None = None) -> None:
        """Let time pass. With `fps`, it passes in frames of a fake clock, as in a window."""
        if fps is None:
            self.step(self.session.ticks_in(seconds))
            return
        for _ in range(round(seconds * fps)):
            self.session.advance(1 / fps)
            self.session.present()

    # Hands

    def send(self, *events: object) -> None:
        """Queue events. One that names no screen is sent from this rig's."""
        for event in events:
            if isinstance(event, Event) and event.screen == WINDOW != self.screen_name:
                event = msgspec.structs.replace(event, screen=self.screen_name)
            self.session.post(event)

    def touch(self, x: float | str, y: float = 0, *, id: int | None = None) -> Finger:
        """Put a finger down at a point, or on the widget with this name."""
        number = next(self._ids) if id is None else id
        return Finger(self.send, PointerDown(number, *self._point(x, y)))

    def mouse(self, x: float | str, y: float = 0, button: MouseButton = "left") -> Finger:
        return Finger(self.send, PointerDown(next(self._ids), *self._point(x, y), "mouse", button))

    def hover(self, x: float | str, y: float = 0) -> None:
        self.send(PointerMove(0, *self._point(x, y), "mouse"))

    def scroll(self, x: float, y: float, notches: float) -> None:
        self.send(Scroll(x, y, notches))

    def tilt(self, x: float, y: float = 0.0, z: float = 0.0) -> None:
        self.send(Tilt(x, y, z))

    def hold(self, *keys: str) -> None:
        self.send(*(Key(key, True) for key in keys))

    def release(self, *keys: str) -> None:
        self.send(*(Key(key, False) for key in keys))

    def resize(
        self,
        width: float,
        height: float,
        dpi: float = 160,
        safe: tuple[float, float, float, float] | None = None,
    ) -> None:
        self.send(ScreenReport(width, height, dpi, safe))

    # Whole gestures. Each ends with two ticks, so that a command which it set off has been obeyed.

    def press(self, *keys: str) -> None:
        for key in keys:
            self.hold(key)
            self.release(key)
            self.step(2)

    def tap(self, x: float | str, y: float = 0) -> None:
        self._stroke([self.touch(x, y)], [])

    def click(self, x: float | str, y: float = 0, button: MouseButton = "left") -> None:
        self._stroke([self.mouse(x, y, button)], [])

    def drag(
        self, start: tuple[float, float] | str, end: tuple[float, float], seconds: float = 0.1
    ) -> None:
        finger = self.touch(start) if isinstance(start, str) else self.touch(*start)
        origin = complex(finger.x, finger.y)
        path = [[origin + (complex(*end) - origin) * share] for share in self._shares(seconds)]
        self._stroke([finger], path)

    def pinch(
        self, x: float, y: float, start: float, end: float, seconds: float = 0.2, turn: float = 0
    ) -> None:
        """Two fingers about a point go from `start` to `end` pixels apart."""
        centre = complex(x, y)
        arms = (
            cmath.rect((start + (end - start) * share) / 2, math.radians(turn) * share)
            for share in self._shares(seconds)
        )
        fingers = [self.touch(x - start / 2, y), self.touch(x + start / 2, y)]
        self._stroke(fingers, [[centre - arm, centre + arm] for arm in arms])

    def twist(
        self, x: float, y: float, degrees: float, span: float = 300, seconds: float = 0.2
    ) -> None:
        """Two fingers turn counter-clockwise about a point."""
        self.pinch(x, y, span, span, seconds, degrees)

    # Readings

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def screen(self) -> int:
        """The screen's entity."""
        if (entity := self.world.named(Screen, self.screen_name)) is None:
            raise KeyError(f"There is no screen named {self.screen_name!r}")
        return entity

    @property
    def car(self) -> int:
        """The entity of the car that the screen sits in."""
        if (car := self.world.get(self.screen, Seat).car) is None:
            raise KeyError(f"The screen {self.screen_name!r} has no car")
        return car

    @property
    def drive(self) -> DriveInput:
        """A copy of the car's input as it is now."""
        return DriveInput(**self.world.get(self.car, DriveInput).as_dict())

    @property
    def motion(self) -> Motion:
        """A copy of the car's motion as it is now."""
        return Motion(**self.world.get(self.car, Motion).as_dict())

    @property
    def camera(self) -> Camera:
        return self.world.get(self.screen, Camera)

    @property
    def settings(self) -> Settings:
        return self.world.get(self.screen, Settings)

    @property
    def state(self) -> dict[str, Any]:
        """The screen's part of what `replay --json` prints."""
        screens: dict[str, dict[str, Any]] = self.session.state()["screens"]
        return screens[self.screen_name]

    @property
    def display(self) -> list[DisplayItem]:
        """What a frame would show of the screen's interface now."""
        self.session.present()
        return list(self.world.get(self.screen, DisplayList).items)

    @property
    def texts(self) -> list[str]:
        return [item.text for item in self.display if isinstance(item, Text)]

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Where a spot on the ground is on the screen: `rig.tap(*rig.pixel(0, 10))`."""
        return to_screen(self.camera, self.world.get(self.screen, Screen), x, y)

    def widget(self, name: str) -> int:
        if (entity := find_widget(self.world, self.screen_name, name)) is None:
            raise KeyError(f"The screen {self.screen_name!r} has no widget named {name!r}")
        return entity

    def placed(self, name: str) -> Placed:
        return self.world.get(self.widget(name), Placed)

    def seen(self, kind: type[T]) -> list[T]:
        """Every event of this type so far."""
        return [event for event in self._history if isinstance(event, kind)]

    def forget(self) -> None:
        """Start `seen` afresh."""
        self._history.clear()

    def _point(self, x: float | str, y: float) -> tuple[float, float]:
        if not isinstance(x, str):
            return x, y
        if not (placed := self.placed(x)).shown:
            raise KeyError(f"The widget {x!r} is not shown")
        return placed.rect.centre

    def _shares(self, seconds: float) -> list[float]:
        ticks = max(1, self.session.ticks_in(seconds))
        return [tick / ticks for tick in range(1, ticks + 1)]

    def _stroke(self, fingers: list[Finger], path: list[list[complex]]) -> None:
        self.step()
        for points in path:
            for finger, point in zip(fingers, points, strict=True):
                finger.move_to(point.real, point.imag)
            self.step()
        for finger in fingers:
            finger.lift()
        self.step(2)
