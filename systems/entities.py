"""Entities and their components: esper's storage, with ordered, cached queries."""

import dataclasses
import itertools
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import Any, TypeVar, overload

import esper
import msgspec

from thumbdrive.components import Columnar
from thumbdrive.systems.table import Columns, Table

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")

_context_numbers = itertools.count(1)
_entity_of = itemgetter(0)


class Entities(ABC):
    """The storage half of `World`."""

    def __init__(self) -> None:
        self._context = f"thumbdrive-{next(_context_numbers)}"
        self._closed = False
        self._tables: dict[str, Table] = {}
        self._columns: dict[object, Columns] = {}  # as last handed out; stale once a row changes
        self._queries: dict[tuple[type, ...], list[tuple[int, Any]]] = {}
        self._queries_using: dict[type, set[tuple[type, ...]]] = {}
        self._names: dict[type, dict[str, int]] = {}
        self._resources = self.spawn()

    def spawn(self, *components: object) -> int:
        """Make an entity. Any system may, whoever owns the components."""
        self._enter()
        for component in components:
            _check_free(component)
        if len(set(map(type, components))) < len(components):
            raise ValueError("An entity can have only one component of each type")
        entity = esper.create_entity(*components)
        for component in components:
            self._added(entity, component)
        return entity

    def despawn(self, entity: int) -> None:
        """Remove an entity at once. Removing one that is gone does nothing."""
        if self.exists(entity):
            for component in self.components(entity):
                self._removed(entity, component)
            esper.delete_entity(entity, immediate=True)
            for table in self._tables.values():
                if entity in table.rows:
                    table.drop_row(entity)
                    self._columns.clear()

    def exists(self, entity: int) -> bool:
        self._enter()
        return esper.entity_exists(entity)

    def components(self, entity: int) -> tuple[object, ...]:
        return esper.components_for_entity(entity) if self.exists(entity) else ()

    def find(self, entity: int | None, kind: type[A]) -> A | None:
        """The entity's component of this type, or None if there is no such entity or component."""
        if esper.current_world != self._context:
            self._enter()
        return None if entity is None else esper.try_component(entity, kind)

    def get(self, entity: int, kind: type[A]) -> A:
        if (component := self.find(entity, kind)) is None:
            raise KeyError(f"Entity {entity} has no {kind.__name__}")
        return component

    def has(self, entity: int | None, kind: type) -> bool:
        return self.find(entity, kind) is not None

    def set(self, entity: int, component: object) -> None:
        """Add a component, or replace the one of its type."""
        kind = type(component)
        self._before_write(entity, kind)
        old = self.find(entity, kind)
        if old is component:
            return
        if old is None and not self.exists(entity):
            raise KeyError(f"Entity {entity} does not exist")
        if old is None or isinstance(old, Columnar):
            _check_free(component)
            if old is not None:
                self._removed(entity, old)
            esper.add_component(entity, component)
            self._added(entity, component)
            return
        esper.add_component(entity, component)
        self._names.pop(kind, None)
        for kinds in self._queries_using.get(kind, ()):
            if rows := self._queries.get(kinds):
                index = bisect_left(rows, entity, key=_entity_of)
                if index < len(rows) and rows[index][0] == entity:
                    row = component if len(kinds) == 1 else esper.try_components(entity, *kinds)
                    rows[index] = (entity, row)

    def update(self, entity: int, kind: type[A], /, **fields: Any) -> A:
        """Replace a component by a copy with these fields changed, unless nothing would change."""
        old: Any = self.get(entity, kind)
        for name, value in fields.items():
            if getattr(old, name) != value:
                break
        else:
            return old  # type: ignore[no-any-return]
        new: Any = old
        if isinstance(old, Columnar):
            for name, value in fields.items():
                setattr(old, name, value)
        elif isinstance(old, msgspec.Struct):
            new = msgspec.structs.replace(old, **fields)
        else:
            new = dataclasses.replace(old, **fields)
        self.set(entity, new)
        return new  # type: ignore[no-any-return]

    def remove(self, entity: int, kind: type) -> None:
        """Take a component off an entity, if it has one."""
        if (component := self.find(entity, kind)) is not None:
            self._before_write(entity, kind)
            self._removed(entity, component)
            esper.remove_component(entity, kind)

    @overload
    def each(self, a: type[A], /) -> Sequence[tuple[int, A]]: ...
    @overload
    def each(self, a: type[A], b: type[B], /) -> Sequence[tuple[int, tuple[A, B]]]: ...
    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], /
    ) -> Sequence[tuple[int, tuple[A, B, C]]]: ...
    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /
    ) -> Sequence[tuple[int, tuple[A, B, C, D]]]: ...
    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /
    ) -> Sequence[tuple[int, tuple[A, B, C, D, E]]]: ...
    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], f: type[F], /
    ) -> Sequence[tuple[int, tuple[A, B, C, D, E, F]]]: ...
    def each(self, *kinds: type) -> Sequence[tuple[int, Any]]:
        """`(entity, component)` for one type or `(entity, (a, b, ...))` for several, in id order.

        Spawning and despawning during the loop is safe, and does not alter that loop.
        """
        if (rows := self._queries.get(kinds)) is None:
            self._enter()
            query: Any = esper.get_components if len(kinds) > 1 else esper.get_component
            rows = self._queries[kinds] = sorted(query(*kinds), key=_entity_of)
            for kind in kinds:
                self._queries_using.setdefault(kind, set()).add(kinds)
        return rows

    def single(self, kind: type[A]) -> A | None:
        """The component of a type that a world has at most one of, such as `Track`."""
        rows = self.each(kind)
        return rows[0][1] if rows else None

    def resource(self, kind: type[A]) -> A:
        """Like `single`, but makes the component with its defaults if there is none yet."""
        if rows := self.each(kind):
            return rows[0][1]
        component = kind()
        self._enter()
        esper.add_component(self._resources, component)
        self._added(self._resources, component)
        return component

    def named(self, kind: type, name: str) -> int | None:
        """The first entity whose `kind` component has this `name`: `world.named(Car, "player")`."""
        if (names := self._names.get(kind)) is None:
            rows: Sequence[tuple[int, Any]] = self.each(kind)
            names = self._names[kind] = {found.name: entity for entity, found in reversed(rows)}
        return names.get(name)

    def close(self) -> None:
        """Free the esper context. The world cannot be used afterwards."""
        if not self._closed:
            self._enter()
            esper.switch_world("default")
            esper.delete_world(self._context)
            self._queries.clear()
            self._closed = True

    def _enter(self) -> None:
        if esper.current_world != self._context:
            if self._closed:
                raise RuntimeError("This world is closed")
            esper.switch_world(self._context)

    @abstractmethod
    def _before_write(self, entity: int, kind: type) -> None:
        """A component is about to be set, altered or removed. Raise to refuse."""

    @abstractmethod
    def _changed(self, entity: int, kind: type) -> None:
        """A component has come or gone."""

    def _table_of(self, kind: type[Columnar]) -> Table:
        if (table := self._tables.get(kind._table)) is None:
            table = self._tables[kind._table] = Table(self._before_write)
        return table

    def _added(self, entity: int, component: object) -> None:
        if isinstance(component, Columnar):
            self._table_of(type(component)).attach(entity, component)
            self._columns.clear()
        self._membership_changed(entity, type(component))

    def _removed(self, entity: int, component: object) -> None:
        if isinstance(component, Columnar):
            self._table_of(type(component)).detach(entity, component)
            self._columns.clear()
        self._membership_changed(entity, type(component))

    def _membership_changed(self, entity: int, kind: type) -> None:
        for kinds in self._queries_using.pop(kind, ()):
            self._queries.pop(kinds, None)
        self._names.pop(kind, None)
        self._changed(entity, kind)


def _check_free(component: object) -> None:
    if isinstance(component, type):
        raise TypeError(f"Pass an instance, {component.__name__}(), not the class")
    if isinstance(component, Columnar) and component._home is not None:
        raise ValueError(f"This {type(component).__name__} is already on an entity")
