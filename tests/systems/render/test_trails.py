from thumbdrive.components import (
    SAND,
    Camera,
    CarModel,
    Collision,
    Ground,
    Handling,
    Motion,
    View,
)
from thumbdrive.options import Options
from thumbdrive.session import Session
from thumbdrive.systems import World
from thumbdrive.systems.driving import spawn_car
from thumbdrive.systems.render import render_systems
from thumbdrive.systems.render.effects import MARK_BUDGET, SMOKE_BUDGET, SkidMarks, Smoke, Sparks
from thumbdrive.systems.render.quads import WIDTH
from thumbdrive.systems.render.trails import leave_trails


def drive(world, seconds, cars=1, x=0.0, skid=0.0, surface=0):
    """Cars that go east at 10 m/s, near a camera at the origin."""
    world.spawn(Camera(distance=200))
    for number in range(cars):
        car = spawn_car(world, CarModel(), f"car-{number}", x, number % 50, 0)
        world.set(car, Handling(forward=10, skid=skid))
        world.set(car, Ground(surface=surface))
    for _ in range(round(seconds * 120)):
        world.columns(Motion).x += 10 * world.dt
        world.step()


def showing(world, kind):
    view = View(time=world.play_time, pixel=0.1, bounds=(-1e4, -1e4, 1e4, 1e4))
    return world.resource(kind).quads(view)


def test_a_skid_leaves_two_unbroken_marks_and_smoke():
    with World(leave_trails) as world:
        drive(world, 2, skid=1)
        assert 36 < showing(world, SkidMarks)[:, WIDTH].sum() <= 40
        assert len(showing(world, Smoke)) > 20


def test_rolling_marks_sand_but_not_asphalt():
    for surface, marked in ((SAND, True), (0, False)):
        with World(leave_trails) as world:
            drive(world, 1, surface=surface)
            assert bool(len(showing(world, SkidMarks))) is marked


def test_a_car_that_is_moved_elsewhere_draws_no_mark_across_the_gap():
    with World(leave_trails) as world:
        drive(world, 0.5, skid=1)
        world.columns(Motion).y += 30
        drive(world, 0.5, cars=0)
        assert showing(world, SkidMarks)[:, WIDTH].max() < 2


def test_cars_that_no_camera_sees_use_none_of_the_budget():
    with World(leave_trails) as world:
        drive(world, 1, x=5000, skid=1)
        assert world.resource(SkidMarks).added == world.resource(Smoke).added == 0


def test_marks_and_particles_keep_to_their_budgets():
    with World(leave_trails) as world:
        drive(world, 14, cars=200, skid=1)
        assert len(showing(world, SkidMarks)) == MARK_BUDGET
        assert SMOKE_BUDGET / 2 < len(showing(world, Smoke)) <= SMOKE_BUDGET


def test_a_crash_throws_sparks_and_a_nudge_does_not():
    with World(leave_trails) as world:
        drive(world, 0)
        world.step([Collision(0, None, 0, 0, speed=0.5)])
        assert not len(showing(world, Sparks))
        world.step([Collision(0, None, 0, 0, speed=15)])
        assert len(showing(world, Sparks)) > 8


def test_a_game_that_can_be_drawn_plays_exactly_as_one_that_cannot():
    states = []
    for extra in ((), render_systems()):
        options = Options(scene="race", track="canyon", autopilot=True)
        with Session(options=options, extra_systems=extra) as session:
            for _ in range(1800):
                session.step()
            states.append((session.state(), session.world.random.random()))
            marks = session.world.resource(SkidMarks).added
    assert marks > 0
    assert states[0] == states[1]
