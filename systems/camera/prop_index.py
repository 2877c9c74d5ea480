"""A grid over the props, so that a pick looks only at those nearby."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product

from thumbdrive.components import Prop
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_CELL = 8.0  # m

_Cell = tuple[int, int]
_Entries = dict[int, tuple[complex, float]]


@dataclass(slots=True)
class PropIndex:
    """Each prop's foot and extent, filed under the cell that it stands in."""

    cells: dict[_Cell, _Entries] = field(default_factory=dict)
    homes: dict[int, _Cell] = field(default_factory=dict)
    tallest: float = 0.0  # m, of any prop so far
    widest: float = 0.0  # m, the greatest extent so far: from a prop's axis to its furthest part

    def add(self, entity: int, prop: Prop) -> None:
        cell = self.homes[entity] = int(prop.x // _CELL), int(prop.y // _CELL)
        kind = prop.kind
        half_width = max(kind.radius, kind.crown)
        extent = math.hypot(kind.length / 2 + half_width, half_width)
        self.cells.setdefault(cell, {})[entity] = complex(prop.x, prop.y), extent
        self.tallest, self.widest = max(self.tallest, kind.height), max(self.widest, extent)

    def discard(self, entity: int) -> None:
        if (cell := self.homes.pop(entity, None)) is not None:
            del self.cells[cell][entity]
            if not self.cells[cell]:
                del self.cells[cell]

    def within(self, centre: complex, radius: float) -> list[int]:
        """The props that may reach into this circle, were they to stand upright."""
        furthest, cells = radius + self.widest, self.cells
        columns, rows = _span(centre.real, furthest), _span(centre.imag, furthest)
        near: Iterable[_Entries] = cells.values()
        if len(columns) * len(rows) < len(cells):
            near = filter(None, map(cells.get, product(columns, rows)))
        return [
            entity
            for cell in near
            for entity, (foot, extent) in cell.items()
            if abs(foot - centre) <= radius + extent
        ]


def _span(centre: float, radius: float) -> range:
    return range(int((centre - radius) // _CELL), int((centre + radius) // _CELL) + 1)


@system(Stage.GESTURE, on=(Prop,))
def index_props(world: World) -> None:
    """Keeps the grid that `pick` uses. Without this system, only cars can be picked."""
    if changed := world.changes(Prop):
        index = world.resource(PropIndex)
        for entity in changed:
            index.discard(entity)
            if prop := world.find(entity, Prop):
                index.add(entity, prop)
