from dataclasses import replace

import pytest
from pytest import approx

from thumbdrive import to_screen
from thumbdrive.components import (
    Camera,
    Car,
    CarSpec,
    LeftBehind,
    LookAt,
    Motion,
    Orbiting,
    Progress,
    ResetCar,
    Screen,
    ScreenReport,
    Seat,
    SetCamera,
    SetController,
    SetPaused,
    SetSettings,
    Settings,
    SharedCamera,
    Spawn,
    Standing,
    TakeCar,
    Watching,
    Widget,
)
from thumbdrive.systems.camera import VIEW, frame_cars, move_cameras


def on_car(rig):
    return (rig.camera.x, rig.camera.y) == approx((rig.motion.x, rig.motion.y), abs=1e-6)


def in_view(camera, screen, motion):
    x, y = to_screen(camera, screen, motion.x, motion.y)
    return 0 < x < screen.width and 0 < y < screen.height


@pytest.mark.parametrize("one", VIEW, ids=lambda one: one.name)
def test_each_system_runs_alone_and_leaves_a_bare_screen_as_it_is(make_world, one):
    world = make_world(one)
    screen = world.spawn(Screen())
    world.step()
    world.present()
    assert world.find(screen, Camera) in (None, Camera())


def test_follow_keeps_north_up_and_chase_keeps_the_heading_up(make_rig):
    for mode in ("follow", "chase"):
        rig = make_rig(camera=mode, car="classic")
        rig.hold("W", "A")
        rig.wait(0.8)
        rig.release("A")
        rig.wait(2.5)
        assert on_car(rig) and rig.motion.heading > 150
        assert rig.camera.angle == approx(rig.motion.heading - 90 if mode == "chase" else 0)
        assert rig.camera.distance == 60


def test_the_mode_follows_the_controller_until_it_is_chosen(rig):
    modes = []
    for event in (SetController("tilt"), SetController("wheel"), SetSettings({"camera": "follow"})):
        rig.send(ScreenReport(1280, 720, no_tilt=""), event)
        rig.step()
        modes.append(rig.camera.mode)
    rig.send(SetController("tilt"))
    rig.step()
    assert [*modes, rig.camera.mode] == ["chase", "follow", "follow", "follow"]


@pytest.mark.parametrize("back", ["key", "double tap"])
@pytest.mark.parametrize("away", ["pan", "twist"])
def test_a_pan_or_twist_frees_the_camera_until_it_is_sent_back(rig, away, back):
    rig.drag((500, 500), (700, 500)) if away == "pan" else rig.twist(800, 500, 40)
    rig.wait(1)
    assert rig.camera.mode == "free" and not on_car(rig)
    if back == "key":
        rig.press("C")
    else:
        rig.tap(300, 600)
        rig.tap(300, 600)
    assert rig.camera.mode == "follow" and not on_car(rig), "it glides"
    rig.wait(2)
    assert on_car(rig) and rig.camera.angle == 0


def test_a_double_tap_on_a_thing_leaves_the_camera_free(rig):
    rig.drag((500, 500), (636, 500))
    rig.tap(760, 360)
    rig.tap(760, 360)
    assert rig.camera.mode == "free"


def test_on_the_car_the_camera_key_goes_between_follow_and_chase(rig):
    rig.press("C")
    assert rig.camera.mode == "chase"
    rig.send(SetCamera("free"))
    rig.press("C")
    assert rig.camera.mode == "chase"
    rig.press("C")
    assert rig.camera.mode == "follow"


def test_outside_free_a_pinch_changes_only_the_distance(rig):
    before = rig.camera
    rig.pinch(900, 500, 200, 432)
    assert replace(rig.camera, distance=60) == before
    assert rig.camera.distance == approx(30)


def test_a_thumb_that_misses_a_pedal_never_loses_the_car_in_a_live_race(make_rig):
    rig = make_rig(scene="race", rivals=0)
    rig.drag((500, 500), (800, 500))
    rig.pinch(640, 500, 200, 432, turn=40)
    assert on_car(rig)
    assert (rig.camera.mode, rig.camera.angle, rig.camera.distance) == ("follow", 0, approx(30))


@pytest.mark.parametrize("why", ["paused", "autopilot", "finished"])
def test_a_race_that_is_paused_or_watched_can_be_panned(make_rig, why):
    rig = make_rig(scene="race", rivals=1, autopilot=why == "autopilot")
    rig.send(SetPaused(why == "paused"))
    rig.world.get(rig.car, Progress).finished = why == "finished"
    rig.drag((500, 500), (800, 500))
    assert rig.camera.mode == "free"


def test_a_camera_that_was_panned_in_a_pause_returns_when_the_race_goes_on(make_rig):
    rig = make_rig(scene="race", rivals=0)
    rig.send(SetPaused(True))
    rig.drag((500, 500), (800, 500))
    rig.send(SetPaused(False))
    rig.wait(1.5)
    assert on_car(rig)


@pytest.mark.parametrize(
    ("notches", "distance"), [(2, 48.6), (-1, 60 / 0.9), (999, 8), (-999, 1000)]
)
def test_each_notch_up_multiplies_the_distance_by_nine_tenths(rig, notches, distance):
    rig.scroll(900, 500, notches)
    rig.step()
    assert rig.camera.distance == approx(distance)


def test_a_scroll_does_not_pass_through_a_panel_added_later(rig):
    rig.scroll(640, 360, 1)
    rig.step()
    rig.world.spawn(Widget("news", (300, 300)))
    rig.scroll(640, 360, 1)
    rig.step()
    assert rig.camera.distance == approx(54)


