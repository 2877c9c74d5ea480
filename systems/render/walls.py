"""`Wall` entities, as striped barriers."""

from dataclasses import dataclass, field

import numpy as np

from thumbdrive.components import Tint, Track, Wall
from thumbdrive.systems.render.easel import Easel
from thumbdrive.systems.render.palettes import PAINT, SHADOW, palette
from thumbdrive.systems.render.quads import SUN, as_complex, distinct
from thumbdrive.systems.render.ribbons import Shape, corners, join, ribbon
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_BLOCKS = 8.0  # m, for one of each colour


@dataclass(slots=True)
class _Walls:
    """A resource. `shapes` is replaced on any change, which tells each renderer to upload it."""

    shapes: dict[int, tuple[Shape, Shape, Shape]] = field(default_factory=dict)


@system(Stage.RENDER)
def draw_walls(world: World) -> None:
    if canvas := world.resource(Easel).canvas:
        walls = world.resource(_Walls)
        if changed := world.changes(Wall):
            walls.shapes = dict(walls.shapes)
            for entity in changed:
                walls.shapes.pop(entity, None)
                if (wall := world.find(entity, Wall)) and wall.points:
                    walls.shapes[entity] = _shapes(wall, palette(world.single(Track)).wall)
        parts = walls.shapes.values()
        canvas.draw_static(
            "walls", walls.shapes, lambda: [join(p[n] for n in range(3) for p in parts)]
        )


def _shapes(wall: Wall, tint: Tint) -> tuple[Shape, Shape, Shape]:
    """Its shadow, sides and top."""
    path, width = distinct(as_complex(wall.points)), 2 * wall.radius
    if len(path) == 1:
        path = path + np.array([-0.01, 0.01])
    if path[0] != path[-1]:
        # Cars hit a round cap beyond each end.
        path[[0, -1]] += 0.8 * wall.radius * np.sign(path[[0, -1]] - path[[1, -2]])
    line, out, metres = corners(path)
    along = metres / metres[-1] * max(round(metres[-1] / _BLOCKS), 1)
    return (
        ribbon(
            line + 0.4 * SUN, out, width + 0.3, (*SHADOW, 90), soft=0.45, where=np.diff(metres) > 0
        ),
        ribbon(line, out, width, _dimmed(tint), odd=_dimmed(PAINT), along=along),
        ribbon(line - 0.1 * width * SUN, out, 0.6 * width, tint, odd=PAINT, along=along),
    )


def _dimmed(tint: Tint) -> Tint:
    return round(tint[0] * 0.62), round(tint[1] * 0.64), round(tint[2] * 0.72), 255
