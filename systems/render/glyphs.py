"""The font, as distance fields: one small image of a letter serves every size."""

from functools import cache, lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from thumbdrive.systems.render.images import font_path

CAP_HEIGHT = 0.688  # em
LINE_HEIGHT = 1.2
EM = 64  # texels
SPREAD = 5  # texels each side of the outline that the field covers
_FINE = 3  # samples of the outline per texel
_CENTRES = slice(_FINE // 2, None, _FINE)
_BLUR = 0.55  # texels
# The distance from a straight edge at which that blur gives each shade.
_DEPTHS = np.array([NormalDist(0, _BLUR).inv_cdf((shade + 0.5) / 256) for shade in range(256)])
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
    inside = np.asarray(fine) > 127
    if not inside.any() and letter != _MISSING:
        return distance_field(_MISSING)
    depth = (_distance_to(~inside) - _distance_to(inside)) / _FINE
    # Counting samples would leave a large letter's edge wavy. A blur places it between them.
    shades = np.asarray(fine.filter(ImageFilter.GaussianBlur(_BLUR * _FINE)))
    near = (2 - abs(depth) / (1.2 * _BLUR + 0.1)).clip(0, 1)
    depth += near * (_DEPTHS[shades[_CENTRES, _CENTRES]] - depth)
    field = depth / (2 * SPREAD) + 0.5
    alpha = Image.fromarray((field.clip(0, 1) * 255 + 0.5).astype(np.uint8))
    return Field(Image.merge("RGBa", [alpha] * 4), left, -top)


def _distance_to(target: NDArray[np.bool_]) -> NDArray[np.float32]:
    """From each texel's centre to the edge of `target`, in samples: along rows, then columns."""
    reach, centres = SPREAD * _FINE + 1, _CENTRES
    x = np.arange(target.shape[1], dtype=np.int16)
    before = np.maximum.accumulate(np.where(target, x, -reach), axis=1)
    after = np.minimum.accumulate(np.where(target, x, len(x) + reach)[:, ::-1], axis=1)[:, ::-1]
    across = np.minimum(x[centres] - before[:, centres], after[:, centres] - x[centres])
    squares = np.pad(across.astype(np.float32) ** 2, ((reach, reach), (0, 0)), mode="edge")
    windows = sliding_window_view(squares, 2 * reach + 1, axis=0)[centres]
    rises = np.arange(-reach, reach + 1, dtype=np.float32)[:, None, None] ** 2
    nearest = np.sqrt((np.moveaxis(windows, 2, 0) + rises).min(axis=0))
    distance: NDArray[np.float32] = np.maximum(nearest - 0.5, 0)
    return distance
