"""The colours that differ from theme to theme."""

from typing import NamedTuple

from thumbdrive.components import Theme, Tint, Track

PAINT: Tint = (243, 241, 234, 255)
RED: Tint = (221, 58, 50, 255)
BLUE: Tint = (38, 112, 214, 255)
SHADOW = (8, 20, 60)


class Palette(NamedTuple):
    kerb: Tint  # striped with white paint
    wall: Tint  # likewise
    shoulder: Tint  # the worn ground beside the road
    shore: Tint
    rock: Tint
    beyond: str = ""  # the ground outside the walls, if that is not the verge


_PALETTES: dict[Theme, Palette] = {
    "harbour": Palette(
        RED, BLUE, (44, 70, 44, 150), (222, 217, 204, 255), (176, 180, 190, 255), "ground/quay"
    ),
    "meadow": Palette(
        RED, (58, 72, 98, 255), (150, 128, 74, 190), (216, 198, 140, 255), (176, 180, 190, 255)
    ),
    "desert": Palette(
        RED, (226, 104, 36, 255), (150, 106, 62, 170), (124, 158, 74, 255), (216, 142, 96, 255)
    ),
    "snow": Palette(BLUE, RED, (128, 146, 178, 170), (255, 255, 255, 255), (170, 184, 210, 255)),
}
_YARD = _PALETTES["snow"]._replace(rock=_PALETTES["meadow"].rock)


def palette(track: Track | None) -> Palette:
    return _PALETTES[track.theme] if track else _YARD
