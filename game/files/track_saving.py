"""Saves the props that stand on a track, such as those placed in build mode."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from thumbdrive import assets
from thumbdrive.components import SURFACES, Prop, Track
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import read_text
from thumbdrive.files.saved import write_atomically
from thumbdrive.files.track_toml import VERSION, PropEntry, read_toml_plan
from thumbdrive.files.tracks import build_from_file, read_plan
from thumbdrive.systems.race.plan import TrackPlan


def save_track(track: Track, props: Iterable[Prop], folder: Path) -> Path:
    """Save how `props`, less any generated scenery, differ from the track's, and return the file.

    A user's own TOML file is changed in place, and keeps its comments and later edits. Any other
    track is copied to a new one in `folder`. If the result would not load, nothing is written.
    """
    if (source := track.source) is None:
        raise ValueError("Only a track that was loaded from a file can be saved")
    scenery, is_toml = set(track.scenery), source.suffix.lower() == ".toml"
    plan = read_plan(source)  # the file may have been edited, or damaged, since it was loaded
    text = read_text(source) if is_toml else _as_toml(plan)
    loaded, filed = _tally(track.props), _tally(plan.props)
    wanted = _tally(prop for prop in props if prop not in scenery)
    # What was added here and in the file alike, as by an earlier save, counts once.
    text = _with_props(text, (filed & loaded & wanted) + ((filed - loaded) | (wanted - loaded)))
    build_from_file(replace(read_toml_plan(text, source), source=source))

    in_place = is_toml and source.parent.resolve() != (assets.FOLDER / "tracks").resolve()
    path = source if in_place else _unused(folder, source.stem)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path.resolve(), text.encode())
    except OSError as error:
        raise BadInput(f"could not be saved: {error.strerror or error}", path) from None
    return path


def _unused(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.toml" for number in count(1))
    return next(path for path in paths if not path.exists())


def _rounded(entry: PropEntry) -> PropEntry:
    x, y, heading = round(entry.x, 2), round(entry.y, 2), round(entry.heading, 1)
    # `omit_defaults` knows a default by identity, so no heading is passed as no argument.
    turned = {"heading": heading} if heading else {}
    return PropEntry(entry.kind, x, y, solid=entry.solid, **turned)


def _tally(props: Iterable[Prop]) -> Counter[PropEntry]:
    return Counter(_rounded(PropEntry(p.kind.name, p.x, p.y, p.heading, p.solid)) for p in props)


def _with_props(text: str, props: Counter[PropEntry]) -> str:
    """One line for each prop. A file that has them as `[[props]]` tables keeps to those."""
    import tomlkit  # here, since few runs save a track and every run imports this file

    document = tomlkit.parse(text.replace("\r\n", "\n"))
    if "props" not in document:
        document["props"] = tomlkit.array().multiline(True)
    old: Any = document["props"]
    # Props that have not changed stay as they were written, with their comments.
    unsaved = props.copy()
    for index, row in reversed(list(enumerate(old.unwrap()))):
        unsaved[entry := _rounded(PropEntry(**row))] -= 1
        if unsaved[entry] < 0:
            del old[index]
    for entry in unsaved.elements():
        old.append(msgspec.to_builtins(entry))
    return tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")


def _as_toml(plan: TrackPlan) -> str:
    import tomlkit

    def pairs(points: Any) -> list[list[float]]:
        return list(np.round(points, 3).tolist())

    head = {
        "version": VERSION,
        "title": plan.title,
        "theme": plan.theme,
        **({} if plan.verge is None else {"verge": SURFACES[plan.verge].name}),
        "runoff": plan.runoff,
        "radius": float(np.max(plan.radius)),
        "surface": SURFACES[int(np.max(plan.surface))].name,
    }
    columns = plan.per_point(plan.left), plan.per_point(plan.right)
    centre = "".join(
        f"    {{ x = {x}, y = {y}, left = {left}, right = {right} }},\n"
        for x, y, left, right in pairs(np.column_stack([plan.points, *columns]))
    )
    shapes = {
        "patches": [
            {"surface": SURFACES[p.surface].name, "outline": pairs(p.outline)} for p in plan.patches
        ],
        "walls": [{"points": pairs(wall.points)} for wall in plan.walls],
        "water": [{"outline": pairs(outline)} for outline in plan.water],
    }
    tail = tomlkit.dumps({key: rows for key, rows in shapes.items() if rows})
    return f"{tomlkit.dumps(head)}\ncentre = [\n{centre}]\n\n{tail}"
