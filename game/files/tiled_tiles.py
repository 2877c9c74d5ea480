"""Turns a Tiled map's tiles and images into quads on the ground."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pytiled_parser import TiledMap, TileLayer

from thumbdrive.components import Tiles
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import read_bytes
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.loops import Points

MAX_IMAGE_SIDE = 8192  # px
MAX_PIXELS = 2**26  # of all images together
MAX_BATCHES = 4_000  # of tiles that share a layer and an image
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP")

# The top bits of a tile's number turn it over.
_FLIP_X, _FLIP_Y, _FLIP_DIAGONAL, NUMBER_BITS = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1

Numbers = NDArray[np.int64]


class Atlas:
    """Places are in the map's pixels, x + iy with y down; `Tiles` come out in metres."""

    def __init__(self, tiled: TiledMap, metres_per_pixel: float) -> None:
        self.tiled, self.scale = tiled, metres_per_pixel
        self.batches: list[Tiles] = []
        self._sizes: dict[Path, tuple[int, int]] = {}

    def to_metres(self, pixels: Points) -> loops.Floats:
        top = self.tiled.map_size.height * self.tiled.tile_size.height
        return loops.as_pairs((pixels.conj() + 1j * top) * self.scale)

    def add_layer(self, layer: TileLayer, offset: complex, opacity: float) -> None:
        blocks = [(chunk.data, *chunk.coordinates) for chunk in layer.chunks or ()]
        numbers, feet = [np.zeros(0, np.int64)], [np.zeros(0, complex)]
        for data, x, y in blocks + ([(layer.data, 0, 0)] if layer.data else []):
            grid = np.array(data, np.int64)
            rows, columns = grid.nonzero()
            width, height = self.tiled.tile_size
            numbers.append(grid[rows, columns])
            feet.append(offset + (columns + x) * width + 1j * (rows + y + 1) * height)
        self.add_tiles(np.concatenate(numbers), np.concatenate(feet), opacity)

    def add_tiles(
        self, numbers: Numbers, feet: Points, opacity: float, size: complex = 0, turn: complex = 1
    ) -> None:
        """`feet` are the bottom left corners. A tile is as big as its picture, or else `size`."""
        across, down = np.array([0, 1, 1, 0]), np.array([0, 0, 1, 1])
        for image, chosen, sources, nudge in self._look_up(numbers & NUMBER_BITS):
            flags = numbers[chosen, None]
            swap = flags & _FLIP_DIAGONAL > 0
            u, v = np.where(swap, down, across), np.where(swap, across, down)
            u, v = np.where(flags & _FLIP_X, 1 - u, u), np.where(flags & _FLIP_Y, 1 - v, v)
            extent = np.where(swap, sources[:, :1:-1], sources[:, 2:])
            width, height = (size.real, size.imag) if size else (extent[:, :1], extent[:, 1:])
            corners = feet[chosen, None] + nudge + turn * (u * width + 1j * (v - 1) * height)
            self._add(image, sources, corners, opacity)

    def add_image(self, image: Path, corner: complex, opacity: float) -> None:
        width, height = self._measure(image)
        corners = corner + np.array([[0, width, width + 1j * height, 1j * height]])
        self._add(image, np.array([[0, 0, width, height]]), corners, opacity)

    def _add(self, image: Path, sources: Numbers, corners: Points, opacity: float) -> None:
        size, metres = self._measure(image), self.to_metres(corners)
        if (sources < 0).any() or (sources[:, :2] + sources[:, 2:] > size).any():
            raise BadInput(f"a tile lies outside its image, {image.name}", self.tiled.map_file)
        if not (np.abs(metres) <= 1e6).all() or not 0 <= opacity <= 1:
            raise BadInput(
                "a layer has a number that is not finite, or is too big", self.tiled.map_file
            )
        if len(self.batches) == MAX_BATCHES:
            cause = f"more than the limit of {MAX_BATCHES:,} tile objects and layers"
            raise BadInput(cause, self.tiled.map_file)
        self.batches.append(Tiles(self.tiled.map_file.parent / image, sources, metres, opacity))

    def _look_up(self, numbers: Numbers) -> Iterator[tuple[Path, loops.Ints, Numbers, complex]]:
        """For each image: which of `numbers` come from it, their rectangles, and their offset."""
        firsts = sorted(self.tiled.tilesets)
        owners = np.searchsorted(firsts, numbers, "right") - 1
        for owner in np.unique(owners):
            if owner < 0:
                raise BadInput("a tile is in none of the tilesets", self.tiled.map_file)
            tileset, chosen = self.tiled.tilesets[firsts[owner]], np.flatnonzero(owners == owner)
            ids, nudge = numbers[chosen] - firsts[owner], complex(*tileset.tile_offset or (0, 0))
            if tileset.image:
                size = np.array([tileset.tile_width, tileset.tile_height], np.int64)
                cells = np.column_stack(np.divmod(ids, max(tileset.columns, 1))[::-1])
                places = int(tileset.margin) + cells * (size + int(tileset.spacing))
                yield (
                    tileset.image,
                    chosen,
                    np.hstack([places, np.tile(size, (len(ids), 1))]),
                    nudge,
                )
                continue
            for number in np.unique(ids).tolist():
                tile = (tileset.tiles or {}).get(number)
                if tile is None or tile.image is None:
                    raise BadInput(f"{tileset.name} has no tile {number}", self.tiled.map_file)
                source = np.array([tile.x, tile.y, tile.width, tile.height], np.int64)
                same = chosen[ids == number]
                yield tile.image, same, np.tile(source, (len(same), 1)), nudge

    def _measure(self, image: Path) -> tuple[int, int]:
        """Decodes it too, so that a damaged image is refused now and not when it is first drawn."""
        if image not in self._sizes:
            path = self.tiled.map_file.parent / image
            try:
                with Image.open(io.BytesIO(read_bytes(path)), formats=_FORMATS) as picture:
                    self._sizes[image] = picture.size
                    pixels = sum(width * height for width, height in self._sizes.values())
                    if max(picture.size) > MAX_IMAGE_SIDE or pixels > MAX_PIXELS:
                        raise Image.DecompressionBombError
                    picture.load()
            except Image.DecompressionBombError:
                cause = (
                    f"past the limit of {MAX_IMAGE_SIDE} pixels a side, or {MAX_PIXELS:,} in all"
                )
                raise BadInput(cause, path) from None
            except (OSError, SyntaxError, ValueError):
                raise BadInput(f"not a whole image in one of {', '.join(_FORMATS)}", path) from None
        return self._sizes[image]
