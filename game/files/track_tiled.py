"""A Tiled map: a named line for the centre, tiles for scenery, and objects for the rest."""

import difflib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from pytiled_parser import ImageLayer, Layer, LayerGroup, ObjectLayer, TiledMap, TileLayer
from pytiled_parser.tiled_object import Ellipse, Polygon, Polyline, Text, Tile, TiledObject

from thumbdrive.components import PROP_KINDS, SURFACES, Patch, Theme, Wall
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import convert
from thumbdrive.files.tiled_maps import open_map
from thumbdrive.files.tiled_tiles import NUMBER_BITS, Atlas
from thumbdrive.files.track_toml import Size, make_props, surface_named
from thumbdrive.systems.race.loops import Floats
from thumbdrive.systems.race.plan import DEFAULT_RUNOFF, DEFAULT_WIDTH, TrackPlan

_SURFACES = [surface.name for surface in SURFACES]
_ALIASES = dict.fromkeys(["center", "centreline", "centerline", "track"], "centre")


class _Properties(Struct):
    """Of the map, or of its centre line."""

    metres_per_tile: Annotated[float, Meta(gt=0, le=1000)] = 4.0
    title: Annotated[str, Meta(max_length=64)] = ""
    theme: Theme = "meadow"
    width: Size = DEFAULT_WIDTH
    radius: Size = 0.0
    runoff: float = DEFAULT_RUNOFF
    surface: str = "asphalt"
    verge: str | None = None


@dataclass(slots=True)
class _Placed:
    """A layer, with what it takes from the groups that it is in."""

    layer: Layer
    offset: complex = 0
    opacity: float = 1.0


def read_tiled_plan(path: Path) -> TrackPlan:
    tiled = open_map(path)
    if tiled.orientation != "orthogonal":
        raise BadInput("only an orthogonal map can be a track", path)
    try:
        with np.errstate(all="ignore"):
            return _plan(tiled, path)
    except (TypeError, ValueError, AttributeError, ArithmeticError) as error:
        # The library hands on whatever the file holds, of any type.
        raise BadInput(f"cannot be read as a Tiled map: {str(error)[:120]}", path) from None


def _plan(tiled: TiledMap, path: Path) -> TrackPlan:
    layers = list(_flatten(tiled.layers, 0, 1.0))
    objects = [
        (_role(tiled, item, placed, path), item, placed)
        for placed in layers
        if isinstance(placed.layer, ObjectLayer)
        for item in placed.layer.tiled_objects
    ]
    centres = [(item, placed) for role, item, placed in objects if role == "centre"]
    if len(centres) != 1 or not isinstance(centres[0][0], Polygon | Polyline | Ellipse):
        cause = f'it needs one polyline or polygon named "centre", and has {len(centres)} so named'
        raise BadInput(cause, path)
    given = _properties({**(tiled.properties or {}), **centres[0][0].properties}, path)
    atlas = Atlas(tiled, given.metres_per_tile / tiled.tile_size.width)

    pictures: dict[int, list[Tile]] = {}
    for role, item, placed in objects:
        if isinstance(item, Tile) and role not in PROP_KINDS and item.visible:
            pictures.setdefault(id(placed), []).append(item)
    for placed in layers:
        if placed.opacity:
            _add_scenery(atlas, placed, pictures.get(id(placed), []))
    shapes = [(role, item, _outline(atlas, item, at.offset)) for role, item, at in objects if role]
    return TrackPlan(
        points=_outline(atlas, centres[0][0], centres[0][1].offset),
        left=given.width / 2,
        right=given.width / 2,
        radius=given.radius,
        surface=surface_named(given.surface, path),
        title=given.title,
        theme=given.theme,
        verge=None if given.verge is None else surface_named(given.verge, path),
        runoff=given.runoff,
        patches=tuple(
            Patch(_SURFACES.index(role), at) for role, _, at in shapes if role in _SURFACES
        ),
        walls=tuple(_wall(item, outline) for role, item, outline in shapes if role == "wall"),
        water=tuple(outline for role, _, outline in shapes if role == "water"),
        props=make_props(
            (
                (role, float(at[:, 0].mean()), float(at[:, 1].mean()), -item.rotation, True)
                for role, item, at in shapes
                if role in PROP_KINDS
            ),
            path,
        ),
        tiles=tuple(atlas.batches),
    )


