"""One texture that holds every image and letter in use, so that a layer is one draw call.

It has no mipmaps: they would be rebuilt at each addition, and double the cost of a pixel in
software. An image is stored at about the size that it is drawn, once for each such size.
"""

import math
import string
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from arcade import ArcadeContext
from PIL import Image

from thumbdrive.systems.render.glyphs import EM, distance_field
from thumbdrive.systems.render.images import ImageError, icon_names, load_image

WIDTH = 2048  # texels
_SHARPER = 1.3  # an image that is resampled twice at one size comes out soft
_ROOMY = 3072  # rows; past this, `tidy` starts afresh
_YOUNG = 600  # frames

Region = tuple[float, float, float, float]  # left, top, right and bottom, in texels


class Glyph(NamedTuple):
    """A letter's quad in ems: its centre from the pen, its size, and its texels."""

    x: float
    y: float
    width: float
    height: float
    region: Region


def stored_size(pixels: float) -> int:
    """The next size up, in steps of √2: bilinear filtering is clean at that much shrinking."""
    return round(2 ** (math.ceil(2 * math.log2(min(max(pixels, 4), WIDTH)) - 0.05) / 2))


class Atlas:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self.texture = ctx.texture((WIDTH, 1024))
        self.generation = 0  # regions of an earlier generation are no longer valid
        self._images: dict[tuple[str, int], Region] = {}
        self._glyphs: dict[str, Glyph] = {}
        self._shelves: dict[int, tuple[int, int]] = {}  # the next free corner, by height
        self._expected: set[str] = set()
        self._rows = 0
        self._limit, self._age = _ROOMY, 0
        # So that a panel that opens mid-race finds its letters and icons ready.
        self._chores: list[Callable[[], object]] = []
        self.expect(set(icon_names()))
        letters = string.punctuation + string.ascii_letters + string.digits
        self._chores += [partial(self.glyph, c) for c in letters]

    def image(self, name: str, pixels: float) -> Region:
        """Where an image is, for drawing with its longer side at about this size."""
        size = stored_size(_SHARPER * pixels)
        if (region := self._images.get((name, size))) is None:
            image = load_image(name)
            longer = max(image.size)
            if size > stored_size(_SHARPER * longer):
                region = self.image(name, longer)
            else:
                scale = min(size / longer, 1)
                width, height = (max(round(side * scale), 1) for side in image.size)
                region = self._add(image.resize((width, height), Image.Resampling.HAMMING, None, 2))
            self._images[name, size] = region
        return region

    def glyph(self, letter: str) -> Glyph:
        if (glyph := self._glyphs.get(letter)) is None:
            image, left, top = distance_field(letter)
            width, height = image.size
            x, y = (left + width / 2) / EM, (top - height / 2) / EM
            glyph = self._glyphs[letter] = Glyph(x, y, width / EM, height / EM, self._add(image))
        return glyph

    def expect(self, images: set[str]) -> None:
        """Have these files read over the coming frames, and not all when they come into view."""
        self._chores += [partial(load_image, name) for name in set(images) - self._expected]
        self._expected |= set(images)

    def tidy(self) -> None:
        """Between frames: do one chore, and forget everything if much has piled up."""
        if self._chores:
            self._chores.pop()()
        self._age += 1
        if self._rows > self._limit:
            # If what is in use fills it by itself, starting afresh every frame would not help.
            if self._age < _YOUNG:
                self._limit = min(2 * self._limit, self._ctx.info.MAX_TEXTURE_SIZE // 2)
            self._age = 0
            self._images, self._glyphs, self._shelves, self._rows = {}, {}, {}, 0
            self.generation += 1

    def _add(self, image: Image.Image) -> Region:
        shelf = max(stored_size(image.height), image.height)
        x, y = self._shelves.get(shelf, (WIDTH, 0))
        if x + image.width > WIDTH:
            x, y = 0, self._rows
            self._rows += shelf
            while self._rows > self.texture.height:
                self._grow()
        self._shelves[shelf] = (x + image.width, y)
        self.texture.write(image.tobytes(), viewport=(x, y, *image.size))
        return x, y, x + image.width, y + image.height

    def _grow(self) -> None:
        old = self.texture
        if 2 * old.height > self._ctx.info.MAX_TEXTURE_SIZE:
            raise ImageError("The images of one frame do not fit in a texture: use smaller ones")
        self.texture = self._ctx.texture((WIDTH, 2 * old.height))
        self.texture.write(old.read(), viewport=old.size)
        old.delete()  # type: ignore[no-untyped-call]
