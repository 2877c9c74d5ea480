"""Outlines round the thing that a screen has selected, and the one under its mouse."""

import cmath
import math

import numpy as np

from thumbdrive.components import CarSpec, Destination, Motion, Prop, Screen, Selection, Tint, View
from thumbdrive.systems.camera.projection import lean
from thumbdrive.systems.render.cars import poses
from thumbdrive.systems.render.easel import Easel
from thumbdrive.systems.render.palettes import SHADOW
from thumbdrive.systems.render.quads import NO_QUADS, Quads, boxes
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

SELECTED: Tint = (255, 211, 51, 255)
HOVERED: Tint = (255, 255, 255, 190)


@system(Stage.RENDER)
def draw_markers(world: World) -> None:
    if canvas := world.resource(Easel).canvas:
        view = canvas.view
        entity = world.named(Screen, view.screen)
        selection, screen = world.find(entity, Selection), world.find(entity, Screen)
        if selection and screen:
            dp = screen.dp * view.camera.distance / max(screen.height, 1)
            if selection.hovered not in (None, selection.selected):
                canvas.paint(_marker(world, selection.hovered, view, dp, HOVERED))
            if selection.selected is not None:
                canvas.paint(_marker(world, selection.selected, view, dp, SELECTED))
            if goal := world.find(selection.selected, Destination):
                for size in (3.0, 0.0):
                    canvas.paint(
                        _outline(complex(goal.x, goal.y), size, size, 0, size, dp, SELECTED)
                    )


def _marker(world: World, entity: int | None, view: View, dp: float, tint: Tint) -> Quads:
    if entity is not None and world.has(entity, Motion) and (spec := world.find(entity, CarSpec)):
        x, y, heading = poses(world, view.alpha)[:, world.row(entity, Motion)]
        return _outline(
            complex(x, y), spec.length, spec.width, math.radians(heading), 0.4, dp, tint
        )
    if (prop := world.find(entity, Prop)) is None:
        return NO_QUADS
    kind, foot = prop.kind, complex(prop.x, prop.y)
    rise = (foot - complex(view.camera.x, view.camera.y)) * lean(view.camera, kind.height)
    wide = 2 * max(kind.radius, kind.crown)
    if kind.length:
        return _outline(
            foot + rise, kind.length + wide, wide, math.radians(prop.heading), 0.3, dp, tint
        )
    # From the foot to the far side of the crown.
    back, ahead = max(kind.radius, wide / 2 - abs(rise)), abs(rise) + wide / 2
    middle = foot + cmath.rect((ahead - back) / 2, cmath.phase(rise))
    return _outline(middle, back + ahead, wide, cmath.phase(rise), wide, dp, tint)


def _outline(
    centre: complex, long: float, wide: float, angle: float, radius: float, dp: float, tint: Tint
) -> Quads:
    """A bright line on a dark one, so that it shows on snow and on asphalt."""
    gap = dp * np.array([7.0, 6.0])
    return boxes(
        [centre.real] * 2, centre.imag, long + 2 * gap, wide + 2 * gap, [(*SHADOW, 120), tint],
        angle=angle, radius=radius + gap, outline=dp * np.array([4.5, 2.5]),
    )  # fmt: skip
