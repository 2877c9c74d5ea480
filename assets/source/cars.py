"""The cars, in metres, nose to +x. A car's colour tints the greys; anything with a hue keeps it."""

from collections.abc import Iterator

from PIL import Image

from thumbdrive.assets.source.sheet import (
    Points,
    Shape,
    Sheet,
    both_sides,
    disc,
    moved,
    polygon,
    slab,
    smooth,
    stroke,
    union,
)

_SCALE = 88  # px per metre
_PAINT, _LIGHT, _SHADE, _LINE = "f2f2f2", "ffffff", "707070", "2c2c2c"
_TRIM, _GLASS, _GLINT = "14192e", "1b3358", "7fb4e6"
_STRIPE, _LAMP, _TAIL = "fff8e0", "fff3b0", "c4161c"


def cars() -> Iterator[tuple[str, Image.Image]]:
    for draw in (classic, sport, rally, truck):
        yield draw.__name__, draw().image()


def classic() -> Sheet:
    """A sixties coupé, with twin stripes and chrome bumpers."""
    sheet = Sheet(4.4, 1.8, _SCALE)
    _wheels(sheet, (1.3, -1.25), 0.76, 0.72)
    sheet.paint(slab(0, 0, 4.4, 1.44, 0.2), "c5d4ea")
    body = _outline(
        [
            (2.16, 0.3),
            (2.1, 0.76),
            (1.4, 0.86),
            (0.2, 0.79),
            (-1.3, 0.87),
            (-2.1, 0.78),
            (-2.12, 0.4),
        ]
    )
    _body(sheet, body)
    sheet.paint(both_sides(slab(0, 0.12, 4.2, 0.13)), _STRIPE, within=body.buffer(-0.05))
    _panel(sheet, polygon([(0.85, 0.56), (1.95, 0.46), (1.95, -0.46), (0.85, -0.56)], 0.1))
    roof = _cabin(sheet, front=0.78, back=-1.5, roof=(0.18, -0.9), half=0.68)
    sheet.paint(both_sides(slab(0, 0.12, 4, 0.13)), _STRIPE, within=roof)
    _lamps(sheet, disc(1.94, 0.58, 0.13), slab(-2.03, 0.52, 0.11, 0.36, 0.04))
    return sheet


def sport() -> Sheet:
    """Mid-engined, with a narrow waist and a wing."""
    sheet = Sheet(4.4, 1.9, _SCALE)
    _wheels(sheet, (1.28, -1.3), 0.8, 0.74)
    sheet.paint(_outline([(2.22, 0.3), (2.12, 0.84), (1.5, 0.88), (-2.1, 0.7), (-2.2, 0.4)]), _TRIM)
    body = _outline(
        [(2.16, 0.22), (1.98, 0.76), (1.3, 0.95), (0.2, 0.76), (-0.5, 0.82), (-1.3, 0.99),
         (-2.1, 0.8), (-2.14, 0.4)]
    )  # fmt: skip
    _body(sheet, body)
    stripe = polygon(
        [(2.2, 0.07), (0.9, 0.11), (-2.2, 0.11), (-2.2, -0.11), (0.9, -0.11), (2.2, -0.07)]
    )
    sheet.paint(stripe, _STRIPE, within=body.buffer(-0.05))
    sheet.paint(
        both_sides(polygon([(1.6, 0.3), (1.2, 0.34), (1.15, 0.54), (1.42, 0.47)], 0.02)), _TRIM
    )
    sheet.paint(both_sides(polygon([(-0.45, 0.7), (-1.1, 0.8), (-1.1, 0.62)], 0.02)), _TRIM)
    roof = _cabin(sheet, front=0.92, back=-1.12, roof=(0.34, -0.68), half=0.58, taper=0.7)
    sheet.paint(stripe, _STRIPE, within=roof)
    _lamps(
        sheet,
        polygon([(2.02, 0.42), (1.88, 0.7), (1.55, 0.79), (1.76, 0.54)], 0.03),
        slab(-2.07, 0.5, 0.1, 0.44, 0.04),
    )
    _wing(sheet, -1.8, 0.34, 1.78)
    return sheet


def rally() -> Sheet:
    """A hatchback, with a lamp pod, a roof scoop and a number."""
    sheet = Sheet(4.0, 1.85, _SCALE)
    _wheels(sheet, (1.18, -1.18), 0.78, 0.72)
    body = _outline(
        [(1.94, 0.4), (1.86, 0.8), (1.2, 0.89), (0.65, 0.86), (0.55, 0.79), (-0.55, 0.79),
         (-0.65, 0.86), (-1.3, 0.9), (-1.94, 0.82), (-1.98, 0.4)]
    )  # fmt: skip
    _body(sheet, body)
    flash = polygon([(1.75, 0), (1.15, 0.62), (0.98, 0.62), (1.58, 0)])
    sheet.paint(both_sides(flash), _STRIPE)
    _cabin(sheet, front=0.88, back=-1.62, roof=(0.38, -1.35), half=0.66)
    sheet.paint(slab(0.12, 0, 0.24, 0.4, 0.05), _TRIM)
    sheet.paint(disc(-0.6, 0, 0.3), _STRIPE)
    sheet.paint(stroke([(-0.46, 0.1), (-0.46, -0.1), (-0.76, 0.04)], 0.075), _TRIM)
    _lamps(sheet, slab(1.72, 0.62, 0.2, 0.26, 0.07), slab(-1.89, 0.58, 0.1, 0.32, 0.04))
    sheet.paint(slab(1.87, 0, 0.26, 0.96, 0.08), _TRIM)
    sheet.paint(both_sides(disc(1.88, 0.115, 0.09) | disc(1.88, 0.345, 0.09)), _LAMP)
    _wing(sheet, -1.62, 0.28, 1.5)
    return sheet


