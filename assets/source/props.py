"""Props from above, in metres, and the walls of those that are buildings.

Plants and rocks are turned at random, so they are lit from straight above.
"""

from collections.abc import Iterator

import numpy as np
import shapely
from PIL import Image
from shapely import affinity

from thumbdrive.assets.source.buildings import buildings
from thumbdrive.assets.source.sheet import (
    Shape,
    Sheet,
    arc,
    around,
    disc,
    moved,
    polygon,
    slab,
    smooth,
    stroke,
    turned,
    union,
)

_INK = "1b2233"


def props() -> Iterator[tuple[str, Image.Image]]:
    for draw in (cone, barrier, tyres, rock, hay, boat, lamp, lamp_head, tree, bush, palm, cactus):
        yield draw.__name__, draw().image()
    yield "mesa", mesa().image()
    yield "pine", _pine(("1a5436", "2f7f48", "4a9c58")).image()
    yield "pine_snowy", _pine(("1f5646", "33785c", "f4f9ff")).image()
    yield from buildings()


def cone() -> Sheet:
    sheet = Sheet(0.8, 0.8, 200)
    sheet.paint(slab(0, 0, 0.78, 0.78, 0.16), "8a2c08")
    sheet.paint(slab(0, 0, 0.7, 0.7, 0.13), "ff6e1a")
    sheet.paint(disc(0, 0, 0.33), "7a2808", 0.5, blur=0.015)
    for radius, colour in ((0.31, "ff7d22"), (0.25, "ffffff"), (0.13, "ff8f35"), (0.05, "7a2808")):
        sheet.paint(disc(0, 0, radius), colour)
    return sheet


def barrier() -> Sheet:
    sheet, block = Sheet(3.9, 0.9, 80), slab(0, 0, 3.9, 0.9, 0.26)
    face = block.buffer(-0.05)
    sheet.paint(block, _INK)
    sheet.paint(face, "f6f3ec")
    stripes = [affinity.skew(slab(x, 0, 0.55, 1), 32) for x in np.arange(-1.65, 2, 1.1)]
    sheet.paint(union(*stripes), "e5372e", within=face)
    sheet.paint(face - slab(0, 0, 3.45, 0.36, 0.12), _INK, 0.28)
    return sheet


def tyres() -> Sheet:
    sheet = Sheet(1.4, 1.4, 110)
    rings = (
        (0.69, "14171f"),
        (0.63, "f4f4f4"),
        (0.44, "a8a8a8"),
        (0.36, "2e3340"),
        (0.27, "0b0d12"),
    )
    for radius, colour in rings:
        sheet.paint(disc(0, 0, radius), colour)
    return sheet


def rock() -> Sheet:
    """A boulder, with two that have broken off it."""
    sheet, rng = Sheet(2.6, 2.6, 72), np.random.default_rng(6)
    for middle, size in ((0.72 - 0.62j, 0.5), (-0.3 - 0.85j, 0.42), (-0.05 + 0.3j, 1.0)):
        turns = np.exp(2j * np.pi * (np.arange(6) + rng.uniform(0, 0.55, 6)) / 6)
        spokes = size * rng.uniform(0.85, 1, 6) * turns
        rim = [(middle.real + 1.25 * spoke.real, middle.imag + spoke.imag) for spoke in spokes]
        ridge = [
            (middle.real + size * x, middle.imag + size * y) for x, y in ((0.4, 0.2), (-0.45, 0.1))
        ]
        outline = polygon(rim, 0.12 * size)
        sheet.paint(outline.buffer(0.04), "585858")
        for side, grey in enumerate(("b0", "e0", "ff", "d4", "a0", "88")):
            tops = (ridge[(side - 1) % 6 in (2, 3, 4)], ridge[side in (2, 3, 4)])
            facet = shapely.MultiPoint([rim[side - 1], rim[side], *tops]).convex_hull
            sheet.paint(facet.buffer(0.01), grey * 3, within=outline)
    return sheet


