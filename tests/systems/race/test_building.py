import numpy as np
import pytest
import shapely

from thumbdrive.components import PROP_KINDS, THEMES, CarModel, Motion, Progress, Prop, Wall
from thumbdrive.files.reading import shipped
from thumbdrive.files.tracks import load_track
from thumbdrive.systems.race import BadTrack, Entrant, GridFull, TrackPlan, build_track, start_race
from thumbdrive.systems.world import World


def circle(radius, count=200):
    angle = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return radius * np.column_stack([np.cos(angle), np.sin(angle)])


def weaving_twice_round():
    """Two laps that keep crossing, too far apart to be taken for one lap driven twice."""
    angle = np.linspace(0, 4 * np.pi, 600, endpoint=False)
    return (150 + 8 * np.sin(7.5 * angle))[:, None] * np.c_[np.cos(angle), np.sin(angle)]


def walls_of(track):
    return shapely.MultiLineString([wall.points for wall in track.walls])


def waist(gap):
    """Two sections that run `gap` apart along y = 0 from x = -50 to 50."""
    top = [(140, 40), (90, 40), (60, gap / 2), (-60, gap / 2), (-90, 40), (-140, 40)]
    return build_track(TrackPlan(points=[*top, *((x, -y) for x, y in top[::-1])]))


@pytest.mark.parametrize("length", [300, 25_000])
def test_a_track_keeps_its_length_and_has_evenly_spaced_nodes(length):
    track = build_track(TrackPlan(points=circle(length / (2 * np.pi), length // 10)))
    assert track.length == pytest.approx(length, rel=0.002)
    steps = np.hypot(*(np.roll(track.centre, -1, axis=0) - track.centre).T)
    assert steps == pytest.approx(track.spacing, rel=0.01)
    assert track.curvature.mean() == pytest.approx(2 * np.pi / length, rel=0.01)


def test_a_corner_has_the_radius_that_it_asks_for(oval):
    assert oval.length == pytest.approx(2 * (260 + 80) - 8 * 30 + 2 * np.pi * 30, rel=0.001)
    assert oval.curvature.max() == pytest.approx(1 / 30, rel=0.06)
    assert oval.centre[0] == pytest.approx((0, 0), abs=0.01)


def test_walls_are_closed_and_follow_both_edges(oval):
    assert [wall.points[0] == wall.points[-1] for wall in oval.walls] == [True, True]
    for side in (oval.left, oval.right):
        assert shapely.distance(walls_of(oval), shapely.points(side.edge)) == pytest.approx(
            6, abs=0.1
        )


@pytest.mark.parametrize("gap", [5, 9, 13, 20, 24.5])
def test_sections_that_come_close_have_a_divider(gap):
    track = waist(gap)
    for x in range(-60, 61, 5):
        assert walls_of(track).intersects(shapely.LineString([(x, -4.5), (x, 4.5)]))
    assert walls_of(track).distance(shapely.LinearRing(track.centre)) > 4
    assert track.length == pytest.approx(waist(10).length, rel=0.06)


def test_a_crossing_is_open_in_both_directions_and_walled_all_round(eight):
    assert walls_of(eight).distance(shapely.LinearRing(eight.centre)) > 7
    assert len(eight.walls) == 3
    assert np.hypot(*eight.centre[eight.junction].T).max() == pytest.approx(7, abs=2)


def test_jitter_and_a_step_backwards_in_a_survey_are_smoothed_out():
    points = circle(100, 300) + np.random.default_rng(1).normal(0, 0.15, (300, 2))
    points[[50, 51]] = points[[51, 50]]
    track = build_track(TrackPlan(points=points))
    assert track.length == pytest.approx(2 * np.pi * 100, rel=0.01)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"points": [(0, 0), (100, 0), (0, 0)]}, "too few points"),
        ({"points": [(0, 0), (300, 0), (900, 0)]}, "on top of itself"),
        (
            {"points": np.vstack([circle(100), circle(100.2)[:150], [(0, -150)]])},
            "on top of itself",
        ),
        ({"points": np.random.default_rng(0).uniform(0, 60, (2000, 2))}, "on top of itself"),
        ({"points": weaving_twice_round(), "left": 15, "right": 15}, "most of the road"),
        ({"points": circle(0.01)}, "in metres"),
        ({"points": circle(20_000)}, "limit of 100 km"),
        ({"points": circle(100), "left": 1, "right": 1}, "from 4 to 60 m wide"),
        ({"points": circle(100), "left": -1, "right": 9}, "negative"),
        ({"points": circle(100), "left": np.nan}, "finite"),
        (
            {"points": circle(100), "walls": (Wall(((80, 0), (120, 0))),)},
            r"no way for a car near \(100",
        ),
    ],
)
def test_a_track_that_cannot_be_raced_is_refused(plan, cause):
    with pytest.raises(BadTrack, match=cause):
        build_track(TrackPlan(**plan))


