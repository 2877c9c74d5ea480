"""Paints Shapely shapes into an image, and the few shapes that all the art is built from."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter
from shapely import affinity
from shapely.geometry.base import BaseGeometry

Shape = BaseGeometry
Points = Iterable[tuple[float, float]]

_FINE = 4  # samples per pixel, each way


class Sheet:
    """An image with its origin at the centre and y up, `scale` pixels to the unit."""

    def __init__(self, width: float, height: float, scale: float) -> None:
        self.size, self.scale = (round(width * scale), round(height * scale)), scale
        self._pixels = np.zeros((self.size[1], self.size[0], 4))  # premultiplied

    def paint(
        self,
        shape: Shape,
        colour: str,
        alpha: float = 1.0,
        *,
        blur: float = 0.0,
        within: Shape | None = None,
    ) -> None:
        cover = self._cover(shape, blur) * alpha
        if within is not None:
            cover *= self._cover(within)
        ink = np.array([*bytes.fromhex(colour), 255])
        self._pixels += (ink - self._pixels) * cover[..., None]

    def image(self) -> Image.Image:
        pixels = self._pixels.copy()
        pixels[..., :3] *= 255 / np.maximum(pixels[..., 3:], 1e-9)
        return Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))

    def _cover(self, shape: Shape, blur: float = 0.0) -> NDArray[np.float64]:
        mask = Image.new("L", (self.size[0] * _FINE, self.size[1] * _FINE))
        pen, step = ImageDraw.Draw(mask), np.array([1, -1]) * self.scale * _FINE
        # The largest first, so that an island in a hole is not wiped out with the hole.
        for part in sorted(shapely.get_parts(shape), key=lambda part: -part.envelope.area):
            for number, outline in enumerate(shapely.get_rings(part)):
                points = shapely.get_coordinates(outline) * step + np.array(mask.size) / 2
                pen.polygon(points.ravel().tolist(), 0 if number else 255)
        mask = mask.reduce(_FINE)
        if blur:
            mask = mask.filter(ImageFilter.GaussianBlur(blur * self.scale))
        return np.asarray(mask, np.float64) / 255


def save(image: Image.Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, optimize=True)


def disc(x: float, y: float, radius: float) -> Shape:
    return shapely.Point(x, y).buffer(radius, quad_segs=48)


def ring(radius: float, width: float) -> Shape:
    return disc(0, 0, radius + width / 2) - disc(0, 0, radius - width / 2)


def slab(x: float, y: float, width: float, height: float, radius: float = 0.0) -> Shape:
    return rounded(
        shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), radius
    )


def polygon(points: Points, radius: float = 0.0) -> Shape:
    return rounded(shapely.Polygon(list(points)), radius)


def stroke(points: Points, width: float) -> Shape:
    return shapely.LineString(list(points)).buffer(width / 2, quad_segs=24)


def arc(radius: float, start: float, end: float) -> list[tuple[float, float]]:
    """Points on a circle about the origin, between two angles in degrees."""
    return [
        (radius * np.cos(a), radius * np.sin(a)) for a in np.radians(np.linspace(start, end, 90))
    ]


def rounded(shape: Shape, radius: float) -> Shape:
    return shape.buffer(-radius).buffer(radius, quad_segs=24) if radius else shape


def smooth(points: Points, passes: int = 3) -> Shape:
    """A closed curve that cuts the corners of these points."""
    corners = np.array(list(points))
    for _ in range(passes):
        sides = pairwise([*corners, corners[0]])
        corners = np.array([a + (b - a) * share for a, b in sides for share in (0.25, 0.75)])
    return shapely.Polygon(corners)


def union(*shapes: Shape) -> Shape:
    return shapely.union_all(shapes)


def both_sides(shape: Shape) -> Shape:
    """With its mirror image in the x axis."""
    return shape | affinity.scale(shape, 1, -1, origin=(0, 0))


def turned(shape: Shape, degrees: float) -> Shape:
    return affinity.rotate(shape, degrees, origin=(0, 0))


def moved(shape: Shape, x: float, y: float) -> Shape:
    return affinity.translate(shape, x, y)


def around(shape: Shape, count: int) -> Shape:
    """Copies spread evenly about the origin."""
    return union(*(turned(shape, 360 * number / count) for number in range(count)))
