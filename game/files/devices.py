"""Device profiles: the screens that the simulator draws and that tests parametrise over."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from thumbdrive.components import WINDOW, Rect, ScreenReport
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import locate, read_toml

VERSION = 1

# Each is a quarter turn counter-clockwise from the last. Left and right are where the top points.
Orientation = Literal["portrait", "landscape_left", "upside_down", "landscape_right"]
ORIENTATIONS: tuple[Orientation, ...] = get_args(Orientation)

Side = Annotated[int, Meta(ge=1, le=16384)]
Pixels = Annotated[float, Meta(ge=0, le=16384)]


class Insets(Struct, frozen=True, forbid_unknown_fields=True):
    left: Pixels = 0
    bottom: Pixels = 0
    right: Pixels = 0
    top: Pixels = 0


class Cutout(Struct, frozen=True, forbid_unknown_fields=True):
    """A notch or camera hole at the top of the upright device."""

    width: Pixels
    height: Pixels
    gap: Pixels = 0  # from the top edge; a notch has none
    x: Annotated[float, Meta(ge=0, le=1)] = 0.5  # its centre, as a fraction of the width


class Device(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A device's file. Lengths are in its own pixels, held upright."""

    version: Annotated[int, Meta(ge=1)] = VERSION
    name: Annotated[str, Meta(max_length=255)] = ""  # the file's, if left out
    title: Annotated[str, Meta(max_length=60)] = ""
    width: Side
    height: Side
    dpi: Annotated[float, Meta(gt=0, le=2000)]
    tilt: bool = True
    corner_radius: Pixels = 0
    bezel: tuple[Pixels, Pixels] = (40, 40)  # at the sides, and at the ends
    cutout: Cutout | None = None
    # What the system keeps for itself, along the edges as the player sees them.
    portrait: Insets = field(default_factory=Insets)
    landscape: Insets = field(default_factory=Insets)

    def size(self, orientation: Orientation = "landscape_left") -> tuple[int, int]:
        sideways = quarter_turns(orientation) % 2
        return (self.height, self.width) if sideways else (self.width, self.height)

    def safe_area(self, orientation: Orientation = "landscape_left") -> Rect:
        width, height = self.size(orientation)
        bars = self.landscape if width > height else self.portrait
        edges = [bars.top, bars.left, bars.bottom, bars.right]
        if self.cutout:
            edge = quarter_turns(orientation)
            edges[edge] = max(edges[edge], self.cutout.gap + self.cutout.height)
        top, left, bottom, right = edges
        return Rect(left, bottom, width - left - right, height - bottom - top)

    def report(
        self, orientation: Orientation = "landscape_left", screen: str = WINDOW
    ) -> ScreenReport:
        """The event that this device would send, held this way."""
        x, y, width, height = self.safe_area(orientation)
        no_tilt = "" if self.tilt else "This device has no tilt sensor"
        return ScreenReport(
            *self.size(orientation), self.dpi, (x, y, width, height), no_tilt, screen=screen
        )


class _Versioned(Struct):
    version: int = VERSION


def quarter_turns(orientation: Orientation) -> int:
    if orientation not in ORIENTATIONS:
        raise ValueError(f"{orientation!r} is not one of {', '.join(ORIENTATIONS)}")
    return ORIENTATIONS.index(orientation)


def load_device(name_or_file: str | Path, base: Path = Path()) -> Device:
    """A shipped profile by name (see `shipped("devices")`), or a TOML file of your own."""
    path = locate(name_or_file, "devices", base)
    # Checked first, because a later format's new keys would otherwise be reported as misspelt.
    if (version := read_toml(path, _Versioned).version) > VERSION:
        raise BadInput(f"format version {version} needs a newer Thumbdrive", path)
    device = read_toml(path, Device)
    if device.cutout and device.cutout.width > device.width:
        raise BadInput("`cutout.width` is more than `width`", path)
    for orientation in ORIENTATIONS:
        if min(device.safe_area(orientation)[2:]) <= 0:
            raise BadInput(f"the insets and cutout leave no safe area in {orientation}", path)
    name = device.name or path.stem
    return replace(device, name=name, title=device.title or name)