def _flatten(layers: Iterable[Layer], offset: complex, opacity: float) -> Iterator[_Placed]:
    for layer in layers:
        placed = _Placed(
            layer, offset + complex(*layer.offset), opacity * layer.opacity * layer.visible
        )
        if isinstance(layer, LayerGroup):
            yield from _flatten(layer.layers or (), placed.offset, placed.opacity)
        else:
            yield placed


def _role(tiled: TiledMap, item: TiledObject, placed: _Placed, path: Path) -> str | None:
    """What an object's class says that it is, or else its name, or else its layer's name."""
    roles = ["centre", "wall", "water", *_SURFACES, *PROP_KINDS]
    own = item.class_ or (_class_of_tile(tiled, item.gid) if isinstance(item, Tile) else None)
    for label in (
        own,
        item.name,
        None if own or isinstance(item, Tile | Text) else placed.layer.name,
    ):
        word = "".join(filter(str.isalpha, (label or "").lower()))
        for spelling in (_ALIASES.get(word, word), word.removesuffix("s")):
            if spelling in roles and not isinstance(item, Text):
                return spelling
    if isinstance(item, Tile | Text) or not (placed.opacity and item.visible):
        return None
    label = f"object {item.id} ({own or item.name or placed.layer.name!r:.40})"
    raise BadInput(
        f"{label} needs to be hidden, or have one of the classes {', '.join(roles)}", path
    )


def _class_of_tile(tiled: TiledMap, gid: int) -> str | None:
    number = gid & NUMBER_BITS
    first = max((first for first in tiled.tilesets if first <= number), default=None)
    tile = None if first is None else (tiled.tilesets[first].tiles or {}).get(number - first)
    return tile.class_ if tile else None


def _properties(given: dict[str, Any], path: Path) -> _Properties:
    known = _Properties.__struct_fields__
    given = {key.lower().replace("meters", "metres"): value for key, value in given.items()}
    for key in given.keys() - known:
        for meant in difflib.get_close_matches(key[:40], known, 1, 0.75):
            raise BadInput(f"unknown property {key[:40]!r}: is it {meant}?", path)
    # A new property in Tiled is a string until its type is changed.
    for key in given.keys() & {"metres_per_tile", "width", "radius", "runoff"}:
        try:
            given[key] = float(given[key])
        except ValueError:
            raise BadInput(f"the property {key} is not a number", path) from None
    return convert(given, _Properties, path)


def _turn(item: TiledObject) -> complex:
    return complex(np.exp(1j * np.radians(item.rotation)))


def _outline(atlas: Atlas, item: TiledObject, offset: complex) -> Floats:
    width, height = item.size
    if isinstance(item, Polygon | Polyline):
        local = np.array([complex(*point) for point in item.points])
    elif isinstance(item, Ellipse):
        angles = np.linspace(0, -2 * np.pi, 48, endpoint=False)
        local = (1 + np.cos(angles)) * width / 2 + 1j * (1 + np.sin(angles)) * height / 2
    else:
        # A tile hangs from its bottom left corner, and a rectangle from its top left.
        local = np.array([0, width, width + 1j * height, 1j * height])
        local -= 1j * height * isinstance(item, Tile)
    return atlas.to_metres(offset + complex(*item.coordinates) + local * _turn(item))


def _wall(item: TiledObject, outline: Floats) -> Wall:
    points = [(x, y) for x, y in outline.tolist()]
    return Wall(tuple(points if isinstance(item, Polyline) else points + points[:1]))


def _add_scenery(atlas: Atlas, placed: _Placed, pictures: list[Tile]) -> None:
    if isinstance(placed.layer, TileLayer):
        atlas.add_layer(placed.layer, placed.offset, placed.opacity)
    elif isinstance(placed.layer, ImageLayer) and placed.layer.image.name:
        atlas.add_image(placed.layer.image, placed.offset, placed.opacity)
    for item in pictures:
        foot = np.array([placed.offset + complex(*item.coordinates)])
        atlas.add_tiles(
            np.array([item.gid]), foot, placed.opacity, complex(*item.size), _turn(item)
        )
