"""The storage behind `Columnar` components."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import Columnar

_SIZES_KEPT = 32


class Columns:
    """One component type as arrays, a field each: `motion.vx[row]`, `motion.vx *= 0.5`.

    The arrays are views of the storage, valid until the next spawn, despawn, set or remove in
    their table. They have a row for every entity of the table; where an entity lacks this type,
    `present` is false and the row starts as zeros. An instance is true if any row is present.
    """

    entities: NDArray[np.int64]
    present: NDArray[np.bool_]
    floats: NDArray[np.float64]  # the float fields in declared order, shaped (fields, rows)
    span: slice  # the shortest run of rows that covers all that are present
    in_span: NDArray[np.bool_] | bool  # for `where=`: `present[span]`, or True if it has no gap

    def __init__(self, **attributes: Any) -> None:
        self.__dict__.update(attributes)

    def __bool__(self) -> bool:
        return bool(self.span.stop)

    def __setattr__(self, name: str, value: Any) -> None:
        column = getattr(self, name)
        if value is not column:
            column[...] = value

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> NDArray[Any]: ...


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.setflags(write=False)
    return view


def _grown(old: NDArray[Any], capacity: int) -> NDArray[Any]:
    new = np.zeros((*old.shape[:-1], capacity), old.dtype)
    new[..., : old.shape[-1]] = old
    return new


class _Block:
    """The arrays of one component type."""

    def __init__(self, table: "Table", kind: type[Columnar]) -> None:
        self.table, self.kind = table, kind
        types = kind._types
        self.float_names = [name for name in types if types[name] is float]
        self.floats = np.zeros((len(self.float_names), 0))
        self.others: dict[str, NDArray[Any]] = {
            name: np.zeros(0, types[name]) for name in types if types[name] is not float
        }
        self.others["present"] = np.zeros(0, bool)
        self.grow(len(table.entities))

    def grow(self, capacity: int) -> None:
        self.floats = _grown(self.floats, capacity)
        self.others = {name: _grown(array, capacity) for name, array in self.others.items()}
        self.arrays = self.others | dict(zip(self.float_names, self.floats, strict=True))
        # Slices of these need no flag set on each, which would cost more than the slicing.
        whole = {"floats": self.floats, "entities": self.table.entities, **self.others}
        locked = {name: _read_only(array) for name, array in whole.items()}
        fixed = {name: locked[name] for name in ("entities", "present")}
        self._sources = {False: locked, True: whole | fixed}
        # As things come and go, a table keeps returning to the same few sizes.
        self._views = lru_cache(_SIZES_KEPT)(self._slice)

    def read(self, entity: int, field: str) -> Any:
        return self.arrays[field].item(self.table.rows[entity])

    def write(self, entity: int, field: str, value: Any) -> None:
        self.table.before_write(entity, self.kind)
        self.arrays[field][self.table.rows[entity]] = value

    def take(self, row: int) -> dict[str, Any]:
        """Empty a row, and give what it held."""
        values = dict(zip(self.float_names, self.floats[:, row].tolist(), strict=True))
        for name, array in self.others.items():
            values[name] = array.item(row)
        del values["present"]
        self.clear(row)
        return values

    def clear(self, row: int) -> None:
        self.floats[:, row] = 0
        for array in self.others.values():
            array[row] = 0

    def move(self, source: int, target: int) -> None:
        self.floats[:, target] = self.floats[:, source]
        for array in self.others.values():
            array[target] = array[source]

    def columns(self, writable: bool) -> Columns:
        columns = self._views(len(self.table.rows), writable)
        views, flags = vars(columns), columns.present.tobytes()
        start, stop = max(flags.find(1), 0), flags.rfind(1) + 1
        views["span"] = span = slice(start, stop)
        views["in_span"] = flags.find(0, start, stop) < 0 or columns.present[span]
        return columns

    def _slice(self, rows: int, writable: bool) -> Columns:
        views = {name: array[..., :rows] for name, array in self._sources[writable].items()}
        return Columns(**views, **dict(zip(self.float_names, views["floats"], strict=True)))


class Table:
    """Rows shared by several component types. Removing a row moves the last one into its place."""

    def __init__(self, before_write: Callable[[int, type], None]) -> None:
        self.before_write = before_write
        self.rows: dict[int, int] = {}
        self.entities = np.zeros(16, np.int64)
        self.blocks: dict[type[Columnar], _Block] = {}

    def block(self, kind: type[Columnar]) -> _Block:
        if (block := self.blocks.get(kind)) is None:
            block = self.blocks[kind] = _Block(self, kind)
        return block

    def attach(self, entity: int, component: Columnar) -> None:
        if entity not in self.rows:
            self._add_row(entity)
        block, row = self.block(type(component)), self.rows[entity]
        for name, value in component._values.items():
            block.arrays[name][row] = value
        block.arrays["present"][row] = True
        component._home, component._entity = block, entity

    def detach(self, entity: int, component: Columnar) -> None:
        """Give the component its values back, so that it can still be read."""
        values = self.blocks[type(component)].take(self.rows[entity])
        component._values, component._home = values, None

    def drop_row(self, entity: int) -> None:
        row = self.rows.pop(entity)
        last = len(self.rows)
        if row != last:
            self.entities[row] = moved = self.entities.item(last)
            self.rows[moved] = row
        for block in self.blocks.values():
            if row != last:
                block.move(last, row)
            block.clear(last)

    def _add_row(self, entity: int) -> None:
        row = len(self.rows)
        if row == len(self.entities):
            self.entities = np.resize(self.entities, 2 * row)
            for block in self.blocks.values():
                block.grow(2 * row)
        self.rows[entity], self.entities[row] = row, entity
