import pytest

from thumbdrive.components import Car, CarSpec, Key, Line, PointerDown, Rect, Screen, Text
from thumbdrive.devices.inspector import AVERAGE_FRAMES, FrameTime, Inspector
from thumbdrive.devices.inspector_marks import SAFE, SHAPE, screen_marks
from thumbdrive.devices.inspector_panel import panel_items
from thumbdrive.files.devices import load_device
from thumbdrive.options import Options
from thumbdrive.session import Session

FRAME = FrameTime(0.001, 0.002, 0.02)


@pytest.fixture
def session():
    with Session(options=Options(settings={"touch_controls": True})) as session:
        session.step([load_device("notch").report()])
        yield session


@pytest.fixture
def inspector():
    inspector = Inspector()
    inspector.press("F3")
    return inspector


def inspect(session, inspector):
    world = session.world
    screen = world.named(Screen, "window")
    inspector.measure(world, FRAME)
    panel = panel_items(inspector, world, screen, ["pad-0: Test pad"], Rect(0, 0, 1280, 720), 1)
    return [*screen_marks(world, screen, 1), *panel]


def words(items):
    return " | ".join(item.text for item in items if isinstance(item, Text))


def test_it_names_owners_shares_gestures_devices_and_slow_systems(session, inspector):
    pedal = session.state()["screens"]["window"]["controls"]["throttle"]
    fingers = [(1, pedal["x"], pedal["y"]), (2, 900, 700), (3, 1300, 700)]
    session.step([*(PointerDown(*finger) for finger in fingers), Key("A", True)])
    for _ in range(AVERAGE_FRAMES):
        session.step()
        inspect(session, inspector)
    shown = words(inspect(session, inspector))
    assert "1: throttle | 2: world | 3: world" in shown
    assert "pan waits, pinch waits, twist +0° of 4°" in shown
    assert "TouchInput | · | · | · | 1.00 | ·" in shown
    assert "KeyInput | · | · | · | · | -1.00" in shown
    assert "pad-0: Test pad" in shown
    assert "50 fps" in shown
    assert "step_physics" in dict(inspector.system_times)


def test_it_outlines_the_safe_area_and_the_cars_collider(session, inspector):
    lines = {item.tint[:3]: item for item in inspect(session, inspector) if isinstance(item, Line)}
    assert min(lines[SAFE[:3]].points) == pytest.approx((121, 61))
    car = lines[SHAPE[:3]]
    heights = [y for _, y in car.points]
    length = session.world.get(session.world.named(Car, "player"), CarSpec).length
    assert max(heights) - min(heights) + car.width == pytest.approx(length * 1080 / 60)


def test_a_race_goes_the_same_way_whether_or_not_it_is_inspected(inspector):
    def race(watch):
        with Session(options=Options(scene="race", autopilot=True)) as session:
            for tick in range(600):
                session.step()
                if watch and tick % 10 == 0:
                    inspect(session, inspector)
            return session.state()

    assert race(watch=True) == race(watch=False)


def test_closing_it_stops_the_timing_and_the_hold(session, inspector):
    inspector.press("F4")
    inspect(session, inspector)
    assert (inspector.holding, session.world.timings) == (True, {})
    inspector.press("F3")
    inspector.measure(session.world, FRAME)
    assert (inspector.holding, session.world.timings) == (False, None)


def test_the_panel_shrinks_to_list_every_finger(session, inspector):
    session.step([PointerDown(finger, 900 + 10 * finger, 700) for finger in range(32)])
    rows = [item for item in inspect(session, inspector) if "window, finger" in words([item])]
    assert len(rows) == 32
    assert min(row.y for row in rows) > 0
