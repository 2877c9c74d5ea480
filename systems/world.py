"""A world: entities, the systems that run on them, and the events between those systems."""

import random
import time
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self, TypeVar, overload

import esper

from thumbdrive.components import Columnar, Command, Key, PadButton, Paused, ScreenReport
from thumbdrive.systems.entities import Entities
from thumbdrive.systems.mailbox import Mailbox
from thumbdrive.systems.schedule import OwnershipError, Stage, System, arrange, find_owners
from thumbdrive.systems.table import Columns

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")

# These can change whom the events around them belong to.
_ROUTE_BEFORE = (Command, ScreenReport)
_ROUTE_AFTER = (Command, Key, PadButton)


class _Slot:
    """A system's place in the schedule, with the serials of the events that it may read now."""

    __slots__ = ("awake", "per_frame", "read_only", "restless", "run", "start", "stop", "system")

    def __init__(self, system: System, serial: int) -> None:
        self.system, self.run = system, system.run
        self.per_frame = system.stage >= Stage.PRESENT
        self.awake, self.restless = True, not system.on
        self.start = self.stop = serial
        self.read_only: set[type] = set()


class World(Entities):
    """Runs `systems` at a fixed rate. Use it in a `with` block, or call `close`."""

    def __init__(self, *systems: System, tick_rate: int = 120, seed: int = 0) -> None:
        self.tick_rate, self.dt, self.seed = tick_rate, 1 / tick_rate, seed
        self.tick = 0  # the running tick, counted from 1; between steps, the last one
        self.played_ticks = 0  # ticks that were not paused
        self.timings: dict[str, float] | None = None  # set to {} to add up seconds per system
        self._mailbox = Mailbox()
        self._queued: list[object] = []
        self._tick_start = 0
        self._running: _Slot | None = None
        self._changes: dict[tuple[object, tuple[type, ...]], set[int]] = {}
        self._slots: list[tuple[Stage, _Slot]] = []
        self.schedule(*systems)
        super().__init__()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def time(self) -> float:
        """Seconds since the world began, pauses included."""
        return self.tick * self.dt

    @property
    def play_time(self) -> float:
        """Seconds for which the cars have been running."""
        return self.played_ticks * self.dt

    @property
    def paused(self) -> bool:
        return bool(self.each(Paused))

    @cached_property
    def random(self) -> random.Random:
        """The one source of chance for tick systems, so that a game replays."""
        return random.Random(self.seed)

    def schedule(self, *systems: System) -> None:
        """Swap in another set of systems. Entities and undelivered events stay."""
        order = arrange(systems)
        self._owners = find_owners(order)
        self.systems = tuple(order)
        serials = {slot.system.name: slot.stop for _, slot in self._slots}
        # A system that is listed twice has one slot, and so still gets each event once.
        slots = {
            item.run: _Slot(item, serials.get(item.name, self._mailbox.count)) for item in order
        }
        self._slots = [(item.stage, slots[item.run]) for item in order]
        self._watchers: dict[type, list[set[int]]] = {}
        self._changes = {key: found for key, found in self._changes.items() if key[0] in slots}
        for (_, kinds), changed in self._changes.items():
            for kind in kinds:
                self._watchers.setdefault(kind, []).append(changed)
        self._sleepers: dict[type, list[_Slot]] = {}
        for slot in slots.values():
            for kind in slot.system.on:
                self._sleepers.setdefault(kind, []).append(slot)
        self._routing = [slot for slot in self._between(Stage.FRAME, Stage.GATE) if slot.system.on]
        self._input = self._between(Stage.FRAME, Stage.INTENT)
        self._simulation = self._between(Stage.DRIVE, Stage.RULES)
        self._camera = self._between(Stage.CAMERA, Stage.CAMERA)
        self._present = self._between(Stage.PRESENT, Stage.PRESENT)
        self._render = self._between(Stage.RENDER, Stage.RENDER)

    def step(self, events: Iterable[object] = ()) -> None:
        """Run one tick, FRAME to CAMERA, on these outside events.

        They take effect in order: around a command, key or resize, the FRAME and GATE systems
        that have `on` first deal with what has come so far.
        """
        mailbox = self._mailbox
        mailbox.forget_before(self._tick_start)
        self._tick_start = mailbox.count
        if self._queued:
            events, self._queued = [*self._queued, *events], []
        self.tick += 1
        last = None
        for event in events:
            if last is not None and (
                isinstance(event, _ROUTE_BEFORE) or isinstance(last, _ROUTE_AFTER)
            ):
                self._run(self._routing)
            self._post(last := event)
        self._run(self._input)
        if self.paused:
            for slot in self._simulation:
                slot.stop = mailbox.count
        else:
            self.played_ticks += 1
            self._run(self._simulation)
        self._run(self._camera)

    def present(self) -> None:
        """Run PRESENT, which fills each screen's `DisplayList`."""
        self._run(self._present)

    def render(self) -> None:
        """Run RENDER. The renderer calls this once for each view that it draws."""
        self._run(self._render)

    def emit(self, event: object) -> None:
        """Send an event. Later systems get it in this tick, and the others in the next."""
        if self._running is None:
            self._queued.append(event)
        else:
            self._post(event)

    def stay_awake(self) -> None:
        """In a system that has `on`: run it in the next tick too, as it has work under way."""
        if self._running is not None:
            self._running.awake = True

    @overload
    def events(self, a: type[A], /) -> Sequence[A]: ...
    @overload
    def events(self, a: type[A], b: type[B], /) -> Sequence[A | B]: ...
    @overload
    def events(self, a: type[A], b: type[B], c: type[C], /) -> Sequence[A | B | C]: ...
    @overload
    def events(self, *kinds: type) -> Sequence[Any]: ...
    def events(self, *kinds: type) -> Sequence[Any]:
        """Events of exactly these types, oldest first. Each system is given each event once.

        Between steps it gives those of the last tick. A paused system misses what passes meanwhile.
        """
        slot = self._running
        if slot is None:
            return self._mailbox.read(kinds, self._tick_start, self._mailbox.count)
        if slot.per_frame:
            raise RuntimeError("A frame may span no tick or several: read events in a tick stage")
        if slot.start == slot.stop:
            return ()
        found = self._mailbox.read(kinds, slot.start, slot.stop)
        if found:
            for kind in kinds:
                self._check_owner(kind, "read")
        return found

    def last_events(self) -> list[Any]:
        """Between steps: every event of the last tick, whatever its type, oldest first."""
        if self._running is not None:
            raise RuntimeError("A system must name the types that it reads: world.events(Type)")
        return self._mailbox.read_all(self._tick_start)

    def changes(self, *kinds: type) -> Sequence[int]:
        """Entities that gained, lost or replaced one of these types since this system last asked.

        The first answer is every entity that has one. Changes made in place to a plain dataclass,
        or through `columns`, are not seen.
        """
        key = (self._running and self._running.run, kinds)
        changed = self._changes.get(key)
        if changed is None:
            changed = self._changes[key] = set()
            for kind in kinds:
                rows: Sequence[tuple[int, object]] = self.each(kind)
                changed.update(entity for entity, _ in rows)
                self._watchers.setdefault(kind, []).append(changed)
        if not changed:
            return ()
        entities = sorted(changed)
        changed.clear()
        return entities

    def columns(self, kind: type[Columnar]) -> Columns:
        """All components of a type as arrays, aligned with every other type in its table.

        They are read-only in a system that does not own the type, if another does.
        """
        key = (self._running, kind)
        if (columns := self._columns.get(key)) is None:
            slot, owner = self._running, self._owners.get(kind)
            writable = slot is None or owner is None or owner.run is slot.run
            if slot is not None and not writable:
                slot.read_only.add(kind)
            columns = self._columns[key] = self._table_of(kind).block(kind).columns(writable)
        return columns

    def row(self, entity: int, kind: type[Columnar]) -> int:
        """The entity's row in `columns(kind)`."""
        return self._table_of(kind).rows[entity]

    def column_types(self, base: type[Columnar] = Columnar) -> list[type[Columnar]]:
        """The subclasses of `base` that its table has stored, in order of first use."""
        return [kind for kind in self._table_of(base).blocks if issubclass(kind, base)]

    def _post(self, event: object) -> None:
        self._mailbox.post(event)
        for slot in self._sleepers.get(type(event), ()):
            slot.awake = True

    def _changed(self, entity: int, kind: type) -> None:
        for changed in self._watchers.get(kind, ()):
            changed.add(entity)
        for slot in self._sleepers.get(kind, ()):
            slot.awake = True

    def _between(self, first: Stage, last: Stage) -> list[_Slot]:
        return [slot for stage, slot in self._slots if first <= stage <= last]

    def _run(self, slots: list[_Slot]) -> None:
        mailbox, timings, context = self._mailbox, self.timings, self._context
        try:
            for slot in slots:
                if not slot.awake:
                    slot.stop = mailbox.count
                    continue
                slot.awake = slot.restless
                if esper.current_world != context:
                    self._enter()
                self._running = slot
                slot.start, slot.stop = slot.stop, mailbox.count
                if timings is None:
                    slot.run(self)
                else:
                    began, name = time.perf_counter(), slot.system.name
                    slot.run(self)
                    timings[name] = timings.get(name, 0.0) + time.perf_counter() - began
        except Exception as error:
            self._blame(slot, error)
            raise
        finally:
            self._running = None

    def _blame(self, slot: _Slot, error: Exception) -> None:
        error.add_note(f"In system {slot.system.name}, at tick {self.tick}.")
        # NumPy refuses the write, but does not say which array it was.
        if isinstance(error, ValueError) and "read-only" in str(error) and slot.read_only:
            owned = " or ".join(
                sorted(f"{k.__name__}, which {self._owners[k].name} owns" for k in slot.read_only)
            )
            raise OwnershipError(f"{slot.system.name} may not write {owned}") from error

    def _check_owner(self, kind: type, verb: str) -> None:
        slot, owner = self._running, self._owners.get(kind)
        if slot is not None and owner is not None and owner.run is not slot.run:
            raise OwnershipError(
                f"{slot.system.name} may not {verb} {kind.__name__}, which {owner.name} owns"
            )

    def _before_write(self, entity: int, kind: type) -> None:
        if kind in self._owners:
            self._check_owner(kind, "write")
        self._changed(entity, kind)