def mesa() -> Sheet:
    """One bed of sandstone. Several are stacked."""
    sheet, rng = Sheet(2, 2, 160), np.random.default_rng(8)
    rim = rng.uniform(0.8, 1, 17) * np.exp(
        2j * np.pi * (np.arange(17) + rng.uniform(0, 0.5, 17)) / 17
    )
    bed = polygon(zip(rim.real, rim.imag, strict=True), 0.06)
    for inset, colour in ((0, "7e3f26"), (0.025, "b4603a"), (0.085, "e39a62"), (0.11, "d4824e")):
        sheet.paint(bed.buffer(-inset), colour)
    for x, y, size in rng.uniform((-0.4, -0.4, 0.1), (0.4, 0.4, 0.26), (7, 3)):
        sheet.paint(disc(x, y, size), "e8a870", 0.4, blur=0.05)
    cracks = [
        np.cumsum(rng.uniform(-0.14, 0.14, (4, 2)), 0) + rng.uniform(-0.4, 0.4, 2) for _ in range(6)
    ]
    sheet.paint(union(*(stroke(crack, 0.014) for crack in cracks)), "9c5030", 0.7)
    sheet.paint(union(*(disc(x, y, 0.03) for x, y in rng.uniform(-0.5, 0.5, (6, 2)))), "7c8a42")
    return sheet


def hay() -> Sheet:
    sheet, bale = Sheet(2.2, 1.3, 80), slab(0, 0, 2.2, 1.3, 0.24)
    sheet.paint(bale, "a47a25")
    sheet.paint(bale.buffer(-0.12), "eec95c", blur=0.06, within=bale)
    straws = np.random.default_rng(1).uniform((-0.8, -0.5), (0.8, 0.5), (36, 2))
    sheet.paint(union(*(slab(x, y, 0.4, 0.03) for x, y in straws[:18])), "c79c36")
    sheet.paint(union(*(slab(x, y, 0.4, 0.03) for x, y in straws[18:])), "fbe493")
    sheet.paint(slab(-0.5, 0, 0.07, 1.3) | slab(0.5, 0, 0.07, 1.3), "7d4a1e")
    return sheet


def boat() -> Sheet:
    sheet = Sheet(9.8, 3.4, 40)
    side = [(5.0, 0.05), (3.4, 1.2), (0.8, 1.75), (-4.4, 1.55), (-4.8, 1.4), (-4.8, 0.6)]
    hull = smooth(side + [(x, -y) for x, y in reversed(side)])
    sheet.paint(hull, "33507a")
    sheet.paint(hull.buffer(-0.08), "fffaea")
    deck = hull.buffer(-0.32)
    sheet.paint(deck, "cf9d62")
    sheet.paint(union(*(slab(0, y / 4, 10, 0.035) for y in range(-5, 6))), "a87744", within=deck)
    sheet.paint(slab(-3.85, 0, 0.7, 2.1, 0.2), "e8e8e8")
    sheet.paint(slab(-0.3, 0, 4.6, 2.4, 0.7), _INK, 0.4, blur=0.1)
    sheet.paint(smooth([(2.5, 0), (1.8, 1.1), (-2, 1.15), (-2, -1.15), (1.8, -1.1)]), "1d3556")
    sheet.paint(slab(-0.7, 0, 3.5, 2.0, 0.45), "fffaea")
    sheet.paint(slab(-1.2, 0, 2.0, 1.6, 0.25), "e8e8e8")
    sheet.paint(slab(3.0, 0, 0.6, 0.6, 0.12), "1d3556")
    return sheet


def lamp() -> Sheet:
    """From the side, as a toolbar shows it. In the world it is a pole and `lamp_head`."""
    sheet = Sheet(10, 10, 16)
    bend = [(x - 0.4, y + 2.6) for x, y in arc(1.6, 180, 90)]
    sheet.paint(
        polygon([(0.6, 3.6), (2.8, 3.6), (4.6, -1.5), (-1.2, -1.5)]), "ffe27a", 0.35, blur=0.3
    )
    sheet.paint(
        stroke([(-2, -4.4), *bend, (1, 4.2)], 0.7) | slab(-2, -4.2, 1.7, 1.4, 0.3), "c3cbda"
    )
    sheet.paint(slab(1.7, 3.5, 2.2, 1.0, 0.45), "ffe27a")
    sheet.paint(slab(1.7, 4.2, 3.0, 1.0, 0.45), "e6ebf4")
    return sheet


def lamp_head() -> Sheet:
    sheet = Sheet(1.6, 1.6, 80)
    sheet.paint(disc(0, 0, 0.78), "39435a")
    sheet.paint(disc(0, 0, 0.68), "ffeca6")
    sheet.paint(around(slab(0, 0, 1.4, 0.08), 3) | disc(0, 0, 0.42), "56627c")
    sheet.paint(disc(0, 0, 0.28), "aab5ca", blur=0.04)
    return sheet