@pytest.mark.parametrize("theme", THEMES)
def test_scenery_is_the_same_each_time_and_out_of_reach(make_oval, theme):
    lake = np.array([(-80, 20), (80, 20), (80, 60), (-80, 60)], float)
    track = make_oval(theme=theme, water=(lake,))
    assert track.scenery == make_oval(theme=theme, water=(lake,)).scenery
    assert len({prop.name for prop in track.scenery}) == len(track.scenery) > 150
    road = shapely.LinearRing(track.centre)
    for prop in track.scenery:
        spot = shapely.Point(prop.x, prop.y)
        assert not prop.solid
        assert road.distance(spot) > 11.9 + prop.kind.radius
        assert shapely.Polygon(lake).contains(spot) == (prop.kind.name == "boat")


def test_one_shipped_track_is_a_figure_of_eight_and_each_has_its_own_theme():
    tracks = [load_track(name) for name in shipped("tracks")]
    assert sorted(track.theme for track in tracks) == sorted(THEMES)
    assert sum(track.junction.any() for track in tracks) == 1


@pytest.mark.parametrize("count", [1, 8, 300, 700])
def test_cars_on_the_grid_touch_nothing_and_stand_behind_the_line(make_oval, count):
    rock = Prop("rock", PROP_KINDS["rock"], -10, -2)
    track = make_oval(props=(rock,))
    with World() as world:
        cars = start_race(world, track, [Entrant(f"car-{n}", CarModel()) for n in range(count)])
        poses = [world.get(car, Motion) for car in cars]
        distances = [world.get(car, Progress).distance for car in cars]
        corners = np.array([2.2 + 0.9j, -2.2 + 0.9j, -2.2 - 0.9j, 2.2 - 0.9j])
        outlines = [complex(p.x, p.y) + corners * np.exp(1j * np.radians(p.heading)) for p in poses]
    bodies = shapely.polygons(np.stack([np.real(outlines), np.imag(outlines)], axis=-1))
    assert shapely.STRtree(bodies).query(bodies, "intersects").shape[1] == count
    assert shapely.distance(bodies, walls_of(track)).min() > 0.5
    assert shapely.distance(bodies, shapely.Point(rock.x, rock.y)).min() > rock.kind.radius
    assert distances == sorted(distances, reverse=True)
    assert -track.length < distances[-1] <= distances[0] < -2.2


def test_a_field_too_big_for_the_track_is_refused_before_anything_is_spawned(oval):
    with World() as world:
        with pytest.raises(
            GridFull, match=r"room on its grid for [\d,]+ of these cars, not 10,001"
        ):
            start_race(world, oval, [Entrant("car")] * 10_001)
        assert not world.each(Wall)


def serpentine(radius):
    """Four lanes, joined by three hairpins of this radius and one wide bend."""
    turn = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 16))
    bends = (
        60 + radius * (1j + turn),
        20 + radius * (3j - turn.conj()),
        60 + radius * (5j + turn),
        3 * radius * (1j - turn),
    )
    points = np.concatenate(bends)
    return np.column_stack([points.real, points.imag])


@pytest.mark.parametrize(("radius", "within"), [(5, 0.01), (4, 0.03)])
def test_hairpins_that_are_too_tight_are_widened_where_they_are(radius, within):
    points = serpentine(radius)
    track = build_track(TrackPlan(points=points, left=3, right=3))
    assert track.length == pytest.approx(shapely.LinearRing(points).length, rel=within)
    assert np.abs(track.curvature).max() < 1 / 4.5


@pytest.mark.parametrize("laps", [1, 1.1, 3])
def test_a_noisy_trace_of_a_lap_or_more_gives_one_smooth_lap(laps):
    points = np.vstack([circle(200, 300)] * 3)[: round(300 * laps)]
    track = build_track(
        TrackPlan(points=points + np.random.default_rng(2).normal(0, 1, points.shape))
    )
    assert track.length == pytest.approx(2 * np.pi * 200, rel=0.005)
    assert np.abs(track.curvature).max() < 1 / 15


def test_a_clean_slalom_is_not_taken_for_noise():
    points = circle(1, 1500) * (240 + 4 * np.sin(np.arange(1500) * np.pi / 15))[:, None]
    track = build_track(TrackPlan(points=points))
    assert track.length == pytest.approx(shapely.LinearRing(points).length, rel=0.01)
