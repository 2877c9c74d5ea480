"""Sets a race up: the track, its walls and props, and the cars on the grid."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely

from thumbdrive.components import (
    SKILLS,
    WHITE,
    CarModel,
    Countdown,
    Pilot,
    PilotInput,
    Progress,
    Race,
    Scenery,
    Standing,
    Tint,
    Track,
    TrackPosition,
)
from thumbdrive.systems.driving.spawning import spawn_car
from thumbdrive.systems.race import loops
from thumbdrive.systems.race.course import course_of
from thumbdrive.systems.race.loops import Floats
from thumbdrive.systems.race.obstacles import capsules, is_fixed
from thumbdrive.systems.race.route import route_of
from thumbdrive.systems.world import World

_POLE = 3.0  # m from the line to the first car's nose
_COLUMNS = np.arange(-35, 36)  # enough for the widest track
_TAIL = 6.0  # m kept clear beyond the line


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    model: CarModel = field(default_factory=CarModel)
    colour: Tint = WHITE
    driver: str = ""
    skill: float | None = None  # 0 to 1 for a rival; None for a player's car
    autopilot: bool = False  # a pilot drives it even while a player sits in it


class GridFull(ValueError):
    """More cars were entered than can stand on the track."""


def spawn_track(world: World, track: Track) -> int:
    """Add the track with all that collides. Its scenery streams in afterwards."""
    entity = world.spawn(track)
    for thing in (*track.walls, *track.props):
        world.spawn(thing)
    if track.scenery:
        world.spawn(Scenery(track.scenery))
    return entity


def start_race(
    world: World, track: Track, entrants: Sequence[Entrant], laps: int = 3, countdown: float = 3.0
) -> list[int]:
    """Spawn the track and the cars, the first on pole, and return the cars. 0 laps has no end."""
    length = max((entrant.model.length for entrant in entrants), default=1.0)
    width = max((entrant.model.width for entrant in entrants), default=1.0)
    along, offsets = grid_slots(track, len(entrants), length, width)
    spawn_track(world, track)
    world.spawn(Race(laps, start=None if countdown > 0 else world.play_time))
    if countdown > 0:
        world.spawn(Countdown(countdown))
    # Worked out now, so that the first tick does not stall.
    line = route_of(track, tuple(filter(is_fixed, track.props)), track.fences).line
    spots, directions = course_of(track).spot(along, offsets)
    slots = zip(
        along.tolist(),
        offsets.tolist(),
        spots.tolist(),
        np.degrees(np.angle(directions)).tolist(),
        strict=True,
    )
    cars: list[int] = []
    for entrant, (distance, offset, spot, heading) in zip(entrants, slots, strict=True):
        node = int(distance % track.length / track.spacing)
        skill = SKILLS["hard"] if entrant.skill is None else entrant.skill
        parts = (
            TrackPosition(node, distance % track.length, offset),
            Progress(distance, furthest=distance, lap_start=world.play_time),
            Standing(len(cars) + 1),
            Pilot(skill, entrant.autopilot, entrant.skill is None, lane=offset - line.item(node)),
            PilotInput(),
        )
        pose = spot.real, spot.imag, heading
        cars.append(
            spawn_car(
                world,
                entrant.model,
                entrant.name,
                *pose,
                *parts,
                colour=entrant.colour,
                driver=entrant.driver,
            )
        )
    return cars


def grid_slots(track: Track, count: int, length: float, width: float) -> tuple[Floats, Floats]:
    """Metres past the line (all negative) and to the left, for `count` cars of this size.

    The grid is two staggered columns. A field too big for that fills the road, then the verges.
    """
    rows = np.arange(_POLE + length / 2, track.length - _TAIL - length / 2, length + 0.5)
    nodes = course_of(track).node_at(-rows)
    left, right = track.left.width[nodes], track.right.width[nodes]
    stagger = (left - right) / 2 + (left + right) / 4.8 * (1 - np.arange(len(rows)) % 2 * 2)
    road = np.array([track.left.width, track.right.width]) - 0.2
    verges = np.array([track.left.wall, track.right.wall]) - 0.9
    loose, tight = (
        (np.repeat(-rows, len(_COLUMNS)), np.tile(_COLUMNS * (width + gap), len(rows)))
        for gap in (1.8, 0.5)
    )
    layouts = ((-rows, stagger), verges), (loose, road), (tight, road), (tight, verges)
    most = 0
    for (along, offsets), room in layouts:
        usable = np.flatnonzero(_fits(track, along, offsets, room, length, width))
        kept = usable[_clear(track, along[usable], offsets[usable], length, width, count)][:count]
        if len(kept) == count:
            return along[kept], offsets[kept]
        most = max(most, len(kept))
    raise GridFull(
        f"{track.name} has room on its grid for {most:,} of these cars, not {count:,}: "
        "enter fewer, or choose a longer track"
    )


def _fits(
    track: Track, along: Floats, offsets: Floats, room: Floats, length: float, width: float
) -> loops.Flags:
    nodes = course_of(track).node_at(along)
    reach = int(length / 2 / track.spacing) + 1
    left, right = (loops.least_nearby(side, reach, reach)[nodes] - width / 2 for side in room)
    return (offsets <= left) & (offsets >= -right) & ~loops.widen(track.junction, 4, 4)[nodes]


def _clear(
    track: Track, along: Floats, offsets: Floats, length: float, width: float, count: int
) -> loops.Flags:
    """Which slots touch no prop, fence or earlier slot. Rows close up on the inside of a bend."""
    spots, directions = course_of(track).spot(along, offsets)
    corners = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
    corners = corners.real * (length / 2 + 0.05) + 1j * corners.imag * (width / 2 + 0.05)
    boxes = np.asarray(
        shapely.polygons(loops.as_pairs(spots[:, None] + directions[:, None] * corners))
    )
    tree, clear = shapely.STRtree(boxes), np.ones(len(boxes), bool)
    shapes, radii = capsules((prop for prop in track.props if prop.solid), track.fences)
    clear[tree.query(shapes, "dwithin", radii + 0.5)[1]] = False
    for start in range(0, len(boxes), 512):
        if np.count_nonzero(clear[:start]) >= count:
            clear[start:] = False
            break
        later, earlier = tree.query(boxes[start : start + 512], "intersects")
        for one, other in zip((later + start).tolist(), earlier.tolist(), strict=True):
            if other < one and clear[other]:
                clear[one] = False
    return clear
