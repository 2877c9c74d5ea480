"""The word mark, in letters built from a few strokes, and slanted for speed."""

import shapely
from PIL import Image
from shapely import affinity

from thumbdrive.assets.source.sheet import Shape, Sheet, moved, polygon, slab, union

_WEIGHT = 3.1  # of a stroke; a letter is 12 high
_TOP, _FOOT, _WAIST = 12 - _WEIGHT / 2, _WEIGHT / 2, 6.0
_STEM: list[tuple[float, float]] = [(0, -2), (0, 14)]
_LETTERS: dict[str, list[list[tuple[float, float]]]] = {
    "T": [[(0, _TOP), (10, _TOP)], [(5, _TOP), (5, 0)]],
    "H": [_STEM, [(0, _WAIST), (6.4, _WAIST)], [(6.4, 0), (6.4, 12)]],
    "U": [[(0, 12), (0, 3), (1.4, _FOOT), (5, _FOOT), (6.4, 3), (6.4, 12)]],
    "M": [_STEM, [(0.2, 13), (4.8, 5.2), (9.4, 13)], [(9.6, 0), (9.6, 12)]],
    "B": [
        _STEM,
        [(0, _TOP), (5, _TOP), (6.2, 9.4), (6.2, 7.6), (4.6, _WAIST), (0, _WAIST)],
        [(4.6, _WAIST), (6.4, 4.4), (6.4, 2.7), (5.2, _FOOT), (0, _FOOT)],
    ],
    "D": [_STEM, [(0, _TOP), (4.6, _TOP), (6.4, 8.7), (6.4, 3.3), (4.6, _FOOT), (0, _FOOT)]],
    "R": [
        _STEM,
        [(0, _TOP), (5, _TOP), (6.3, 9.3), (6.3, 6.8), (5, 5.5), (0, 5.5)],
        [(3.6, 5.2), (7.2, -2)],
    ],
    "I": [_STEM],
    "V": [[(-0.7, 14), (3.8, 0.4), (8.3, 14)]],
    "E": [_STEM, [(0, _TOP), (7.2, _TOP)], [(0, _WAIST), (6, _WAIST)], [(0, _FOOT), (7.2, _FOOT)]],
}


def logo() -> Image.Image:
    letters, pen = [], 0.0
    for name in "THUMBDRIVE":
        lines = shapely.MultiLineString(_LETTERS[name])
        letter = lines.buffer(_WEIGHT / 2, cap_style="flat") & shapely.box(-9, 0, 20, 12)
        letters.append(moved(letter, pen - letter.bounds[0], 0))
        pen = letters[-1].bounds[2] + (0.5 if name in "TIV" else 1.1)
    end = letters[-1].bounds[2]
    squares = [(column, row) for column in range(10) for row in range(2) if (column + row) % 2]
    flag = union(*(slab(end - 1 - 2 * x, -2.8 - 2 * y, 2, 2) for x, y in squares))
    trail = polygon([(0, -1.8), (end - 21.5, -1.8), (end - 21.5, -5.8), (0, -2.6)])

    def placed(shape: Shape) -> Shape:
        return moved(affinity.skew(shape, 14, origin=(0, 3)), -end / 2 - 0.5, -2.9)

    thumb, drive = placed(union(*letters[:5])), placed(union(*letters[5:]))
    flag, trail = placed(flag), placed(trail)
    sheet = Sheet(112, 28, 1440 / 112)
    edge = union(thumb, drive, flag, trail).convex_hull.buffer(1.4)
    sheet.paint(moved(edge, 0.3, -0.6), "05070f", 0.5, blur=0.8)
    sheet.paint(edge, "10162a")
    lower = slab(0, -3, 120, 10)
    sheet.paint(thumb | flag, "ffffff")
    sheet.paint(lower, "b9cdee", 0.8, blur=2, within=thumb)
    sheet.paint(drive, "ffd333")
    sheet.paint(lower, "ff7d22", blur=2.4, within=drive)
    sheet.paint(trail, "e5372e")
    return sheet.image()
