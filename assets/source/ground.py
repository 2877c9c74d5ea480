"""Ground textures. Each is a square of 32 m that repeats with no seam."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Field = NDArray[np.float64]

_SIZE = 512
_FINE = 3


def grounds() -> Iterator[tuple[str, Image.Image]]:
    draws: tuple[Callable[[np.random.Generator], Image.Image], ...] = (
        asphalt, grass, sand, snow, ice, dirt, water, quay, kerb,
    )  # fmt: skip
    for seed, draw in enumerate(draws):
        image = draw(np.random.default_rng(seed))
        yield (
            draw.__name__,
            image.quantize(16, Image.Quantize.MAXCOVERAGE, 3, dither=Image.Dither.NONE),
        )


def asphalt(rng: np.random.Generator) -> Image.Image:
    tone = 0.12 * _noise(rng, 3) + 0.1 * _noise(rng, 0.6) + 0.32 * _noise(rng, 0.07)
    return _shade(tone, "4d5360", "676d7b")


def grass(rng: np.random.Generator) -> Image.Image:
    patches = _steps(
        _noise(rng, 3.5) + 0.3 * _noise(rng, 0.5) + 0.22 * _noise(rng, 0.12), -0.6, 0.6
    )
    image = _shade(0.36 * patches + 0.14 * _noise(rng, 0.1), "4c9440", "7cbd52")
    _scatter(image, rng, 420, "3f8438", _TUFT, 0.07)
    _scatter(image, rng, 260, "93cf62", _TUFT, 0.06)
    _scatter(image, rng, 26, "fdf6d8", _SPECK, 0.2)
    _scatter(image, rng, 16, "ffd84a", _SPECK, 0.2)
    return image


def sand(rng: np.random.Generator) -> Image.Image:
    ripples = _ripples(rng, (9, 20), 3.2) * (0.6 + 0.4 * _noise(rng, 4)).clip(0, 1.2)
    tone = 0.3 * ripples + 0.16 * _noise(rng, 4) + 0.13 * _noise(rng, 0.08)
    image = _shade(tone, "d3a565", "f0cf92")
    _scatter(image, rng, 70, "b58550", _SPECK, 0.19)
    _scatter(image, rng, 22, "a08f4a", _TUFT, 0.07)
    return image


def snow(rng: np.random.Generator) -> Image.Image:
    drifts = _noise(rng, 2.6) + 0.1 * _noise(rng, 0.5)
    slope = np.roll(drifts, (3, 3), (0, 1)) - drifts
    image = _shade(0.25 + 0.26 * slope / slope.std() + 0.08 * _noise(rng, 0.08), "c5d6ec", "f6faff")
    _scatter(image, rng, 160, "ffffff", _SPECK, 0.12)
    _scatter(image, rng, 14, "8d9bb0", _TUFT, 0.05)
    return image


def ice(rng: np.random.Generator) -> Image.Image:
    cracks = sum(np.exp(-((_noise(rng, size) / 0.035) ** 2)) for size in (3.0, 4.5))
    return _shade(
        0.25 * _noise(rng, 2.5) + 0.06 * _noise(rng, 0.1) + 0.8 * cracks - 0.2, "84bfe2", "d5f0fc"
    )


def dirt(rng: np.random.Generator) -> Image.Image:
    tone = 0.2 * _noise(rng, 2.5) + 0.14 * _noise(rng, 0.4) + 0.24 * _noise(rng, 0.09)
    image = _shade(tone, "875c3c", "ae8156")
    _scatter(image, rng, 320, "c39c72", _SPECK, 0.14)
    _scatter(image, rng, 260, "714b31", _SPECK, 0.13)
    return image


def water(rng: np.random.Generator) -> Image.Image:
    crests = _steps(_ripples(rng, (3, 13), 2.2) + 0.55 * _noise(rng, 0.9), 1.3) + 1
    swell = _steps(_noise(rng, 2.2) + 0.5 * _ripples(rng, (2, 7), 2.5), -0.5, 0.6)
    return _shade(0.17 * swell + 0.55 * crests - 0.4, "1b74a8", "56bbda")


def quay(rng: np.random.Generator) -> Image.Image:
    """Concrete slabs, 4 m square."""
    side = _SIZE // 8
    slabs = np.kron(rng.normal(size=(8, 8)), np.ones((side, side)))
    joints = np.arange(_SIZE) % side < 2
    tone = 0.13 * slabs + 0.1 * _noise(rng, 1.5) + 0.12 * _noise(rng, 0.08) + 0.25
    return _shade(tone - 0.7 * (joints | joints[:, None]), "a09c92", "d6d0c0")


def kerb(rng: np.random.Generator) -> Image.Image:
    """For a road or patch that is all kerb."""
    turn = np.arange(_SIZE) * 2 * np.pi / _SIZE
    return _shade(5 * np.sin(8 * (turn + turn[:, None])), "dd3a32", "f3f1ea")


def _noise(rng: np.random.Generator, metres: float) -> Field:
    """Blobs of about this size, with a deviation of 1. Filtering by FFT makes it wrap."""
    waves = np.fft.fftfreq(_SIZE, 32 / _SIZE)
    keep = np.exp(-2 * metres**2 * (waves**2 + waves[:, None] ** 2))
    field = np.fft.ifft2(np.fft.fft2(rng.normal(size=(_SIZE, _SIZE))) * keep).real
    return np.asarray((field - field.mean()) / field.std())


def _ripples(rng: np.random.Generator, counts: tuple[int, int], metres: float) -> Field:
    turn = np.arange(_SIZE) * 2 * np.pi / _SIZE
    phase = counts[0] * turn + counts[1] * turn[:, None] + 2.2 * _noise(rng, metres)
    return np.asarray(np.sin(phase + 0.6 * np.sin(phase)))


def _steps(field: Field, *levels: float) -> Field:
    """Flat tones from -1 to 1, which change at these levels."""
    return np.asarray(np.mean([((field - level) * 9).clip(-1, 1) for level in levels], axis=0))


def _shade(tone: Field, dark: str, light: str) -> Image.Image:
    low, high = (np.array([*bytes.fromhex(colour)]) for colour in (dark, light))
    share = (tone[..., None] / 2 + 0.5).clip(0, 1)
    return Image.fromarray((low + (high - low) * share).round().astype(np.uint8))


# Strokes from one point, in metres.
_TUFT = ((-0.2, -0.24), (0.0, -0.36), (0.2, -0.24))
_SPECK = ((0.04, 0.02),)


def _scatter(
    image: Image.Image,
    rng: np.random.Generator,
    count: int,
    colour: str,
    strokes: tuple[tuple[float, float], ...],
    width: float,
) -> None:
    size = _SIZE * _FINE
    mask, metre = Image.new("L", (size, size)), size / 32
    pen = ImageDraw.Draw(mask)
    # Kept clear of the edges, so that none is cut by the seam.
    for x, y, scale in rng.uniform((0.5, 0.5, 0.6), (31.7, 31.8, 1.25), (count, 3)) * (
        metre,
        metre,
        1,
    ):
        for dx, dy in np.array(strokes) * metre * scale:
            for share in np.linspace(0, 1, 12):
                pen.circle((x + dx * share, y + dy * share), width * metre * scale / 2, 220)
    image.paste(f"#{colour}", mask=mask.reduce(_FINE))
