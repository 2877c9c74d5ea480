"""A track in words, and as a picture."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from thumbdrive.components import KERB, KERB_WIDTH, SURFACES, Track
from thumbdrive.files.pictures import save_png
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.junctions import Junctions

_COLOURS = {
    "asphalt": "#4a4e57",
    "kerb": "#d9483b",
    "grass": "#7fae5a",
    "sand": "#e0c48a",
    "ice": "#a9dcef",
    "snow": "#eef3f7",
    "dirt": "#9a7350",
}
_MARGIN = 50.0  # m
_OVERSAMPLE = 2  # Pillow does not smooth the edges of what it draws


def describe_track(track: Track) -> str:
    width, nodes = track.left.width + track.right.width, loops.as_points(track.centre)
    widths = dict.fromkeys(f"{value:.1f}" for value in (width.min(), width.max()))
    winding = round(loops.turns(nodes).sum() / (2 * np.pi))
    crossings = len(Junctions(nodes, 0).crossings)
    shape = [{1: "counter-clockwise", -1: "clockwise"}.get(winding, "turns both ways")]
    shape += [f"crosses itself {'once' if crossings == 1 else f'{crossings} times'}"] * bool(
        crossings
    )
    shares = np.bincount(track.surface) / len(nodes)
    surfaces = [f"{SURFACES[i].name} {shares[i]:.0%}" for i in np.argsort(-shares) if shares[i]]
    # A stranger's title must not reach the terminal as control codes.
    title = "".join(letter if letter.isprintable() else " " for letter in track.title)
    return "\n".join(
        [
            f"track:    {title}",
            f"length:   {track.length:.1f} m",
            f"width:    {' to '.join(widths)} m",
            f"shape:    {', '.join(shape)}",
            f"tightest: {1 / np.abs(track.curvature).max():.0f} m radius",
            f"surface:  {', '.join(surfaces)}, with {SURFACES[track.verge].name} verges",
            f"props:    {len(track.props)}",
        ]
    )


def draw_track(track: Track, png_path: Path | str, size: int = 1600) -> None:
    """Save a plan with north up, whose longer side is `size` pixels."""
    west, south, east, north = np.add(track.bounds, [-_MARGIN, -_MARGIN, _MARGIN, _MARGIN])
    scale = size * _OVERSAMPLE / max(east - west, north - south)
    pixels = round((east - west) * scale), round((north - south) * scale)
    image = Image.new("RGB", pixels, _colour(track.verge))
    pen = ImageDraw.Draw(image)

    def place(points: ArrayLike) -> list[float]:
        return list(((np.asarray(points) - (west, north)) * (scale, -scale)).ravel().tolist())

    def stroke(points: ArrayLike, colour: str, metres: float) -> None:
        pen.line(place(points), colour, max(_OVERSAMPLE, round(metres * scale)), "curve")

    for lake in track.water:
        pen.polygon(place(lake), "#3f86b8")
    pieces = [[node, (node + 1) % len(track.centre)] for node in range(len(track.centre))]
    normal = track.tangent[:, ::-1] * (-1, 1)
    for side, outward in ((track.left, normal), (track.right, -normal)):
        for node in np.flatnonzero(side.kerb):
            edge = side.edge[pieces[node]]
            outer = (edge + outward[pieces[node]] * KERB_WIDTH)[::-1]
            pen.polygon(place([*edge, *outer]), _colour(KERB) if node % 2 else "white")
    for piece, surface in zip(pieces, track.surface, strict=True):
        pen.polygon(
            place([*track.left.edge[piece], *track.right.edge[piece[::-1]]]), _colour(surface)
        )
    for patch in track.patches:
        pen.polygon(place(patch.outline), _colour(patch.surface))
    for wall in track.walls:
        stroke(wall.points, "#23262d", 2 * wall.radius)
    for prop in (*track.scenery, *track.props):
        half = prop.kind.length / 2 * np.exp(1j * np.radians(prop.heading))
        ends = loops.as_pairs(complex(prop.x, prop.y) + np.array([-half, half]))
        radius = max(prop.kind.radius, prop.kind.crown)
        plant = prop.kind.crown > prop.kind.radius
        colour = "#f08a24" if prop.solid else "#3c7040" if plant else "#8b8f98"
        stroke(ends, colour, 2 * radius)
        for end in ends:
            pen.circle(place(end), radius * scale, colour)

    stroke([track.left.edge[0], track.right.edge[0]], "white", 1.5)
    reach, start = max(4.0, 10 * _OVERSAMPLE / scale), complex(*track.centre[0])
    arrow = start + complex(*track.tangent[0]) * reach * np.array([1 + 0.8j, 3, 1 - 0.8j])
    pen.polygon(place(loops.as_pairs(arrow)), "#ffd23f")
    save_png(image.reduce(_OVERSAMPLE), png_path)


def _colour(surface: int) -> str:
    return _COLOURS[SURFACES[surface].name]
