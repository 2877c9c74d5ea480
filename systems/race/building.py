"""Checks a `TrackPlan` and builds the `Track`."""

from dataclasses import replace

import numpy as np
import shapely

from thumbdrive.components import ASPHALT, KERB_WIDTH, THEMES, Side, Track
from thumbdrive.systems.race import loops
from thumbdrive.systems.race import plan as limits
from thumbdrive.systems.race.centre_line import check_length, distinct_points, lay_centre_line
from thumbdrive.systems.race.junctions import Junctions
from thumbdrive.systems.race.loops import Flags, Floats, Points
from thumbdrive.systems.race.obstacles import find_way
from thumbdrive.systems.race.plan import BadTrack, TrackPlan
from thumbdrive.systems.race.scenery import furnish
from thumbdrive.systems.race.walls import (
    WALL_RADIUS,
    enclose,
    round_off,
    wall_distances,
    walls_around,
)

_KERB_RADIUS = 110.0  # m; gentler bends have none
_MOST_SHARED = 0.6  # of the lap, that may lie on other sections


def build_track(plan: TrackPlan) -> Track:
    """Raises `BadTrack` for a plan that is past a limit, or that no car could get round."""
    points = loops.as_points(plan.points)
    stated = np.array([plan.per_point(plan.left), plan.per_point(plan.right)])
    _check_points(points, stated)
    _check_extras(plan)
    if len(set(points.tolist())) > 2:
        check_length(points)
    kept = distinct_points(points)
    if len(kept) < 3:
        cause = f"too few points: a lap needs at least 3 different ones, and has {len(kept)}"
        raise BadTrack(cause, len(points) - 1 if len(points) else None)
    half_width = float(stated.max())
    try:
        nodes, source = lay_centre_line(points[kept], plan.per_point(plan.radius)[kept], half_width)
    except BadTrack as error:
        if error.point is not None:
            error.point = int(kept[min(error.point, len(kept) - 1)])
        raise

    widths = np.array(
        [np.interp(source, np.arange(len(kept)), side[kept], period=len(kept)) for side in stated]
    )
    junctions = Junctions(nodes, half_width)
    walls = wall_distances(nodes, widths, plan.runoff, junctions)
    widths = np.array([round_off(side) for side in np.minimum(widths, walls - WALL_RADIUS - 0.3)])
    tangent, curvature = loops.tangents(nodes), loops.curvatures(nodes)
    outward = np.array([1j * tangent, -1j * tangent])
    edges = nodes + outward * widths
    enclosure = enclose(*(nodes + outward * walls))
    surface = plan.per_point(plan.surface)[kept[source.astype(int) % len(kept)]].astype(np.uint8)
    junction = _overlaps(nodes, edges, junctions)
    if junction.mean() > _MOST_SHARED:
        raise BadTrack("most of the road runs on top of itself: keep one lap of it")
    kerbs = _kerbs(curvature) & (surface == ASPHALT) & ~loops.widen(junction, 2, 2)
    kerbs &= walls - widths > KERB_WIDTH
    left, right = (
        Side(widths[side], loops.as_pairs(edges[side]), kerbs[side], walls[side]) for side in (0, 1)
    )
    track = Track(
        name=plan.name,
        title=plan.title or plan.name,
        about=plan.about,
        source=plan.source,
        theme=plan.theme,
        length=float(np.abs(loops.steps(nodes)).sum()),
        bounds=enclosure.bounds,
        centre=loops.as_pairs(nodes),
        tangent=loops.as_pairs(tangent),
        curvature=curvature,
        left=left,
        right=right,
        surface=surface,
        junction=junction,
        verge=THEMES[plan.theme] if plan.verge is None else plan.verge,
        patches=plan.patches,
        walls=walls_around(enclosure) + plan.walls,
        fences=plan.walls,
        props=plan.props,
        water=plan.water,
        tiles=plan.tiles,
    )
    blocked = find_way(track, plan.props, plan.walls).blocked
    if blocked.any():
        x, y = track.centre[blocked.argmax()]
        cause = f"props or walls leave no way for a car near ({x:.0f}, {y:.0f})"
        raise BadTrack(f"{cause}, or only one that swerves too sharply")
    # A map with tile layers has its author's scenery.
    return track if plan.tiles else replace(track, scenery=furnish(track, enclosure))


