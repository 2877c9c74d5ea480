"""What each kind of prop is drawn from: a shadow, a trunk or four walls, and images stacked up."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

from thumbdrive.components import WHITE, PropKind, Tint, Track
from thumbdrive.systems.render.palettes import SHADOW, palette
from thumbdrive.systems.render.quads import SUN

FLAT, TRUNK, WALL, CAST = range(4)  # CAST is a building's shadow, which stretches from its foot

_SHADOW_LENGTH = 0.3  # of the height


class Part(NamedTuple):
    """A quad that is placed from its prop's foot. Lengths are metres."""

    width: float
    height: float
    image: str = ""  # without one it is a rounded box
    tint: Tint | None = WHITE  # None takes the prop's own colour
    above: float = 0.0  # how high its centre is, which makes it lean
    offset: complex = 0j  # in the prop's frame
    shift: complex = 0j  # in the world's
    angle: float = 0.0  # radians
    turns: bool = True  # with the prop's heading
    radius: float = 0.0
    soft: float = 0.0
    painted: bool = False  # only the greys of its image are tinted
    role: int = FLAT
    order: float = 0.0  # lowest first, among the parts of all props


class _Look(NamedTuple):
    image: str = ""  # in place of props/<kind>
    trunk: Tint = (104, 72, 44, 255)
    trunk_width: float = 1.0  # of the collider's
    tiers: tuple[tuple[float, float], ...] = ((1, 1),)  # shares of the height and of the crown
    enlarge: float = 1.0  # for a flat prop that would be lost at its true size
    plant: bool = False  # its colour tints all of it, and on a quay it has a bed
    ragged: bool = False  # its shadow is its own shape, which costs more than a disc
    building: bool = False  # it has a <kind>_wall image
    colours: tuple[str, ...] = ("ffffff",)  # each prop takes one


_LEAVES = ("ffffff", "c4dce0", "ffe8a0", "dcecc8")
_LOOKS = {
    "lamp": _Look("props/lamp_head", trunk=(74, 84, 108, 255), trunk_width=0.6),
    "tree": _Look(plant=True, colours=_LEAVES, tiers=((0.72, 1), (1, 0.62))),
    "pine": _Look(tiers=((0.42, 1), (0.64, 0.76), (0.84, 0.5), (1, 0.26))),
    "palm": _Look(plant=True, ragged=True, trunk=(150, 112, 66, 255), trunk_width=0.8),
    "bush": _Look(plant=True, colours=_LEAVES),
    "cactus": _Look(ragged=True, trunk=(52, 120, 70, 255)),
    "mesa": _Look(trunk_width=0, tiers=((0, 1), (0.35, 0.93), (0.7, 0.84), (1, 0.72))),
    "cone": _Look(enlarge=1.3),
    "tyres": _Look(colours=("ffffff", "ff4a3c")),
    "boat": _Look(colours=("e5372e", "2f8cf0", "ffcb2e", "22b8a8")),
    "tower": _Look(building=True),
    "cabin": _Look(building=True),
    "stand": _Look(building=True, colours=("e5372e", "2670d6")),
    "house": _Look(building=True, colours=("e8714a", "d2583e", "f09a5c", "7888a8")),
    "warehouse": _Look(building=True, colours=("9db2cc", "7fb8b0", "d8d2c4")),
    "container": _Look(building=True, colours=("e04a38", "2f7fdc", "f2b632", "2aa582", "f07c2c")),
}


def colours(kind: PropKind, track: Track | None) -> list[Tint]:
    if kind.name == "rock":
        return [palette(track).rock]
    codes = map(bytes.fromhex, _look(kind).colours)
    return [(red, green, blue, 255) for red, green, blue in codes]


def parts(kind: PropKind, track: Track | None) -> Iterator[Part]:
    look = _look(kind)
    image = kind.image or look.image or f"props/{kind.name}"
    if image == "props/pine" and track and track.theme == "snow":
        image = "props/pine_snowy"
    long, wide, tall = kind.length + 2 * kind.radius, 2 * kind.radius, kind.height
    shade, fall = (*SHADOW, 72), _SHADOW_LENGTH * tall * SUN
    if look.plant and track and palette(track).beyond:
        for size, tint in ((1.0, (226, 222, 210, 255)), (0.6, (110, 88, 62, 255))):
            yield Part(wide + size, wide + size, "", tint, radius=9, order=-2)
    if not tall:
        long, wide = long * look.enlarge, wide * look.enlarge
        lift = min(0.12 + 0.16 * kind.radius, 0.5)
        yield Part(long, wide, "", shade, shift=lift * SUN, radius=wide / 2.2, soft=0.3, order=-1)
        yield Part(long, wide, image, None, order=0.05, painted=not look.plant)
        return

    crown = 2 * (kind.crown or kind.radius)
    if look.building:
        yield Part(long, wide, "", shade, shift=fall / 2, radius=0.8, soft=0.5, role=CAST, order=-1)
        for side in range(4):
            length, depth = (wide, long) if side % 2 else (long, wide)
            yield Part(
                length, 0, f"{image}_wall", None if kind.name == "container" else WHITE,
                above=tall / 2, offset=-0.5j * depth * 1j**side, angle=side * math.pi / 2,
                role=WALL, order=0.55 * tall,
            )  # fmt: skip
    else:
        thick, blot = wide * look.trunk_width, 0.8 * crown
        if (bare := abs(fall) - blot / 2) > 0.5:
            yield Part(
                bare, thick, "", shade, shift=bare / 2 * SUN, angle=cmath.phase(SUN), turns=False,
                soft=0.2, order=-1,
            )  # fmt: skip
        if look.ragged:
            yield Part(crown, crown, image, shade, shift=fall)
        else:
            low = look.tiers[0][0] * fall
            yield Part(
                kind.length + blot + abs(fall - low),
                blot,
                "",
                shade,
                shift=(fall + low) / 2,
                angle=0 if kind.length else cmath.phase(SUN),
                turns=bool(kind.length),
                radius=blot,
                soft=0.1 * crown,
                order=-1,
            )
        if thick:
            yield Part(thick, thick, "", look.trunk, tall / 2, radius=thick, role=TRUNK, order=0.1)
    for height, size in look.tiers:
        above = height * tall
        yield Part(
            kind.length + size * crown,
            size * crown,
            image,
            None,
            above,
            order=max(above, 0.05),
            painted=not look.plant,
        )


def _look(kind: PropKind) -> _Look:
    return _Look() if kind.image else _LOOKS.get(kind.name, _Look())
