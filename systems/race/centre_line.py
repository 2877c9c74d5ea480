"""From a file's points to evenly spaced nodes that a car can follow."""

from typing import NamedTuple

import numpy as np
import shapely

from thumbdrive.systems.race import loops
from thumbdrive.systems.race.junctions import Junctions
from thumbdrive.systems.race.loops import Floats, Ints, Points
from thumbdrive.systems.race.plan import MAX_LENGTH, MIN_LENGTH, BadTrack

SPACING = 2.0  # m between nodes, to within rounding
MIN_RADIUS = 4.5  # m
MIN_SEPARATION = 10.0  # m between separate sections: two lanes each and a divider
_CORNER_CUT = 1.0  # m that the arc of a corner with no stated radius may cut off
_MOST_STACKED = 30  # nodes; fewer are a place where two sections brush
_SAME_POINT = 1e-3  # m
_WOBBLE = 1 / 150  # /m of curvature that cancels out within a few car lengths
_SAME_ROAD = 6.0  # m that one lap of a GPS trace may lie from another


class CentreLine(NamedTuple):
    nodes: Points
    source: Floats  # where each node is among the file's points: 2.5 is halfway from 2 to 3


def distinct_points(points: Points) -> Ints:
    """Which points are left without repeats, and without an end that goes over the start again."""
    kept = np.flatnonzero(np.abs(np.diff(points, prepend=np.inf)) > _SAME_POINT)
    loop = points[kept]
    for again in np.flatnonzero(np.abs(loop - loop[:1]) <= _SAME_POINT)[1:9]:
        if (np.abs(loop[again:] - loop[:-again]) <= _SAME_POINT).all():
            return kept[:again]
    return kept[: _lap_end(loop)]


def _lap_end(loop: Points) -> int:
    """How many points come before a logged drive passes its start and goes round again."""
    along = np.cumsum(np.abs(np.diff(loop, prepend=loop[:1])))
    if len(loop) < 4 or along[-1] < MIN_LENGTH:
        return len(loop)
    # Turned so that the start line is the imaginary axis.
    seen = (loop - loop[0]) * loops.directions(loop[along > 10][:1] - loop[0]).conj()
    crosses = (seen.real[:-1] <= 0) & (seen.real[1:] > 0) & (along[1:] > MIN_LENGTH)
    pairs = loops.as_pairs(seen)
    steps = shapely.linestrings(np.stack([pairs[:-1], pairs[1:]], axis=1)[crosses])
    over_start = shapely.dwithin(steps, shapely.Point(0, 0), _SAME_ROAD)
    for end in np.flatnonzero(crosses)[over_start][:4] + 1:
        if end >= 3:
            shapely.prepare(lap := shapely.LinearRing(pairs[:end]))
            if shapely.dwithin(lap, shapely.points(pairs[end:]), _SAME_ROAD).all():
                return int(end)
    return len(loop)


def lay_centre_line(points: Points, radii: Floats, half_width: float) -> CentreLine:
    """Round the corners, then ease bends that are too tight and sections that are too close."""
    _check_spikes(points)
    line = _resample(*_round_corners(_allow_for_rounding(points, radii), radii), len(points))
    _check_crowding(line)
    line = _smooth(line, 1, len(points))
    if _is_noisy(points):
        for reach in (2, 4, 6, 9, 12, 16):
            if not _wobbles(line.nodes):
                break
            line = _smooth(line, reach, len(points))
    for _ in range(30):
        line = _ease_bends(line, len(points))
        push = _crowding_push(line, half_width)
        faults = (push != 0) | (np.abs(loops.curvatures(line.nodes)) > 1 / MIN_RADIUS)
        if not faults.any():
            check_length(line.nodes)
            return line
        refusal = _overlap(line, int(faults.argmax()))
        line = _respace(line.nodes + loops.blur(push, 10), line.source, len(points))
    raise refusal


