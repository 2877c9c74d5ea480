"""Roofs from above and walls from outside, in metres. Greys take each building's own colour."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from thumbdrive.assets.source.sheet import Shape, Sheet, disc, polygon, slab, union

_SHADE, _GLASS = "101828", "2b4a72"


def buildings() -> Iterator[tuple[str, Image.Image]]:
    for draw in (
        house, house_wall, cabin, cabin_wall, warehouse, warehouse_wall, container,
        container_wall, stand, stand_wall, tower, tower_wall,
    ):  # fmt: skip
        yield draw.__name__, draw().image()


def house() -> Sheet:
    sheet = _filled(11, 8, 30, "585858")
    ridge = [(-1.7, 0), (1.7, 0)]
    slopes = {
        "f0f0f0": [(-5.4, 3.9), (5.4, 3.9), *ridge[::-1]],
        "b4b4b4": [(-5.4, -3.9), (5.4, -3.9), *ridge[::-1]],
        "d8d8d8": [(-5.4, 3.9), (-5.4, -3.9), ridge[0]],
        "c4c4c4": [(5.4, 3.9), (5.4, -3.9), ridge[1]],
    }
    for grey, corners in slopes.items():
        sheet.paint(polygon(corners).buffer(-0.04), grey)
    for inset in np.arange(0.5, 3.8, 0.5):
        course = slab(0, 0, 10.8 - 1.9 * inset, 7.8 - 2 * inset)
        sheet.paint(course - course.buffer(-0.07), "000000", 0.16)
    _fitting(sheet, slab(2.4, 1.5, 1.0, 1.0), "d9cbb0")
    sheet.paint(slab(2.4, 1.5, 0.55, 0.55), _SHADE)
    _fitting(sheet, slab(-1, -2, 1.4, 1.1, 0.06), "8fc2ea")
    return sheet


def house_wall() -> Sheet:
    sheet = _filled(10, 6, 20, "f6ead0")
    windows = union(*(slab(x, y, 1.2, 1.5) for x in (-3.2, 0, 3.2) for y in (-1.3, 1.3)))
    sheet.paint(windows.buffer(0.16, join_style="mitre"), "ffffff")
    sheet.paint(windows, _GLASS)
    return _eaves(sheet, 10, 6)


def cabin() -> Sheet:
    sheet = _filled(8.8, 6.4, 30, "5a3822")
    sheet.paint(slab(0, 0, 8.6, 6.1, 0.45), "c6d7ee")
    sheet.paint(slab(0, 1.5, 8.6, 3.1, 0.3), "fbfdff", blur=0.04)
    sheet.paint(slab(0, -1.7, 7.6, 1.6, 0.7), "dce8f8", blur=0.3)
    _fitting(sheet, slab(-2.2, 1.2, 1.1, 1.1, 0.1), "8a7770")
    sheet.paint(slab(-2.2, 1.2, 0.55, 0.55), _SHADE)
    return sheet


def cabin_wall() -> Sheet:
    sheet = _filled(8, 4, 24, "a06a3c")
    sheet.paint(union(*(slab(0, y / 2, 8, 0.1) for y in range(-4, 5))), "5a3822")
    windows = slab(-2, -0.1, 1.4, 1.5) | slab(2, -0.1, 1.4, 1.5)
    sheet.paint(windows.buffer(0.15, join_style="mitre"), "4a2c18")
    sheet.paint(windows, "ffd878")
    return _eaves(sheet, 8, 4)


def warehouse() -> Sheet:
    sheet = _filled(22, 12, 20, "606060")
    sheet.paint(slab(0, 2.95, 21.7, 5.8), "ececec")
    sheet.paint(slab(0, -2.95, 21.7, 5.8), "c0c0c0")
    sheet.paint(_ribs(21.7, 11.7, 0.7), "000000", 0.13)
    for x in (-7.5, -2.5, 2.5, 7.5):
        for y in (-3.1, 3.1):
            _fitting(sheet, slab(x, y, 1.5, 3.0), "bfe2f8" if y > 0 else "92bfe0")
    for x in (-5, 0, 5):
        _fitting(sheet, disc(x, 0, 0.6), "b8c4dc")
        sheet.paint(disc(x, 0, 0.3), "56627c")
    return sheet


def warehouse_wall() -> Sheet:
    sheet = _filled(18, 7, 14, "b9684a")
    sheet.paint(union(*(slab(x, 0, 0.5, 7) for x in (-8.75, -3, 3, 8.75))), "94503a")
    for x in (-5.9, 0, 5.9):
        sheet.paint(slab(x, -1.6, 3.6, 3.8), "c3cde0")
        sheet.paint(union(*(slab(x, y / 2, 3.6, 0.1) for y in range(-6, 1))), "8792aa")
        sheet.paint(slab(x, 1.6, 3.6, 1.0), _GLASS)
    return _eaves(sheet, 18, 7)


def container() -> Sheet:
    sheet = _filled(9, 2.5, 32, "787878")
    sheet.paint(slab(0, 0, 8.84, 2.34), "f0f0f0")
    sheet.paint(_ribs(8.3, 1.95, 0.42), "000000", 0.2)
    sheet.paint(
        union(*(slab(x, y, 0.3, 0.3) for x in (-4.35, 4.35) for y in (-1.1, 1.1))), "505050"
    )
    return sheet


def container_wall() -> Sheet:
    sheet = _filled(6, 2.8, 32, "808080")
    sheet.paint(slab(0, 0, 5.8, 2.55), "d8d8d8")
    sheet.paint(_ribs(5.6, 2.3, 0.3), "000000", 0.22)
    return sheet


def stand() -> Sheet:
    """The crowd faces -y, under a striped awning."""
    sheet, rng = _filled(24, 9, 24, "4a5470"), np.random.default_rng(3)
    shirts = ("e5372e", "ffcb2e", "2f8cf0", "fff8e0", "35b56a", "ff7d22", "c05ce0")
    heads = ("f0c39a", "5a3822", "1b2233", "d9a441", "a06a3c")
    seats = []
    for y in np.arange(-3.6, 2, 1.1):
        sheet.paint(slab(0, y, 23.5, 0.92), "b4bed4")
        seats += [(x, y) for x in np.arange(-11.2, 11.3, 0.8) if abs(abs(x) - 4) > 0.5]
    sheet.paint(slab(-4, 0, 0.8, 8.4) | slab(4, 0, 0.8, 8.4), "ffe9a6", 0.7)
    crowd = (np.array(seats) + rng.uniform(-0.08, 0.08, (len(seats), 2)))[
        rng.random(len(seats)) < 0.85
    ]
    for shirt, group in zip(shirts, np.array_split(rng.permutation(crowd), 7), strict=True):
        sheet.paint(union(*(slab(x, y, 0.7, 0.5, 0.22) for x, y in group)), shirt)
    for head, group in zip(heads, np.array_split(rng.permutation(crowd), 5), strict=True):
        sheet.paint(union(*(disc(x, y - 0.1, 0.19) for x, y in group)), head)
    sheet.paint(slab(0, 2.6, 24, 3.2), _SHADE, 0.5, blur=0.25)
    for number, x in enumerate(np.arange(-11.25, 12, 1.5)):
        sheet.paint(slab(x, 3.5, 1.52, 2.4) | disc(x, 2.4, 0.75), ("f0f0f0", "fff8e0")[number % 2])
    sheet.paint(slab(0, 4.2, 24, 1.2), "000000", 0.15, blur=0.2)
    return sheet


def stand_wall() -> Sheet:
    sheet = _filled(24, 4, 12, "56627c")
    for number, colour in enumerate(("e5372e", "fff8e0", "2f8cf0", "ffcb2e", "fff8e0", "35b56a")):
        sheet.paint(slab(4 * number - 10, 0.3, 3.7, 2.6), colour)
        sheet.paint(slab(4 * number - 10, 0.3, 2.4, 0.7, 0.3), _SHADE, 0.6)
    return sheet


def tower() -> Sheet:
    sheet = Sheet(5.2, 5.2, 40)
    sheet.paint(slab(0, 0, 5.2, 5.2, 0.5), "1d3556")
    sheet.paint(slab(0, 0, 4.9, 4.9, 0.4), "6fb0e0")
    sheet.paint(slab(0, 0, 4.3, 4.3, 0.2), "e5372e")
    sheet.paint(slab(0, 0, 3.4, 3.4), "fff8e0")
    squares = [(x, y) for x in range(4) for y in range(4) if (x + y) % 2]
    sheet.paint(union(*(slab(0.8 * x - 1.2, 0.8 * y - 1.2, 0.8, 0.8) for x, y in squares)), _SHADE)
    return sheet


def tower_wall() -> Sheet:
    sheet = _filled(4, 16, 16, "f6ead0")
    sheet.paint(union(*(slab(0, y, 4, 2.2) for y in (-6.9, -2.3, 2.3))), "e5372e")
    sheet.paint(union(*(slab(0, y, 1.2, 1.2) for y in (-4.6, 0))) | slab(0, 6, 3.5, 2.4), _GLASS)
    return _eaves(sheet, 4, 16)


def _filled(width: float, height: float, scale: float, colour: str) -> Sheet:
    sheet = Sheet(width, height, scale)
    sheet.paint(slab(0, 0, 2 * width, 2 * height), colour)
    return sheet


def _ribs(width: float, height: float, pitch: float) -> Shape:
    count = int(width / pitch)
    return union(*(slab((n - (count - 1) / 2) * pitch, 0, pitch / 3, height) for n in range(count)))


def _fitting(sheet: Sheet, shape: Shape, colour: str) -> None:
    sheet.paint(shape.buffer(0.12), "000000", 0.4, blur=0.07)
    sheet.paint(shape, colour)


def _eaves(sheet: Sheet, width: float, height: float) -> Sheet:
    sheet.paint(slab(0, height / 2, 2 * width, 1.2), _SHADE, 0.5, blur=0.25)
    return sheet