def _check_points(points: Points, widths: Floats) -> None:
    if len(points) > limits.MAX_POINTS:
        raise BadTrack(f"more than the limit of {limits.MAX_POINTS:,} points", limits.MAX_POINTS)
    numbers = np.vstack([points.real, points.imag, widths])
    _require(np.isfinite(numbers).all(axis=0), "not a finite number")
    _require(
        (np.abs(numbers) <= limits.MAX_COORDINATE).all(axis=0),
        f"a number is past the limit of {limits.MAX_COORDINATE / 1000:,.0f} km",
    )
    _require((widths >= 0).all(axis=0), "a width is negative")
    across = widths.sum(axis=0)
    _require(
        (across >= limits.MIN_WIDTH) & (across <= limits.MAX_WIDTH),
        f"the road must be from {limits.MIN_WIDTH:.0f} to {limits.MAX_WIDTH:.0f} m wide",
    )


def _require(good: Flags | np.bool_, cause: str) -> None:
    if not good.all():
        raise BadTrack(cause, int(good.argmin()))


def _check_extras(plan: TrackPlan) -> None:
    if not limits.MIN_RUNOFF <= plan.runoff <= limits.MAX_RUNOFF:
        raise BadTrack(f"runoff must be from {limits.MIN_RUNOFF} to {limits.MAX_RUNOFF:.0f} m")
    walls = [np.array(wall.points, float) for wall in plan.walls]
    patches = [patch.outline for patch in plan.patches]
    outlines = [*walls, *patches, *plan.water]
    spots = np.array([(prop.x, prop.y, prop.heading) for prop in plan.props])
    if not all((np.abs(part) <= limits.MAX_COORDINATE).all() for part in (*outlines, spots)):
        raise BadTrack("a prop, wall, patch or lake has a number that is not finite, or is too big")
    if any(len(wall) < 2 for wall in walls) or any(len(a) < 3 for a in (*patches, *plan.water)):
        raise BadTrack("too few points: a wall needs 2, and a patch or lake needs 3")
    for amount, limit, what in (
        (len(plan.props), limits.MAX_PROPS, "props"),
        (len(patches), limits.MAX_PATCHES, "patches"),
        (len(plan.water), limits.MAX_LAKES, "lakes"),
        (sum(map(len, outlines)), limits.MAX_OUTLINE_POINTS, "points in walls, patches and water"),
        (sum(shapely.LineString(w).length for w in walls), limits.MAX_WALL_LENGTH, "m of walls"),
        (
            sum((np.ptp(p, axis=0) + 30).prod() for p in patches),
            limits.MAX_PATCH_AREA,
            "m² of patches",
        ),
    ):
        if amount > limit:
            raise BadTrack(f"more than the limit of {limit:,.0f} {what}")
    for outline in (*patches, *plan.water):
        if not shapely.Polygon(outline).is_valid:
            x, y = outline[0]
            raise BadTrack(f"the outline that starts at ({x:g}, {y:g}) crosses itself or is flat")


def _overlaps(nodes: Points, edges: Points, junctions: Junctions) -> Flags:
    """The nodes at which the road lies on another section's."""
    overlaps = np.zeros(len(nodes), bool)
    if junctions.crossings:
        across = np.asarray(shapely.linestrings(loops.as_pairs(edges.T)))
        first, second = shapely.STRtree(across).query(across, "dwithin", 1.0)
        overlaps[first[junctions.join(first, second)]] = True
    return overlaps


def _kerbs(curvature: Floats) -> Flags:
    """Kerbs go where cars do: on the inside of a bend, and on the outside as it opens."""
    bend = loops.blur(curvature, 6) * _KERB_RADIUS
    inside = np.array([loops.widen(bend > 1, 2, 2), loops.widen(bend < -1, 2, 2)])
    outside = np.array([loops.widen(bend < -1.8, 0, 9), loops.widen(bend > 1.8, 0, 9)])
    # Short gaps look like mistakes.
    return np.array([~loops.widen(~loops.widen(side, 3, 3), 3, 3) for side in inside | outside])