@pytest.mark.parametrize("mode", ["follow", "free"])
def test_a_right_drag_orbits_without_changing_the_mode(make_rig, mode):
    rig = make_rig(camera=mode)
    mouse = rig.mouse(800, 500, "right")
    rig.step()
    mouse.move_by(6, 0)
    rig.step()
    assert not rig.world.has(rig.screen, Orbiting)
    for _ in range(2):
        mouse.move_by(60, 0)
        rig.step()
    assert rig.world.has(rig.screen, Orbiting)
    mouse.lift()
    rig.wait(1)
    assert not rig.world.has(rig.screen, Orbiting)
    assert (rig.camera.mode, rig.camera.angle) == (mode, approx(-30)) and on_car(rig)
    rig.press("C")
    rig.wait(2)
    assert (rig.camera.mode, rig.camera.angle) == ("follow", 0)


def test_a_new_seat_is_a_cut_even_after_a_pan(rig):
    rig.send(Spawn("far", 500, 0, 0))
    rig.drag((500, 500), (700, 500))
    rig.send(TakeCar("far"))
    rig.step()
    assert on_car(rig) and rig.camera.last is None


def test_a_reset_is_a_cut(make_rig):
    rig = make_rig(scene="race", rivals=0, camera="chase")
    rig.wait(3.1)
    rig.world.get(rig.car, Motion).heading += 150
    rig.wait(0.5)
    rig.send(ResetCar())
    rig.step()
    assert rig.camera.last is None
    assert (rig.camera.angle - rig.motion.heading + 90 + 1) % 360 == approx(1)


def test_look_at_cuts_to_a_free_view(rig):
    rig.send(LookAt((40, -7), distance=5000, angle=200))
    rig.step(2)
    assert rig.camera == Camera(40, -7, 1000, -160, "free")


def drive(world, cars, seconds):
    for _ in range(round(seconds * world.tick_rate)):
        for motion in cars:
            motion.x += motion.vx * world.dt
            motion.y += motion.vy * world.dt
        world.step()
        yield


@pytest.mark.parametrize("screen", [Screen(), Screen(width=320, height=640)])
@pytest.mark.parametrize("distance", [8, 60])
def test_looking_ahead_and_widening_never_lose_the_car(make_world, screen, distance):
    world = make_world(move_cameras)
    car = world.spawn(motion := Motion(vx=80), CarSpec())
    settings = Settings(look_ahead=2, speed_zoom=0.5)
    entity = world.spawn(screen, Seat(car), settings, Camera(distance=distance))
    for _ in drive(world, [motion], 8):
        assert in_view(world.get(entity, Camera), screen, motion)
    camera = world.get(entity, Camera)
    assert camera.x > motion.x + distance / 10
    assert camera.distance == approx(1.5 * distance)
    motion.vx = 0
    for _ in drive(world, [motion], 8):
        pass
    camera = world.get(entity, Camera)
    assert (camera.x, camera.distance, camera.last) == (motion.x, approx(distance), None)


def test_the_camera_eases_alike_at_any_tick_rate(make_world):
    views = []
    for tick_rate in (20, 240):
        world = make_world(move_cameras, tick_rate=tick_rate)
        car = world.spawn(motion := Motion(vx=20))
        screen = world.spawn(Screen(), Seat(car), Settings(look_ahead=0.5))
        world.step()
        list(drive(world, [motion], 0.5))
        views.append(world.get(screen, Camera).x)
    assert views[0] == approx(views[1]) and views[0] > 11


def test_a_free_camera_that_a_scene_set_stays_where_it_was_put(make_world):
    world = make_world(move_cameras)
    screen = world.spawn(Screen(), Seat(world.spawn(Motion())), Camera(5, 6, 70, 10, "free"))
    world.step()
    assert world.get(screen, Camera) == Camera(5, 6, 70, 10, "free")


def test_a_screen_with_no_seat_follows_the_car_that_it_is_watching(make_world):
    world = make_world(move_cameras)
    screen = world.spawn(Screen(), Seat(), Watching(world.spawn(Motion(30, 40))))
    world.step()
    assert world.get(screen, Camera) == Camera(30, 40)
    world.set(screen, Seat(world.spawn(Motion(-9, 0))))
    world.step()
    assert world.get(screen, Camera) == Camera(-9, 0)


def test_each_screen_has_its_own_camera(rig):
    phone = rig.on("phone-1")
    phone.resize(800, 400)
    phone.pinch(400, 300, 200, 432)
    assert (phone.camera.distance, rig.camera.distance) == (approx(30), 60)


def test_a_shared_camera_holds_the_leader_and_reports_each_straggler_once(make_world):
    world = make_world(frame_cars, move_cameras)
    motions = [Motion(x=5 * index, vy=40 if index else 10) for index in range(8)]
    cars = [
        world.spawn(Car(str(index)), motion, Standing(place=8 - index))
        for index, motion in enumerate(motions)
    ]
    screen = world.spawn(Screen(), SharedCamera(tuple(cars)))
    reports = []
    for _ in drive(world, motions, 6):
        reports += world.events(LeftBehind)
        camera = world.get(screen, Camera)
        assert all(in_view(camera, Screen(), motion) for motion in motions[1:])
        assert in_view(camera, Screen(), motions[0]) == (not reports)
    assert reports == [LeftBehind("window", cars[0], cars[-1])]
    assert camera.distance == approx(130, abs=0.1)


def test_a_shared_camera_glides_back_from_a_free_view(make_world):
    world = make_world(frame_cars, move_cameras)
    screen = world.spawn(Screen(), SharedCamera((world.spawn(Motion()), world.spawn(Motion(20)))))
    world.step([LookAt((300, 0), 400)])
    world.step([SetCamera()])
    assert world.get(screen, Camera).distance > 300
    list(drive(world, [], 2))
    assert world.get(screen, Camera) == Camera(approx(10), 0, 60)