def truck() -> Sheet:
    """A pick-up, with a bull bar, roof lamps and a spare wheel."""
    sheet = Sheet(5.2, 2.2, _SCALE)
    _wheels(sheet, (1.6, -1.5), 0.94, 0.95)
    sheet.paint(slab(0, 0, 5.2, 1.6, 0.12), _TRIM)
    arches = [slab(x, 0, 1.25, 2.06, 0.2) for x in (1.6, -1.5)]
    _body(sheet, union(slab(-0.03, 0, 4.96, 1.92, 0.24), *arches).buffer(0.2).buffer(-0.2))
    _panel(sheet, slab(1.8, 0, 1.0, 1.2, 0.12))
    sheet.paint(slab(1.7, 0, 0.34, 0.56, 0.05), _TRIM)
    sheet.paint(both_sides(slab(1.8, 0.45, 1.0, 0.14)), _STRIPE)
    bed = slab(-1.5, 0, 1.7, 1.5, 0.08)
    sheet.paint(bed, "27304a")
    sheet.paint(union(*(slab(-1.5, y / 5, 1.6, 0.06) for y in range(-3, 4))), "3d4868")
    sheet.paint(bed - moved(bed.buffer(-0.06), -0.08, 0), _TRIM, 0.7, blur=0.04, within=bed)
    for radius, colour in ((0.47, "0d1124"), (0.27, "a9b8d2"), (0.1, _TRIM)):
        sheet.paint(disc(-1.65, 0.1, radius), colour)
    _cabin(sheet, front=1.25, back=-0.56, roof=(0.7, -0.36), half=0.82, taper=0.98)
    sheet.paint(slab(0.52, 0, 0.22, 1.16, 0.06), _TRIM)
    sheet.paint(both_sides(disc(0.53, 0.14, 0.08) | disc(0.53, 0.42, 0.08)), _LAMP)
    _lamps(sheet, slab(2.32, 0.68, 0.15, 0.32, 0.05), slab(-2.43, 0.66, 0.1, 0.34, 0.04))
    return sheet


def _outline(left_side: Points) -> Shape:
    points = list(left_side)
    return smooth(points + [(x, -y) for x, y in reversed(points)])


def _wheels(sheet: Sheet, axles: tuple[float, float], y: float, length: float) -> None:
    sheet.paint(both_sides(union(*(slab(x, y, length, 0.3, 0.08) for x in axles))), "0d1124")


def _body(sheet: Sheet, body: Shape) -> None:
    inner = body.buffer(-0.035)
    sheet.paint(body, _LINE)
    sheet.paint(inner, _PAINT)
    sheet.paint(body.buffer(0.3) - body.buffer(-0.11), _SHADE, 0.45, blur=0.07, within=inner)
    shoulder = body.buffer(-0.2) - body.buffer(-0.29)
    sheet.paint(shoulder, _LIGHT, 0.9, blur=0.035)


def _panel(sheet: Sheet, panel: Shape) -> None:
    sheet.paint(panel - panel.buffer(-0.022), _LINE, 0.4)


def _cabin(
    sheet: Sheet,
    *,
    front: float,
    back: float,
    roof: tuple[float, float],
    half: float,
    taper: float = 0.86,
) -> Shape:
    """Glass, pillars, mirrors and a roof. Gives the roof, to be painted on."""
    glass = _outline(
        [(front, 0.3 * half), (front - 0.14, half), (front - 0.5, half), (roof[1], half),
         (back + 0.06, half * taper), (back, half * taper * 0.6)]
    )  # fmt: skip
    top = slab(sum(roof) / 2, 0, roof[0] - roof[1], 2 * half - 0.22, 0.16)
    sheet.paint(glass.buffer(0.05), _LINE, 0.5, blur=0.04)
    sheet.paint(glass, _GLASS)
    glint = polygon([(front, 0.05), (front, 0.32), (roof[0], 0.62), (roof[0], 0.2)])
    sheet.paint(glint, _GLINT, 0.4, within=glass.buffer(-0.04))
    sheet.paint(slab(front, 0, 0.4, 2), _GLINT, 0.35, blur=0.14, within=glass.buffer(-0.04))
    pillars = stroke([(roof[0] - 0.1, half - 0.22), (front - 0.2, half)], 0.07) | stroke(
        [(roof[1] + 0.1, half - 0.22), (back + 0.1, half * taper)], 0.11
    )
    sheet.paint(both_sides(pillars), "c4c4c4", within=glass.buffer(0.02))
    mirrors = both_sides(stroke([(front - 0.36, half + 0.08), (front - 0.42, half + 0.17)], 0.11))
    sheet.paint(mirrors, _LINE)
    sheet.paint(top, "dedede")
    sheet.paint(top.buffer(-0.08), _LIGHT, blur=0.05, within=top)
    return top


def _lamps(sheet: Sheet, head: Shape, tail: Shape) -> None:
    sheet.paint(both_sides(head | tail).buffer(0.025), _TRIM)
    sheet.paint(both_sides(head), _LAMP)
    sheet.paint(both_sides(tail), _TAIL)


def _wing(sheet: Sheet, x: float, chord: float, span: float) -> None:
    wing = slab(x, 0, chord, span, 0.05)
    sheet.paint(moved(slab(x, 0, chord, span - 0.3), 0.07, 0), _LINE, 0.5, blur=0.04)
    sheet.paint(wing, _LINE)
    sheet.paint(wing.buffer(-0.04), _LIGHT)
    sheet.paint(both_sides(slab(x, span / 2 - 0.06, chord + 0.08, 0.11, 0.03)), _TRIM)
