"""The interface's icons: white, so that they can be tinted. Each spans -50 to 50."""

from collections.abc import Iterator

from PIL import Image
from shapely import affinity

from thumbdrive.assets.source.logo import logo
from thumbdrive.assets.source.sheet import (
    Shape,
    Sheet,
    arc,
    around,
    disc,
    moved,
    polygon,
    ring,
    slab,
    stroke,
    turned,
    union,
)

_WHITE = "ffffff"
_PIXELS = 384


def icons() -> Iterator[tuple[str, Image.Image]]:
    for name, shape in _shapes().items():
        yield name, _white((shape, 1.0))
    yield "throttle", _pedal(58, 96, union(*(slab(x, 0, 7, 72, 3.4) for x in (-15, 0, 15))))
    yield "brake", _pedal(92, 72, union(*(slab(0, y, 68, 7.5, 3.7) for y in (-18, 0, 18))))
    yield "wheel", _wheel()
    yield "logo", logo()


def _white(*layers: tuple[Shape, float], pixels: int = _PIXELS) -> Image.Image:
    sheet = Sheet(100, 100, pixels / 100)
    for shape, alpha in layers:
        sheet.paint(shape, _WHITE, alpha)
    alphas = sheet.image().getchannel("A")
    return Image.merge("LA", [Image.new("L", alphas.size, 255), alphas])


def _shapes() -> dict[str, Shape]:
    right = polygon([(-28, 40), (-2, 40), (34, 0), (-2, -40), (-28, -40), (8, 0)], 3)
    plus = union(slab(0, 0, 72, 15, 5), slab(0, 0, 15, 72, 5))
    arrow = polygon([(14, 12), (30, 0), (14, -12)], 1.5)
    return {
        "left": turned(right, 180),
        "right": right,
        "handbrake": _handbrake(),
        "nitro": polygon([(17, 50), (-32, -8), (-5, -8), (-17, -50), (32, 10), (5, 10)], 1.2),
        "tilt": _tilt(),
        "joystick": union(disc(0, 0, 21), around(moved(arrow, 18, 0), 4)),
        "buttons": union(
            *(turned(slab(25, 0, 44, 54, 9) - moved(arrow, 5, 0), side) for side in (0, 180))
        ),
        "pause": union(slab(-17, 0, 21, 72, 5), slab(17, 0, 21, 72, 5)),
        "play": polygon([(-26, 44), (46, 0), (-26, -44)], 6),
        "settings": (disc(0, 0, 32) | around(_tooth(), 8)).buffer(2).buffer(-2) - disc(0, 0, 14),
        "camera": union(
            slab(-14, 0, 62, 54, 9), polygon([(22, 8), (46, 25), (46, -25), (22, -8)], 2)
        ),
        "reset": stroke(arc(33, -175, 120), 12)
        | turned(polygon([(12, 0), (54, 0), (31, 28)], 2), 112),
        "build": _hammer(),
        "demolish": _bin(),
        "check": stroke([(-33, 0), (-11, -23), (34, 25)], 15),
        "close": turned(union(slab(0, 0, 84, 15, 5), slab(0, 0, 15, 84, 5)), 45),
        "plus": plus,
        "minus": slab(0, 0, 72, 15, 5),
        "flag": _flag(),
        "phone": slab(0, 0, 52, 90, 10) - slab(0, 3, 39, 66, 3) - slab(0, -37.5, 14, 4, 1.9),
        "keyboard": _keyboard(),
        "gamepad": _gamepad(),
        "save": polygon([(-39, 39), (24, 39), (39, 24), (39, -39), (-39, -39)], 6)
        - slab(-6, 21, 42, 17, 3)
        - disc(0, -14, 13),
        "trophy": _trophy(),
    }


def _tooth() -> Shape:
    return polygon([(26, 11), (44, 7), (44, -7), (26, -11)], 2)


