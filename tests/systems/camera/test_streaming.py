"""Scenery streams in, and the camera's bounds follow it."""

from pytest import approx

from thumbdrive import add_loading_bar
from thumbdrive.components import (
    PROP_KINDS,
    Arm,
    CameraBounds,
    Gauge,
    Loading,
    LookAt,
    Motion,
    Prop,
    Scenery,
    SetPaused,
    Track,
)


def avenue(chunks):
    """Two bushes in each of a row of chunks, the furthest listed first."""
    xs = [128 * chunk + x for chunk in reversed(range(chunks)) for x in (20, 100)]
    return Scenery([Prop(f"bush-{x}", PROP_KINDS["bush"], x, 20, solid=False) for x in xs])


def test_a_fixed_number_of_chunks_load_each_tick_nearest_first_even_when_paused(rig):
    rig.send(SetPaused(True))
    bar = add_loading_bar(rig.world)
    rig.world.spawn(avenue(8))
    for tick in (1, 2, 3):
        rig.step()
        xs = [prop.x for _, prop in rig.world.each(Prop)]
        assert (len(xs), max(xs)) == (4 * tick, 256 * tick - 28)
        assert rig.world.get(bar, Gauge).value == tick / 4 and rig.placed("loading").shown
    rig.step()
    assert len(rig.world.each(Prop)) == 16
    assert not rig.world.each(Loading) and not rig.placed("loading").shown


def test_the_bounds_do_not_stick_on_the_first_chunk(rig):
    rig.world.spawn(avenue(20))
    rig.scroll(640, 360, -99)
    rig.step(10)
    for _ in range(3):
        rig.drag((1200, 500), (100, 500))
    assert rig.camera.x == approx(128 * 19 + 100 + 60)


def test_bounds_hold_the_whole_track_at_once_and_only_widen(make_rig):
    rig = make_rig(scene="race", rivals=0)
    left, bottom, right, top = rig.world.single(Track).bounds
    old = CameraBounds(left, bottom, right, top)
    for _ in range(40):
        new = rig.world.single(CameraBounds)
        assert new.left <= old.left and new.bottom <= old.bottom
        assert new.right >= old.right and new.top >= old.top
        old = new
        rig.step()


def test_the_open_sandbox_has_no_bounds_whatever_is_built(rig):
    rig.send(Arm("build"))
    rig.tap(700, 500)
    rig.send(LookAt((5000, 5000)))
    rig.step()
    assert (rig.camera.x, rig.camera.y) == (5000, 5000)


def test_a_camera_freed_outside_the_bounds_does_not_jump_in(rig):
    rig.world.spawn(avenue(1))
    rig.world.get(rig.car, Motion).x = 900
    rig.step()
    rig.drag((700, 500), (500, 500))
    assert rig.camera.x == approx(900)
    rig.drag((500, 500), (636, 500))
    assert rig.camera.x == approx(890)
