"""`Decal` entities: pictures that lie in the world."""

import math

import numpy as np

from thumbdrive.components import Decal
from thumbdrive.systems.camera.projection import wrap
from thumbdrive.systems.render.easel import Easel
from thumbdrive.systems.render.quads import image_kind
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World


@system(Stage.RENDER)
def draw_decals(world: World) -> None:
    if (decals := world.each(Decal)) and (canvas := world.resource(Easel).canvas):
        view, quads = canvas.view, []
        left, bottom, right, top = view.bounds
        for _, decal in decals:
            x, y, heading, size = decal.x, decal.y, decal.heading, max(decal.width, decal.height)
            if size > 0 and left - size < x < right + size and bottom - size < y < top + size:
                if decal.last:
                    back = 1 - view.alpha
                    x, y = x - (x - decal.last[0]) * back, y - (y - decal.last[1]) * back
                    heading -= wrap(heading - decal.last[2]) * back
                form = (math.radians(heading), image_kind(decal.image), 0, 0)
                region = canvas.atlas.image(decal.image, size / view.pixel)
                quads.append((x, y, decal.width, decal.height, *form, *region, *decal.tint))
        canvas.paint(np.array(quads, np.float32))
