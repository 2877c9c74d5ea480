"""Draws a display list. An item becomes quads once, and is then reused for as long as it lasts."""

import math
import struct
import unicodedata
from collections.abc import Iterable
from itertools import accumulate, zip_longest
from operator import attrgetter

import numpy as np

from thumbdrive.components import Box, DisplayItem, Image, Line, Text
from thumbdrive.systems.render import glyphs, quads
from thumbdrive.systems.render.atlas import Atlas
from thumbdrive.systems.render.painter import Lens, Painter

LONGEST_TEXT = 2000  # characters of one item that are drawn

_SHAPES = "text must be a str, a tint a tuple of four numbers, and points a tuple of tuples"
_REMEMBERED = 2048  # items
_LARGE = 200 * 200  # px²; a box this big gets a call of its own, with the cheaper shader
_pack = struct.Struct(f"{quads.FLOATS}f").pack


class Interface:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._generation = painter.atlas.generation
        self._recent: dict[tuple[DisplayItem, float], bytes] = {}
        self._older: dict[tuple[DisplayItem, float], bytes] = {}

    def draw(self, items: Iterable[DisplayItem], lens: Lens) -> None:
        atlas, pixel = self._painter.atlas, lens.pixel
        if self._generation != atlas.generation:
            self._generation, self._recent, self._older = atlas.generation, {}, {}
        elif len(self._recent) > _REMEMBERED:
            self._recent, self._older = {}, self._recent

        batch: list[bytes] = []
        for item in sorted(items, key=attrgetter("z")):
            key = (item, pixel)
            try:
                if (packed := self._recent.get(key)) is None:
                    packed = self._recent[key] = self._older.get(key) or _quads(item, atlas, pixel)
            except (TypeError, ValueError, struct.error) as error:
                raise TypeError(f"Cannot draw {item!r:.200}: {_SHAPES}") from error
            if type(item) is Box and item.width * item.height > _LARGE * pixel * pixel:
                self._paint(batch, lens)
                self._paint([packed], lens)
                batch = []
            else:
                batch.append(packed)
        self._paint(batch, lens)

    def _paint(self, batch: list[bytes], lens: Lens) -> None:
        floats = np.frombuffer(b"".join(batch), np.float32)
        self._painter.paint(floats.reshape(-1, quads.FLOATS), lens)


def _quads(item: DisplayItem, atlas: Atlas, pixel: float) -> bytes:
    if isinstance(item, Line):
        return quads.strokes(item.points, item.width, item.tint).tobytes()
    if not (0 < item.width < 1e9 and 0 < item.height < 1e9 and abs(item.x) + abs(item.y) < 1e9):
        return b""
    if isinstance(item, Box):
        return _box(item, pixel)
    if isinstance(item, Image):
        return _image(item, atlas, pixel)
    return _text(item, atlas, pixel)


def _box(box: Box, pixel: float) -> bytes:
    x, y, width, height, outline = box.x, box.y, box.width, box.height, box.outline
    # Straight edges are sharpest on the pixel grid. Dots are left free to move smoothly.
    if not box.angle and (width != height or 2 * box.radius < width):
        (x, width), (y, height) = _snap(x, width, pixel), _snap(y, height, pixel)
        outline = outline and max(round(outline / pixel), 1) * pixel
    form = (math.radians(box.angle), quads.BOX, box.radius, 0)
    return _pack(x, y, width, height, *form, outline, 0, 0, 0, *box.tint)


def _snap(centre: float, size: float, pixel: float) -> tuple[float, float]:
    low = math.floor((centre - size / 2) / pixel + 0.5)
    high = max(math.floor((centre + size / 2) / pixel + 0.5), low + 1)
    return (low + high) / 2 * pixel, (high - low) * pixel


def _image(image: Image, atlas: Atlas, pixel: float) -> bytes:
    region = atlas.image(image.name, max(image.width, image.height) / pixel)
    form = (math.radians(image.angle), quads.image_kind(image.name), 0, 0)
    return _pack(image.x, image.y, image.width, image.height, *form, *region, *image.tint)


def _text(text: Text, atlas: Atlas, pixel: float) -> bytes:
    lines = [_legible(line) for line in text.text[:LONGEST_TEXT].split("\n")]
    pens = [
        [
            0,
            *accumulate(
                glyphs.advance(*pair) for pair in zip_longest(line, line[1:], fillvalue="")
            ),
        ]
        for line in lines
    ]
    rise = (len(lines) - 1) * glyphs.LINE_HEIGHT
    widest = max(line[-1] for line in pens)
    em = min(text.size, text.height / (1 + rise), text.width / max(widest, 1e-6))
    if not em > 0:
        return b""
    side = {"left": 0.0, "centre": 0.5, "right": 1.0}[text.align]
    packed = []
    for number, (line, pen) in enumerate(zip(lines, pens, strict=True)):
        left = text.x + (side - 0.5) * text.width - side * pen[-1] * em
        baseline = text.y + ((rise - glyphs.CAP_HEIGHT) / 2 - number * glyphs.LINE_HEIGHT) * em
        baseline = round(baseline / pixel) * pixel
        for letter, ahead in zip(line, pen, strict=False):
            if letter != " ":
                x, y, width, height, region = atlas.glyph(letter)
                rect = (left + (ahead + x) * em, baseline + y * em, width * em, height * em)
                packed.append(_pack(*rect, 0, quads.LETTER, 0, 0, *region, *text.tint))
    return b"".join(packed)


def _legible(line: str) -> str:
    """Accents joined to their letters, any gap as a space, and no control characters."""
    return "".join(
        " " if letter.isspace() else letter
        for letter in unicodedata.normalize("NFC", line)
        if letter.isspace() or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