def check_length(loop: Points) -> None:
    length = np.abs(loops.steps(loop)).sum()
    if length < MIN_LENGTH:
        raise BadTrack(
            f"the lap is {length:.3g} m long, and must be at least "
            f"{MIN_LENGTH:.0f} m. Are the points in metres?"
        )
    if length > MAX_LENGTH:
        raise BadTrack(
            f"the lap is {length / 1000:,.0f} km, past the limit of {MAX_LENGTH / 1000:.0f} km",
            int(np.abs(loop - np.median(loop.real) - 1j * np.median(loop.imag)).argmax()),
        )


def _check_spikes(points: Points) -> None:
    """A mistyped number makes a spike, which rounding would hide."""
    lengths = np.abs(loops.steps(points))
    spikes = (np.abs(loops.turns(points)) > np.radians(174)) & (
        np.minimum(lengths, np.roll(lengths, 1)) > 25
    )
    if spikes.any():
        raise _overlap(
            CentreLine(points, np.arange(len(points), dtype=float)), int(spikes.argmax())
        )


def _check_crowding(line: CentreLine) -> None:
    """Refuse a scribble before comparing its nodes in pairs, which would take for ever."""
    _, firsts, counts = np.unique((line.nodes / 20).round(), return_index=True, return_counts=True)
    if counts.max() > 80:
        raise _overlap(line, int(firsts[counts.argmax()]))


def _overlap(line: CentreLine, node: int) -> BadTrack:
    spot = line.nodes[node]
    return BadTrack(
        f"the road doubles back or runs on top of itself near ({spot.real:.0f}, {spot.imag:.0f})",
        int(line.source[node]),
    )


def _fit_corners(points: Points, radii: Floats) -> tuple[Floats, Floats]:
    """Half of the angle of each corner, and how far before its point its arc begins."""
    after = np.maximum(np.abs(loops.steps(points)), _SAME_POINT)
    half = np.clip(np.abs(loops.turns(points)) / 2, 1e-6, np.pi / 2 - 1e-6)
    close = np.maximum(_CORNER_CUT / (1 / np.cos(half) - 1), MIN_RADIUS + 1.5)
    room = np.minimum(np.roll(after, 1), after) * np.where(radii > 0, 1, 0.5)
    lead = np.minimum(np.where(radii > 0, radii, close) * np.tan(half), room)
    # Two corners that want more than the straight between them share it.
    share = np.minimum(1, after / (lead + np.roll(lead, -1)))
    return half, lead * np.minimum(share, np.roll(share, 1))


def _allow_for_rounding(points: Points, radii: Floats) -> Points:
    """Surveyed points lie on the road, so move each out by as much as its arc will cut in."""
    half, lead = _fit_corners(points, radii)
    cut = np.minimum(lead * np.tan(half / 2), _CORNER_CUT) * (radii == 0)
    onward = loops.directions(loops.steps(points))
    return np.asarray(points + cut * loops.directions(np.roll(onward, 1) - onward))


def _round_corners(points: Points, radii: Floats) -> tuple[Points, Floats]:
    """Replace each corner by an arc. The result starts halfway round the first."""
    onward = loops.steps(points)
    after = np.maximum(np.abs(onward), _SAME_POINT)
    before, (half, lead) = np.roll(after, 1), _fit_corners(points, radii)
    radius, side = lead / np.tan(half), np.where(loops.turns(points) < 0, -1, 1)

    halves = np.ceil(radius * half).astype(int)
    counts = 2 * halves + 1
    corner = np.repeat(np.arange(len(points)), counts)
    part = (np.arange(len(corner)) - (np.cumsum(counts) - counts)[corner]) / (counts - 1)[corner]
    swept = np.exp(2j * (side * half)[corner] * part) - 1
    inward = np.roll(onward, 1) / before
    arcs = points[corner] + inward[corner] * (-1j * (side * radius)[corner] * swept - lead[corner])
    past = (2 * part - 1) * lead[corner]
    source = corner + past / np.where(past < 0, before[corner], after[corner])
    source[: halves[0]] += len(points)
    return np.roll(arcs, -halves[0]), np.roll(source, -halves[0])


