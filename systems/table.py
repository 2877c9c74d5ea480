"""The storage behind `Columnar` components."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from thumbdrive.components import Columnar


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


def _view(array: NDArray[Any], rows: int, writable: bool) -> NDArray[Any]:
    view = array[..., :rows]
    if not writable:
        view.setflags(write=False)
    return view


class _Block:
    """The arrays of one component type."""

    def __init__(self, table: "Table", kind: type[Columnar]) -> None:
        self.table, self.kind = table, kind
        types = kind._types
        self.float_names = [name for name in types if types[name] is float]
        self.storage: dict[str, NDArray[Any]] = {
            "floats": np.zeros((len(self.float_names), 0)),
            "present": np.zeros(0, bool),
            **{name: np.zeros(0, types[name]) for name in types if types[name] is not float},
        }
        self.views: dict[bool, Columns] = {}
        self.grow(len(table.entities))

    def grow(self, capacity: int) -> None:
        for name, old in self.storage.items():
            self.storage[name] = np.zeros((*old.shape[:-1], capacity), old.dtype)
            self.storage[name][..., : old.shape[-1]] = old
        self.arrays = self.storage | dict(
            zip(self.float_names, self.storage["floats"], strict=True)
        )

    def read(self, entity: int, field: str) -> Any:
        return self.arrays[field].item(self.table.rows[entity])

    def write(self, entity: int, field: str, value: Any) -> None:
        self.table.before_write(entity, self.kind)
        self.arrays[field][self.table.rows[entity]] = value

    def columns(self, writable: bool) -> Columns:
        if (columns := self.views.get(writable)) is None:
            rows = len(self.table.rows)
            views = {name: _view(array, rows, writable) for name, array in self.arrays.items()}
            present = views["present"] = _view(self.arrays["present"], rows, False)
            flags = present.tobytes()
            columns = self.views[writable] = Columns(
                entities=_view(self.table.entities, rows, False),
                span=slice(max(flags.find(1), 0), flags.rfind(1) + 1),
                **views,
            )
        return columns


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
        block.views.clear()
        component._home, component._entity = block, entity

    def detach(self, entity: int, component: Columnar) -> None:
        """Give the component its values back, so that it can still be read."""
        component._values, component._home = component.as_dict(), None
        block, row = self.blocks[type(component)], self.rows[entity]
        for array in block.storage.values():
            array[..., row] = 0
        block.views.clear()

    def drop_row(self, entity: int) -> None:
        row = self.rows.pop(entity)
        last = len(self.rows)
        if row != last:
            self.entities[row] = moved = self.entities.item(last)
            self.rows[moved] = row
        for block in self.blocks.values():
            for array in block.storage.values():
                array[..., row] = array[..., last]
                array[..., last] = 0
            block.views.clear()

    def _add_row(self, entity: int) -> None:
        row = len(self.rows)
        if row == len(self.entities):
            self.entities = np.resize(self.entities, 2 * row)
            for block in self.blocks.values():
                block.grow(2 * row)
        self.rows[entity], self.entities[row] = row, entity
        for block in self.blocks.values():
            block.views.clear()
