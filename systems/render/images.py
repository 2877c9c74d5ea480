"""Image files, by the names that cars, props and display lists use."""

from functools import lru_cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngImageFile

LONGEST_SIDE = 8192  # px

_FONT = "resources/system/fonts/ttf/Liberation/Liberation_Sans_BoldItalic.ttf"
_SHIPPED = Path(str(files("thumbdrive.assets"))) / "images"


class ImageError(Exception):
    """An image is missing or cannot be read. The message is for the user."""


def image_path(name: str) -> Path:
    return Path(name) if Path(name).suffix else _SHIPPED / f"{name}.png"


def icon_names() -> list[str]:
    return [f"ui/{path.stem}" for path in (_SHIPPED / "ui").glob("*.png") if path.stem != "logo"]


def font_path() -> Path:
    """The font comes with Arcade, which need not be imported to find it."""
    spec = find_spec("arcade")
    assert spec and spec.origin
    return Path(spec.origin).parent / _FONT


@lru_cache(maxsize=128)
def load_image(name: str) -> Image.Image:
    """A shipped image or a file, premultiplied so that resizing gives it no fringe."""
    # Image.open would import the readers of four more formats, on the way to the first frame.
    reader = Image.open if Path(name).suffix else PngImageFile
    try:
        with reader(image_path(name)) as image:
            if max(image.size) > LONGEST_SIDE:
                raise ImageError(f"{name}: an image may be at most {LONGEST_SIDE} pixels a side")
            loaded: Image.Image = image if image.mode == "RGBA" else image.convert("RGBA")
            return loaded.convert("RGBa")
    except FileNotFoundError:
        raise ImageError(
            f"There is no image {name!r}: give a PNG file's path, or a name from {_SHIPPED}"
        ) from None
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise ImageError(f"{name}: cannot be read as an image ({error})") from error
