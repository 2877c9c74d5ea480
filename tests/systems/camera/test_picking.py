"""Picking, selection and orders."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from thumbdrive import World, pick, to_screen
from thumbdrive.components import (
    PROP_KINDS,
    Arm,
    Built,
    Camera,
    Car,
    CarSpec,
    Deselect,
    Destination,
    GestureRules,
    Motion,
    Order,
    Prop,
    Screen,
    ScreenReport,
    Selection,
    SetPaused,
    Spawn,
    Widget,
)
from thumbdrive.systems.camera import index_props
from thumbdrive.systems.camera.projection import lean


def place(rig, kind, x, y, **fields):
    return rig.world.spawn(Prop(kind, PROP_KINDS[kind], x, y, **fields))


def selection(rig):
    return rig.world.get(rig.screen, Selection)


def test_a_tall_prop_picks_at_its_drawn_top(rig):
    place(rig, "lamp", 48, 0)
    rig.click(*rig.pixel(48 * (1 + lean(rig.camera, 9)), 0))
    assert rig.state["selected"] == "lamp"


@given(
    kind=st.sampled_from(list(PROP_KINDS.values())),
    distance=st.floats(8, 1000),
    angle=st.floats(-180, 180),
    where=st.complex_numbers(max_magnitude=1),
    up=st.floats(0, 1),
)
def test_any_point_from_foot_to_top_picks_at_any_zoom_and_angle(kind, distance, angle, where, up):
    camera, foot = Camera(500, -300, distance, angle), 500 - 300j + where * distance
    point = foot + where * distance * lean(camera, kind.height) * up
    with World(index_props) as world:
        screen = world.spawn(Screen(), camera, GestureRules(mouse_pick_reach=0))
        for far in range(200):  # so many that the grid is searched, and not scanned
            world.spawn(Prop("far", kind, 9000 + 20 * far, 0))
        prop = world.spawn(Prop("it", kind, foot.real, foot.imag))
        world.step()
        x, y = to_screen(camera, Screen(), point.real, point.imag)
        assert pick(world, screen, x, y, "mouse") == prop


@pytest.mark.parametrize(
    ("x", "y", "hit"),
    [(0, 2.15, True), (0.88, -2.18, True), (0, 2.4, False), (1.1, 0, False)],
    ids=["nose", "corner", "ahead", "beside"],
)
def test_a_car_picks_by_its_outline_in_a_close_view(make_world, x, y, hit):
    world, camera = make_world(), Camera(distance=8, angle=40)
    screen = world.spawn(Screen(), camera)
    car = world.spawn(Car("car"), CarSpec(), Motion(heading=90))
    assert (pick(world, screen, *to_screen(camera, Screen(), x, y), "mouse") == car) is hit


def test_a_building_picks_to_the_corner_of_its_roof_but_not_beside_its_wall(rig):
    house = place(rig, "house", 36, 36)  # 11 x 8 m, and its roof is drawn 3 m further each way
    rig.step()
    assert pick(rig.world, rig.screen, *rig.pixel(44.4, 42.9), "mouse") == house
    assert pick(rig.world, rig.screen, *rig.pixel(44.4, 32.1), "mouse") is None


@pytest.mark.parametrize(("kind", "reach"), [("touch", 63), ("mouse", 8)])
@pytest.mark.parametrize("thing", ["car", "cone", "barrier", "lamp", "scenery"])
def test_the_nearest_thing_within_reach_is_picked(make_rig, thing, kind, reach):
    rig = make_rig(device=ScreenReport(2400, 1080, 420))
    if thing == "car":
        rig.send(Spawn("it", 30, 0, 0))
        half_width = 0.9
    else:
        name = "bush" if thing == "scenery" else thing
        place(rig, name, 30, 0, solid=thing != "scenery")
        half_width = max(PROP_KINDS[name].radius, PROP_KINDS[name].crown)
    rig.step()
    x, y = rig.pixel(32 if thing == "lamp" else 30, half_width)
    assert pick(rig.world, rig.screen, x, y + reach - 1, kind) is not None
    assert pick(rig.world, rig.screen, x, y + reach + 1, kind) is None


def test_the_nearer_outline_wins_and_then_what_is_on_top(rig):
    cone, barrier = place(rig, "cone", 20, 2), place(rig, "barrier", 18.5, 0)
    rig.step()
    assert pick(rig.world, rig.screen, *rig.pixel(20, 0.9)) == barrier
    assert pick(rig.world, rig.screen, *rig.pixel(20, 1.2)) == cone
    tree = place(rig, "tree", 20, 3.5)
    rig.step()
    assert pick(rig.world, rig.screen, *rig.pixel(20, 2)) == tree


def test_a_prop_that_has_moved_picks_where_it_is_now(rig):
    cone = place(rig, "cone", 20, 0)
    rig.step()
    rig.world.update(cone, Prop, x=-30)
    rig.step()
    assert pick(rig.world, rig.screen, *rig.pixel(20, 0)) is None
    assert pick(rig.world, rig.screen, *rig.pixel(-30, 0)) == cone


def test_a_selection_stays_until_a_second_tap_or_a_tap_on_empty_ground(rig):
    place(rig, "cone", 20, 0)
    rig.world.spawn(Widget("hud", (100, 100), "top"))
    car, cone, empty, hud = (640, 360), rig.pixel(20, 0), (300, 500), (640, 700)
    seen = []
    for spot in (car, hud, cone, cone, car, empty):
        rig.tap(*spot)
        rig.wait(0.4)
        seen.append(rig.state["selected"])
    assert seen == ["player", "player", "cone", None, "player", None]


def test_a_thing_that_goes_is_no_longer_selected_or_hovered(rig):
    cone = place(rig, "cone", 20, 0)
    rig.click(*rig.pixel(20, 0))
    assert selection(rig) == Selection(cone, cone)
    rig.world.despawn(cone)
    rig.step()
    assert selection(rig) == Selection()


def test_hover_follows_the_mouse_and_the_things_but_not_through_a_panel(rig):
    rig.hover(*rig.pixel(20, 0))
    rig.step()
    cone = place(rig, "cone", 20, 0)
    rig.wait(0.1)
    assert selection(rig).hovered == cone
    rig.world.spawn(Widget("panel", (900, 200)))
    rig.step()
    assert selection(rig).hovered is None


@pytest.fixture
def paused_race(make_rig):
    rig = make_rig(scene="race", rivals=1)
    rig.send(SetPaused(True))
    rig.step()
    return rig


def test_a_mouse_hovers_over_nothing_while_its_player_is_racing(paused_race):
    rig = paused_race
    rig.hover(640, 360)
    rig.step()
    assert selection(rig).hovered == rig.car
    rig.send(SetPaused(False))
    rig.wait(0.1)
    assert selection(rig).hovered is None


def test_a_command_clears_the_selection(rig):
    rig.tap(640, 360)
    assert selection(rig).selected == rig.car
    rig.send(Deselect())
    rig.step()
    assert selection(rig).selected is None


def select(rig, name):
    car = rig.world.named(Car, name)
    motion = rig.world.get(car, Motion)
    rig.tap(*rig.pixel(motion.x, motion.y))
    assert rig.state["selected"] == name
    return car


@pytest.mark.parametrize("how", ["long press", "right click"])
def test_the_selected_rival_is_sent_to_the_spot(paused_race, how):
    rig = paused_race
    rival = select(rig, "rival-1")
    spot = (rig.camera.x + 10, rig.camera.y + 5)
    if how == "long press":
        rig.touch(*rig.pixel(*spot))
        rig.wait(0.6)
    else:
        rig.click(*rig.pixel(*spot), "right")
    destination = rig.world.get(rival, Destination)
    assert (destination.x, destination.y) == approx(spot)
    assert rig.state["selected"] == "rival-1"


def test_a_right_drag_and_a_players_own_car_get_no_order(paused_race):
    rig = paused_race
    select(rig, "player")
    rig.click(800, 500, "right")
    select(rig, "rival-1")
    rig.mouse(800, 500, "right").move_by(7, 0).lift()
    rig.step()
    assert rig.seen(Order) == []


@pytest.mark.parametrize("how", ["long press", "right click"])
def test_the_press_that_disarms_gives_no_order_and_builds_nothing(paused_race, how):
    rig = paused_race
    select(rig, "rival-1")
    rig.send(Arm("build"))
    rig.step()
    if how == "long press":
        finger = rig.touch(800, 500)
        rig.step(61)
    else:
        finger = rig.mouse(800, 500, "right")
        finger.lift()
        rig.step()
    assert rig.state["mode"] == "drive"
    rig.wait(0.6)
    finger.lift()
    rig.step(2)
    assert rig.seen(Order) == [] and not rig.world.each(Built)
    assert rig.state["selected"] == "rival-1"


def test_a_scripted_car_can_be_sent_somewhere_too(rig):
    rig.send(Spawn("parked", 10, 0, 90))
    rig.step()
    rig.tap(*rig.pixel(10, 0))
    rig.click(*rig.pixel(10, 20), "right")
    rig.wait(8)
    parked = rig.session.state()["cars"]["parked"]
    assert (parked["x"], parked["y"]) == approx((10, 20), abs=3)
