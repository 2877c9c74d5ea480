"""The font, as distance fields: one small image of a letter serves every size."""

from functools import cache, lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from thumbdrive.systems.render.images import font_path

CAP_HEIGHT = 0.688  # em
LINE_HEIGHT = 1.2
EM = 64  # texels
SPREAD = 5  # texels each side of the outline that the field covers
_FINE = 3  # samples of the outline per texel
_BLUR = 0.6  # texels
# The distance from a straight edge at which that blur, and a texel's own, gives each shade.
_DEPTHS = np.array(
    [NormalDist(0, _BLUR + 0.06).inv_cdf((shade + 0.5) / 256) for shade in range(256)]
)
_MISSING = "\N{WHITE SQUARE}"


class Field(NamedTuple):
    """Alpha is 0.5 on the outline and 1 at `SPREAD` inside it."""

    image: Image.Image
    left: int  # texels from the pen
    top: int  # texels above the baseline


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path(), EM * _FINE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def advance(letter: str, following: str = "") -> float:
    """Ems from this letter's pen to the next one's. Digits are not kerned, so times hold still."""
    if letter.isdigit():
        following = ""
    font = _font()
    return (font.getlength(letter + following) - font.getlength(following)) / (EM * _FINE)


def distance_field(letter: str) -> Field:
    box = [int(edge) // _FINE for edge in _font().getbbox(letter, anchor="ls")]
    left, top = box[0] - SPREAD, box[1] - SPREAD
    width, height = box[2] + 1 + SPREAD - left, box[3] + 1 + SPREAD - top
    fine = Image.new("L", (width * _FINE, height * _FINE))
    ImageDraw.Draw(fine).text((-left * _FINE, -top * _FINE), letter, 255, _font(), "ls")
    if fine.getbbox() is None and letter != _MISSING:
        return distance_field(_MISSING)
    # A blurred shade places the outline between texels; counting texels would leave it wavy.
    shades = fine.reduce(_FINE).filter(ImageFilter.GaussianBlur(_BLUR))
    near = _DEPTHS[np.asarray(shades)]
    far = _distance_to(near < 0) - _distance_to(near >= 0)
    depth = np.where(abs(near) < 1.1, near, np.copysign(np.maximum(abs(far), 1.3), far))
    alpha = Image.fromarray((depth * 255 / (2 * SPREAD) + 128).clip(0, 255).astype(np.uint8))
    return Field(Image.merge("RGBa", [alpha] * 4), left, -top)


def _distance_to(target: NDArray[np.bool_]) -> NDArray[np.float32]:
    """From each texel's centre to the edge of `target`: squared along columns, then along rows."""
    far = np.float32((SPREAD + 1) ** 2)
    squares = np.where(target, np.float32(0), far)
    for _ in range(2):
        nearest = squares.copy()
        for step in range(1, SPREAD + 1):
            np.minimum(nearest[step:], squares[:-step] + step**2, out=nearest[step:])
            np.minimum(nearest[:-step], squares[step:] + step**2, out=nearest[:-step])
        squares = np.ascontiguousarray(nearest.T)
    distance: NDArray[np.float32] = np.maximum(np.sqrt(squares) - 0.4, 0)
    return distance
