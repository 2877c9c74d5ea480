"""Wraps a plugin so that, while reloading is on, a fault in it does not end the game."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from thumbdrive.components import Event
from thumbdrive.definitions import Fill, Plugin
from thumbdrive.errors import BadInput
from thumbdrive.session import InputDevice, Session, close_devices
from thumbdrive.setup import Setup
from thumbdrive.systems import System, World

P = TypeVar("P", bound=Plugin)


@dataclass(eq=False, slots=True)
class _Guard:
    """Calls a system or listener. After a fault it does nothing until it is given new code."""

    faults: list[Exception]
    name: str
    run: Callable[[World], Any] | None = None

    def __call__(self, world: World) -> None:
        try:
            if self.run:
                self.run(world)
        except Exception as error:
            error.add_note(f"In {self.name}, at tick {world.tick}.")
            self.faults.append(error)
            self.run = None


@dataclass(eq=False, slots=True)
class _GuardedDevice:
    faults: list[Exception]
    device: InputDevice
    working: bool = True

    def poll(self) -> Iterable[Event]:
        try:
            return list(self.device.poll()) if self.working else ()
        except Exception as error:
            self.faults.append(error)
            self.working = False
            return ()

    def close(self) -> None:
        try:
            close_devices([self.device])
        except Exception as error:
            self.faults.append(error)


class Guards:
    def __init__(self) -> None:
        self.faults: list[Exception] = []
        # A system keeps one guard for good, and with it its place in `world.changes`.
        self._systems: dict[tuple[str, int], _Guard] = {}
        self._attached: list[Any] = []

    def around(self, plugins: Iterable[P]) -> list[P]:
        namesakes: Counter[str] = Counter()
        guards: dict[object, _Guard] = {}

        def guard(item: System) -> System:
            if not isinstance(item, System):
                return item  # for the schedule to refuse
            if item.run not in guards:
                namesakes[item.name] += 1
                fresh = _Guard(self.faults, f"system {item.name}")
                kept = self._systems.setdefault((item.name, namesakes[item.name]), fresh)
                kept.run, guards[item.run] = item.run, kept
            return replace(item, run=guards[item.run])

        return [
            replace(
                plugin,
                systems=tuple(map(guard, plugin.systems)),
                scenes=tuple(
                    replace(s, fill=self._fill(s.fill), systems=tuple(map(guard, s.systems)))
                    for s in plugin.scenes
                ),
                setup=plugin.setup and self._fill(plugin.setup),
                attach=plugin.attach and self._attach(plugin.attach),
            )
            for plugin in plugins
        ]

    def detach(self, session: Session) -> None:
        """Take out the devices and listeners that the plugins put in."""
        attached, self._attached = self._attached, []
        for items in _hooks(session):
            items[:] = [item for item in items if not any(item is own for own in attached)]
        close_devices(item for item in attached if isinstance(item, _GuardedDevice))

    def _fill(self, fill: Fill) -> Fill:
        def guarded(world: World, setup: Setup) -> None:
            try:
                fill(world, setup)
            except BadInput:
                raise
            except Exception as error:
                self.faults.append(error)
                # The session answers this by staying in the scene that it has.
                raise BadInput(f"the scene {setup.options.scene} could not start") from error

        return guarded

    def _attach(self, attach: Callable[[Session], None]) -> Callable[[Session], None]:
        def guarded(session: Session) -> None:
            before = [list(items) for items in _hooks(session)]
            try:
                attach(session)
            except Exception as error:
                self.faults.append(error)
            for items, old in zip(_hooks(session), before, strict=True):
                for index, item in enumerate(items):
                    if not any(item is other for other in old):
                        is_device = items is session.devices
                        items[index] = (
                            _GuardedDevice(self.faults, item)
                            if is_device
                            else _Guard(self.faults, "a listener", item)
                        )
                        self._attached.append(items[index])

        return guarded


def _hooks(session: Session) -> tuple[list[Any], ...]:
    return session.devices, session.listeners, session.frame_listeners
