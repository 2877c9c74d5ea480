"""Reading a car's TOML file."""

from pathlib import Path
from typing import Any

import msgspec

from thumbdrive.components import CarModel
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import convert, locate, read_toml, shipped

CAR_FORMAT = 1


def load_car(name_or_file: str | Path, base: Path = Path()) -> CarModel:
    """A shipped car by its name, or a file, which is taken from `base` if it is relative."""
    path = locate(name_or_file, "cars", base)
    table = read_toml(path, dict[str, Any])
    version = table.pop("version", CAR_FORMAT)
    if type(version) is not int or version != CAR_FORMAT:
        cause = f"`version` is {version!r:.40}, but this release reads only the number {CAR_FORMAT}"
        raise BadInput(cause, path)
    if not table:
        raise BadInput("there is no car in this file", path)
    model = convert({"name": path.stem[:64]} | table, CarModel, path)
    return msgspec.structs.replace(model, image=_find_image(model.image, path))


def _find_image(image: str, car_file: Path) -> str:
    """A shipped image's name as it is, or a PNG beside the car's file as a full path."""
    names = [f"cars/{name}" for name in shipped("cars")]
    if image in names:
        return image
    if not image.lower().endswith(".png"):
        raise BadInput(f"`image` must be a PNG file or one of {', '.join(names)}", car_file)
    try:
        if (file := (car_file.parent / image).resolve()).is_file():
            return str(file)
    except (OSError, ValueError, RuntimeError):
        pass
    raise BadInput(f"`image` names {image!r}, but there is no such file", car_file)
