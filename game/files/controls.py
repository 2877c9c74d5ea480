"""Controls files: a game's default layout and skin."""

from functools import cache
from pathlib import Path

import msgspec

from thumbdrive.components import ControlScheme
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import locate, read_toml


@cache
def load_controls(name_or_file: str | Path) -> ControlScheme:
    """A file with a skin and no controls keeps the default controls."""
    path = locate(name_or_file, "controls")
    scheme = read_toml(path, ControlScheme)
    controls = {}
    for name, design in (scheme.controls or load_controls("default").controls).items():
        if design.twin is not None and scheme.controls and design.twin not in scheme.controls:
            raise BadInput(f"{name} has the twin {design.twin!r}, which is not a control", path)
        if design.image and design.image.lower().endswith(".png"):
            design = msgspec.structs.replace(design, image=str(path.parent / design.image))
        controls[name] = design
    return msgspec.structs.replace(scheme, controls=controls)
