"""Writes the PNG that a command was asked for."""

from pathlib import Path

from PIL import Image

from thumbdrive.errors import BadInput


def save_png(picture: Image.Image, path: Path | str) -> None:
    """It replaces an earlier picture, but not a track or trace that was named by a slip."""
    try:
        if Path(path).suffix.lower() != ".png" and Path(path).is_file():
            raise BadInput("already exists, and only a .png file is overwritten", path)
        picture.save(path, "PNG")
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror or error}", path) from None
