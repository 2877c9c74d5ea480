"""Lays widgets out in rows, down from the top of a panel."""

from dataclasses import dataclass

from thumbdrive.components import Widget
from thumbdrive.systems import World


@dataclass(slots=True)
class Rows:
    """`Rows(world, panel).add({"ok": [PushButton(), Label("OK")]})` adds a row of equal cells."""

    world: World
    panel: int
    top: float = 8  # dp from the panel's top to the next row
    margin: float = 10
    gap: float = 4

    def add(self, cells: dict[str, list[object]], height: float = 44) -> list[int]:
        """Widgets side by side, each a name and its components."""
        count, y = len(cells), -self.top - height / 2
        self.top += height + self.gap
        row = self.world.spawn(
            Widget(
                "row",
                (self.gap - 2 * self.margin, height),
                "top",
                (0, y),
                parent=self.panel,
                stretch=(1, 0),
                see_through=True,
            )
        )
        return [
            self.world.spawn(
                Widget(
                    name,
                    (-self.gap, 0),
                    parent=row,
                    stretch=(1 / count, 1),
                    shift=((index + 0.5) / count - 0.5, 0),
                ),
                *parts,
            )
            for index, (name, parts) in enumerate(cells.items())
        ]
