"""A grid over the props, so that a pick looks only at those nearby."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from thumbdrive.components import Prop
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_CELL = 8.0  # m

_Cell = tuple[int, int]


@dataclass(slots=True)
class PropIndex:
    """Each prop's foot, filed under the cell that it stands in."""

    cells: dict[_Cell, dict[int, complex]] = field(default_factory=dict)
    homes: dict[int, _Cell] = field(default_factory=dict)
    tallest: float = 0.0  # m, of any prop so far
    widest: float = 0.0  # m from a prop's axis to its furthest part

    def add(self, entity: int, prop: Prop) -> None:
        cell = self.homes[entity] = int(prop.x // _CELL), int(prop.y // _CELL)
        self.cells.setdefault(cell, {})[entity] = complex(prop.x, prop.y)
        kind = prop.kind
        self.tallest = max(self.tallest, kind.height)
        self.widest = max(self.widest, kind.crown, kind.radius + kind.length / 2)

    def discard(self, entity: int) -> None:
        if (cell := self.homes.pop(entity, None)) is not None:
            del self.cells[cell][entity]
            if not self.cells[cell]:
                del self.cells[cell]

    def within(self, centre: complex, radius: float) -> list[int]:
        """The props whose feet are in this circle."""
        columns, rows = _span(centre.real, radius), _span(centre.imag, radius)
        cells = self.cells
        near: Iterable[dict[int, complex]] = cells.values()
        if len(columns) * len(rows) < len(cells):
            near = [cell for x in columns for y in rows if (cell := cells.get((x, y)))]
        return [
            entity for cell in near for entity, foot in cell.items() if abs(foot - centre) <= radius
        ]


def _span(centre: float, radius: float) -> range:
    return range(int((centre - radius) // _CELL), int((centre + radius) // _CELL) + 1)


@system(Stage.GESTURE)
def index_props(world: World) -> None:
    """Keeps the grid that `pick` uses. Without this system, only cars can be picked."""
    if changed := world.changes(Prop):
        index = world.resource(PropIndex)
        for entity in changed:
            index.discard(entity)
            if prop := world.find(entity, Prop):
                index.add(entity, prop)