def _resample(loop: Points, source: Floats, point_count: int) -> CentreLine:
    along = np.concatenate([[0], np.cumsum(np.abs(loops.steps(loop)))])
    wanted = np.linspace(0, along[-1], max(8, round(along[-1] / SPACING)), endpoint=False)
    return CentreLine(
        np.interp(wanted, along, np.append(loop, loop[0])).astype(complex),
        np.interp(wanted, along, np.append(source, point_count)),
    )


def _respace(nodes: Points, source: Floats, point_count: int) -> CentreLine:
    """Even out nodes along a curve through them. On chords, each pass would shrink the bends."""
    source = np.append(source, point_count)
    for _ in range(2):
        halfway = (9 * (nodes + np.roll(nodes, -1)) - np.roll(nodes, 1) - np.roll(nodes, -2)) / 16
        nodes = np.column_stack([nodes, halfway]).ravel()
        source = np.interp(np.arange(len(nodes) + 1) / 2, np.arange(len(source)), source)
    return _resample(nodes, source[:-1], point_count)


def _smooth(line: CentreLine, reach: int, point_count: int) -> CentreLine:
    # Smoothing shrinks bends; adding back what a second pass would take keeps their size.
    smooth = loops.blur(line.nodes, reach)
    return _resample(2 * smooth - loops.blur(smooth, reach), line.source, point_count)


def _is_noisy(points: Points) -> bool:
    """A GPS trace turns left and right by turns. A drawn line keeps to one way for a while."""
    turns = loops.turns(points)
    return len(points) > 50 and bool(np.mean(turns * np.roll(turns, 1) < 0) > 0.55)


def _wobbles(nodes: Points) -> bool:
    bend = loops.curvatures(nodes)
    both_ways = loops.blur(np.abs(bend), 8) - np.abs(loops.blur(bend, 8))
    return bool(np.median(both_ways) > _WOBBLE)


def _ease_bends(line: CentreLine, point_count: int) -> CentreLine:
    """Pass what a bend has too much of to the road on either side, which swings wide.

    Plain smoothing would not do: it sharpens a hairpin, and draws it back along its own legs.
    """
    for _ in range(12):
        bend = loops.curvatures(line.nodes)
        if np.abs(bend).max() < 0.95 / MIN_RADIUS:
            break
        excess = bend - bend.clip(-0.8 / MIN_RADIUS, 0.8 / MIN_RADIUS)
        inward = (excess - loops.blur(excess, 8)) * SPACING**2 / 4
        eased = line.nodes + 1j * loops.tangents(line.nodes) * inward
        line = _respace(eased, line.source, point_count)
    return line


def _crowding_push(line: CentreLine, half_width: float) -> Points:
    """How each node should move to leave room for a divider; 0 if it has room."""
    nodes = line.nodes
    pairs = [np.stack(batch) for batch in loops.near_pairs(nodes, MIN_SEPARATION)]
    first, second = np.concatenate(pairs, axis=1)
    separate = np.abs(loops.wrap(first - second, len(nodes))) * SPACING > 2 * MIN_SEPARATION
    first, second = first[separate], second[separate]
    crowded = ~Junctions(nodes, half_width).join(first, second)
    first, away = first[crowded], (nodes[first] - nodes[second])[crowded]
    # Sections that lie on each other have no side to part to.
    if len(stacked := set(first[np.abs(away) < 1.5].tolist())) > _MOST_STACKED:
        raise _overlap(line, max(stacked))
    nearest = np.argsort(-np.abs(away))  # so that the nearest is the last to be written
    first, away = first[nearest], away[nearest]
    push = np.zeros_like(nodes)
    push[first] = loops.directions(away) * (MIN_SEPARATION + 1.5 - np.abs(away)) / 2
    return push
