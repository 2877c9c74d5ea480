"""Our own track format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from thumbdrive.components import PROP_KINDS, SURFACES, Patch, Prop, Theme, Wall
from thumbdrive.errors import BadInput
from thumbdrive.files.parsing import line_of_point, parse_toml
from thumbdrive.files.reading import convert
from thumbdrive.systems.race.loops import Floats
from thumbdrive.systems.race.plan import (
    DEFAULT_RUNOFF,
    DEFAULT_WIDTH,
    MAX_COORDINATE,
    TrackPlan,
)

VERSION = 1
_SMOOTHING_PASSES = 3

Metres = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Size = Annotated[float, Meta(ge=0, le=MAX_COORDINATE)]
Outline = list[tuple[Metres, Metres]]


class _Table(Struct, forbid_unknown_fields=True):
    pass


class _Point(_Table):
    x: Metres
    y: Metres
    radius: Size | None = None
    width: Size | None = None
    left: Size | None = None  # in place of half the width
    right: Size | None = None
    surface: str | None = None


class _Area(_Table):
    outline: Outline
    smooth: bool = False

    def points(self) -> Floats:
        points = np.reshape(self.outline, (-1, 2))
        # Each pass cuts every corner off, a quarter of the way along its sides.
        for _ in range(_SMOOTHING_PASSES if self.smooth and len(points) > 2 else 0):
            quarter = (np.roll(points, -1, axis=0) - points) / 4
            points = np.hstack([points + quarter, points + 3 * quarter]).reshape(-1, 2)
        return points


class _Patch(_Area, kw_only=True):
    surface: str


class _Line(_Table):
    points: Outline


class PropEntry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A prop as a file has it."""

    kind: str
    x: Metres
    y: Metres
    heading: Metres = 0.0
    solid: bool = True


class _File(_Table, kw_only=True):
    version: Literal[1] = 1
    title: Annotated[str, Meta(max_length=64)] = ""
    about: Annotated[str, Meta(max_length=200)] = ""
    theme: Theme = "meadow"
    width: Size = DEFAULT_WIDTH
    radius: Size = 0.0
    surface: str = "asphalt"
    verge: str | None = None
    runoff: float = DEFAULT_RUNOFF
    centre: list[tuple[Metres, Metres] | _Point]
    patches: tuple[_Patch, ...] = ()
    walls: tuple[_Line, ...] = ()
    water: tuple[_Area, ...] = ()
    props: tuple[PropEntry, ...] = ()


def read_toml_plan(text: str, path: Path) -> TrackPlan:
    data = parse_toml(text, path)
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise BadInput(f"this track is version {version}, and needs a newer Thumbdrive", path)
    file = convert(data, _File, path)
    points = [p if isinstance(p, _Point) else _Point(x=p[0], y=p[1]) for p in file.centre]
    halves = [(file.width if point.width is None else point.width) / 2 for point in points]
    return TrackPlan(
        points=[(point.x, point.y) for point in points],
        left=[half if p.left is None else p.left for p, half in zip(points, halves, strict=True)],
        right=[
            half if p.right is None else p.right for p, half in zip(points, halves, strict=True)
        ],
        radius=[file.radius if point.radius is None else point.radius for point in points],
        surface=[surface_named(point.surface or file.surface, path) for point in points],
        line_of=lambda index: line_of_point(text, points[index].x, points[index].y),
        title=file.title,
        about=file.about,
        theme=file.theme,
        verge=None if file.verge is None else surface_named(file.verge, path),
        runoff=file.runoff,
        patches=tuple(
            Patch(surface_named(patch.surface, path), patch.points()) for patch in file.patches
        ),
        walls=tuple(Wall(tuple(wall.points)) for wall in file.walls),
        water=tuple(lake.points() for lake in file.water),
        props=make_props(((p.kind, p.x, p.y, p.heading, p.solid) for p in file.props), path),
    )


def surface_named(name: str, path: Path) -> int:
    names = [surface.name for surface in SURFACES]
    if name not in names:
        raise BadInput(f"{name[:40]!r} is not one of the surfaces: {', '.join(names)}", path)
    return names.index(name)


def make_props(
    rows: Iterable[tuple[str, float, float, float, bool]], path: Path
) -> tuple[Prop, ...]:
    """From rows of kind, x, y, heading and whether it is solid."""
    props: list[Prop] = []
    for kind, x, y, heading, solid in rows:
        if kind not in PROP_KINDS:
            raise BadInput(f"{kind[:40]!r} is not one of the props: {', '.join(PROP_KINDS)}", path)
        props.append(Prop(f"{kind}-t{len(props) + 1}", PROP_KINDS[kind], x, y, heading, solid))
    return tuple(props)