def tree() -> Sheet:
    return _foliage(3.0, 2, ("1f5a30", "2f7a38", "479a3e", "6fba4a", "9bd462"))


def bush() -> Sheet:
    sheet = _foliage(1.2, 5, ("23602f", "36823a", "4f9f40", "72b84c", "98cf60"))
    berries = np.random.default_rng(4).uniform(-0.65, 0.65, (8, 2))
    sheet.paint(union(*(disc(x, y, 0.07) for x, y in berries)), "ffc7de")
    return sheet


def palm() -> Sheet:
    sheet = Sheet(5.6, 5.6, 48)
    for count, length, twist, dark, light in (
        (7, 2.78, 0, "1f6a38", "2f8c43"),
        (6, 2.15, 24, "3a9a40", "66bf4e"),
    ):
        x = np.linspace(0, 1, 21)
        spine = 0.14 * np.sin(np.pi * x)
        width = 0.19 * np.sin(np.pi * x**1.2) ** 0.7 * np.where(np.arange(21) % 2, 0.6, 1)
        halves = [
            shapely.make_valid(
                polygon([*zip(x, spine, strict=True), *zip(x[::-1], edge[::-1], strict=True)])
            )
            for edge in (spine + width, spine - width)
        ]
        left, right = (
            turned(
                around(affinity.scale(half, length, length, origin=(0, 0)).buffer(0.02), count),
                twist,
            )
            for half in halves
        )
        sheet.paint(left | right, "123f28", 0.6, blur=0.05)
        sheet.paint(left, dark)
        sheet.paint(right, light)
    sheet.paint(around(disc(0.17, 0, 0.17), 3), "7a4d24")
    return sheet


def cactus() -> Sheet:
    sheet = Sheet(2.6, 2.6, 64)
    arms = [(0.92, 0.1, 0.34), (-0.6, 0.72, 0.3), (-0.5, -0.8, 0.32)]
    sheet.paint(union(*(stroke([(0, 0), (x, y)], 0.44) for x, y, _ in arms)), "2c6a40")
    for x, y, radius in (*arms, (0, 0, 0.52)):
        sheet.paint(disc(x, y, radius + 0.03), "1f5233")
        sheet.paint(disc(x, y, radius - 0.03), "4c9a52")
        sheet.paint(moved(around(slab(0, 0, 1.7 * radius, 0.05), 5), x, y), "8fca74")
    sheet.paint(around(disc(0.1, 0, 0.09), 5), "ff7fa8")
    return sheet


def _foliage(radius: float, seed: int, greens: tuple[str, ...]) -> Sheet:
    """Clumps of leaves, smaller and lighter toward the top."""
    sheet, rng = Sheet(2, 2, 48 * radius**0.8 + 20), np.random.default_rng(seed)

    def clumps(count: int, out: float, size: float) -> list[Shape]:
        turns = (np.arange(count) + rng.uniform(-0.2, 0.2, count) + rng.random()) * 360 / count
        return [turned(disc(out, 0, size * rng.uniform(0.8, 1)), turn) for turn in turns]

    crown = union(disc(0, 0, 0.75), *clumps(11, 0.7, 0.29))
    sheet.paint(crown, greens[0])
    sheet.paint(crown.buffer(-0.035), greens[1])
    for level, (count, out, size) in enumerate(((9, 0.52, 0.27), (5, 0.27, 0.25)), 2):
        tier = union(disc(0, 0, out), *clumps(count, out, size))
        sheet.paint(tier.buffer(0.03), greens[0], 0.4, blur=0.03, within=crown)
        sheet.paint(tier, greens[level])
        sheet.paint(union(*clumps(count, out + 0.06, 0.075)), greens[level + 1], 0.8)
    return sheet


def _pine(greens: tuple[str, ...]) -> Sheet:
    sheet = Sheet(2, 2, 116)
    for tier, colour in enumerate(greens):
        reach, count = (1.04, 0.86, 0.62)[tier], 10
        turns = np.arange(2 * count) * np.pi / count
        points = np.where(np.arange(2 * count) % 2, 0.74, 1) * reach * np.exp(1j * turns)
        boughs = polygon(zip(points.real, points.imag, strict=True), 0.03)
        sheet.paint(boughs, colour)
        facets = [
            polygon([(0, 0), (a.real, a.imag), (b.real, b.imag)]) for a, b in points.reshape(-1, 2)
        ]
        sheet.paint(union(*facets), "0d2f46", 0.13, within=boughs)
    return sheet