def _handbrake() -> Shape:
    letter = stroke(
        [(-8, -16), (-8, 16), *((x + 3, y + 6) for x, y in arc(10, 90, -90)), (-8, -4)], 7
    )
    return union(ring(31, 7), letter, around(stroke(arc(45, -38, 38), 6.5), 2))


def _tilt() -> Shape:
    phone = turned(slab(0, 0, 72, 42, 8) - slab(-2, 0, 54, 30, 3), -18)
    sweep = stroke(arc(42, 62, 116), 5) | turned(polygon([(33, 0), (51, 0), (41, -14)], 1), 64)
    return phone | around(turned(sweep, -14), 2)


def _hammer() -> Shape:
    head = polygon([(-32, 42), (16, 42), (36, 26), (34, 22), (14, 27), (14, 18), (-32, 18)], 2.5)
    return moved(turned(head | slab(-2, -18, 15, 64, 5), -40), -3, -2)


def _bin() -> Shape:
    body = polygon([(-29, 18), (29, 18), (24, -44), (-24, -44)], 6)
    slots = union(*(slab(x, -13, 6, 40, 2.9) for x in (-13, 0, 13)))
    return union(body - slots, slab(0, 29, 72, 10, 4), slab(0, 38, 26, 12, 4))


def _flag() -> Shape:
    cloth = slab(6, 16, 68, 53, 2)
    holes = [slab(-16.5 + 15 * i, 31 - 15 * j, 14.6, 14.6) for i in range(4) for j in range(3)]
    squares = union(*(hole for n, hole in enumerate(holes) if (n // 3 + n % 3) % 2))
    return affinity.skew((cloth - squares) | slab(-29, -1, 8, 88, 3.5), 10)


def _keyboard() -> Shape:
    keys = [slab(x, y, 10, 9, 2) for x in range(-30, 31, 15) for y in (15, 1)]
    return slab(0, 0, 94, 60, 9) - union(*keys, slab(0, -15, 52, 8, 2))


def _gamepad() -> Shape:
    grips = [stroke([(side * 25, 10), (side * 32, -16)], 31) for side in (-1, 1)]
    body = union(*grips, slab(0, 8, 56, 38, 8)).buffer(6).buffer(-6)
    cross = slab(-23, 7, 21, 7, 1.5) | slab(-23, 7, 7, 21, 1.5)
    return body - union(cross, disc(18, 2, 5), disc(28, 12, 5))


def _trophy() -> Shape:
    cup = (disc(0, 14, 26) | slab(0, 30, 52, 32)) & slab(0, 0, 60, 84)
    handles = [moved(ring(14, 6), side * 26, 20) for side in (-1, 1)]
    return union(cup, *handles, slab(0, -20, 11, 26), slab(0, -37, 46, 12, 3))


def _pedal(width: float, height: float, treads: Shape) -> Image.Image:
    plate = slab(0, 0, width, height, 12)
    return _white((plate, 0.2), (plate - plate.buffer(-3.5), 1.0), (treads, 1.0))


def _wheel() -> Image.Image:
    rim, marker = ring(43, 11), slab(0, 43, 9, 16)
    grips = ring(43, 13) & around(polygon([(0, 0), (60, 36), (60, -36)]), 2)
    spokes = union(
        polygon([(-40, 6), (-16, 11), (16, 11), (40, 6), (40, -5), (-40, -5)]),
        polygon([(-17, 0), (17, 0), (6, -40), (-6, -40)]),
        disc(0, 0, 16),
    )
    slots = [slab(x, 0.5, 11, 3.6, 1.7) for x in (-26, 26)] + [slab(0, -26, 3.6, 13, 1.7)]
    spokes = (spokes.buffer(5).buffer(-5) & disc(0, 0, 35)) - union(*slots, ring(10, 1.8))
    plain = rim - marker.buffer(1.6) - grips.buffer(1.4)
    return _white((plain, 0.6), (union(grips, spokes, marker & ring(43, 13)), 1.0), pixels=512)
