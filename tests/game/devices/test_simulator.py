import pytest
from hypothesis import given
from hypothesis import strategies as st

from thumbdrive.components import (
    DEFAULT_BINDINGS,
    Blur,
    Key,
    PointerCancel,
    PointerDown,
    PointerMove,
    PointerUp,
    Rect,
    ScreenReport,
    Scroll,
    Tilt,
)
from thumbdrive.devices.mouse import Mouse
from thumbdrive.devices.simulator import Simulator
from thumbdrive.devices.simulator_keys import choose_keys
from thumbdrive.files.devices import ORIENTATIONS, Device, load_device
from thumbdrive.files.reading import shipped

KEYS = choose_keys(())
POINTERS = (PointerDown, PointerMove, PointerUp, PointerCancel)


class Desk:
    """A simulator in a window, worked in the device's own pixels."""

    def __init__(self, device="notch", size=(1280, 720)):
        self.sent = []
        device = load_device(device) if isinstance(device, str) else device
        self.simulator = Simulator(self.sent.append, device)
        self.simulator.handle(ScreenReport(*size))
        self.mouse = Mouse(self.simulator.handle)

    def at(self, x, y):
        return self.simulator.layout.viewport.to_window(x, y)

    def click(self, x, y):
        self.mouse.press("left", *self.at(x, y))
        self.mouse.release("left", *self.at(x, y))

    def key(self, action, pressed=True):
        self.simulator.handle(Key(KEYS[action], pressed))

    def tap(self, action):
        self.key(action)
        self.key(action, False)

    def take(self, kinds=POINTERS):
        found = [event for event in self.sent if isinstance(event, kinds)]
        self.sent.clear()
        return found


@pytest.fixture
def desk():
    return Desk()


def test_the_game_is_told_the_devices_screen_and_never_the_windows(desk):
    desk.simulator.handle(ScreenReport(900, 900))
    assert desk.sent == [load_device("notch").report()]


def test_the_left_button_is_a_finger_which_does_not_hover(desk):
    desk.mouse.move(*desk.at(5, 5))
    desk.mouse.press("left", *desk.at(2100, 250))
    desk.mouse.move(*desk.at(2000, 300))
    desk.mouse.release("left", *desk.at(2000, 300))
    assert desk.take() == [
        PointerDown(-10, 2100, 250),
        PointerMove(-10, 2000, 300),
        PointerUp(-10, 2000, 300),
    ]


def test_a_press_on_the_bezel_touches_nothing(desk):
    desk.mouse.press("left", *desk.at(-20, 500))
    desk.mouse.move(*desk.at(300, 500))
    desk.mouse.release("left", *desk.at(300, 500))
    assert desk.take() == []


def test_the_pinch_key_adds_a_finger_mirrored_about_the_centre(desk):
    desk.key("pinch")
    desk.mouse.press("left", *desk.at(1300, 600))
    desk.mouse.move(*desk.at(1500, 700))
    desk.key("pinch", False)
    assert desk.take() == [
        PointerDown(-10, 1300, 600),
        PointerDown(-11, 1100, 480),
        PointerMove(-10, 1500, 700),
        PointerMove(-11, 900, 380),
        PointerUp(-11, 900, 380),
    ]


def test_a_pinned_finger_stays_while_another_steers_and_lifts_when_clicked(desk):
    desk.key("pin")
    desk.click(2100, 250)
    desk.key("pin", False)
    desk.click(300, 250)
    assert desk.take() == [
        PointerDown(-10, 2100, 250),
        PointerDown(-11, 300, 250),
        PointerUp(-11, 300, 250),
    ]
    desk.click(2120, 260)
    assert desk.take() == [PointerUp(-10, 2100, 250)]


def test_a_finger_can_be_pinned_after_the_press_where_the_desktop_takes_alt_click(desk):
    desk.mouse.press("left", *desk.at(2100, 250))
    desk.tap("pin")
    desk.mouse.release("left", *desk.at(2100, 250))
    assert desk.take() == [PointerDown(-10, 2100, 250)]


@pytest.mark.parametrize("action", ["rotate", "next", "leave"])
def test_changing_the_device_cancels_every_finger(desk, action):
    desk.mouse.press("left", *desk.at(2100, 250))
    desk.tap("pin")
    desk.simulator.handle(PointerDown(4, *desk.at(300, 300)))
    desk.take()
    desk.tap(action)
    assert desk.take() == [PointerCancel(-10), PointerCancel(4)]


def test_a_new_scene_drops_pinned_fingers_and_is_told_the_tilt_afresh(desk):
    desk.key("pin")
    desk.click(2100, 250)
    desk.key("tilt_left")
    desk.simulator.update(1, sensing=True)
    (tilt,) = desk.take(Tilt)
    desk.simulator.change_scene()
    desk.simulator.update(1, sensing=True)
    assert desk.sent == [PointerCancel(-10), tilt]


def test_it_rotates_through_all_four_orientations(desk):
    for _ in range(4):
        desk.tap("rotate")
    ways = [*ORIENTATIONS[1:], *ORIENTATIONS[:2]]
    assert desk.take(ScreenReport) == [load_device("notch").report(way) for way in ways]


def test_the_cycle_takes_in_every_shipped_device_and_the_users_own():
    desk = Desk(Device(name="mine", width=500, height=900, dpi=200))
    seen = []
    for _ in range(5):
        desk.tap("next")
        seen.append(desk.simulator.device.name)
    assert seen == [*shipped("devices"), "mine"]


def test_leaving_gives_back_the_window_its_mouse_and_its_lack_of_a_sensor(desk):
    desk.take()
    desk.tap("leave")
    desk.mouse.press("left", 10, 20)
    report, press = desk.take((ScreenReport, PointerDown))
    assert (report.width, report.height, report.dpi, report.safe) == (1280, 720, 160, None)
    assert report.no_tilt
    assert press == PointerDown(-1, 10, 20, "mouse")


def test_the_help_can_be_clicked(desk):
    desk.mouse.press("left", *desk.simulator.layout.help["rotate"].centre)
    assert desk.simulator.orientation == "upside_down"


def test_keys_tilt_it_past_full_lock_and_it_comes_back_level(desk):
    desk.key("tilt_right")
    for _ in range(30):
        desk.simulator.update(1 / 60, sensing=True)
    gravity = [tilt.x for tilt in desk.take(Tilt)]
    assert gravity == sorted(gravity)
    assert gravity[0] < 0.05 < 1 / 2.5 < gravity[-1]
    desk.key("tilt_right", False)
    desk.simulator.update(1, sensing=True)
    assert desk.take(Tilt) == [Tilt(0, -1)]


def test_the_sensor_is_silent_unless_the_game_wants_it(desk):
    desk.key("tilt_left")
    desk.simulator.update(1, sensing=False)
    assert desk.take(Tilt) == []


def test_keys_real_fingers_the_right_button_and_the_wheel_all_still_work(desk):
    desk.take()
    desk.simulator.handle(Key("W", True))
    desk.simulator.handle(PointerDown(3, *desk.at(100, 200)))
    desk.mouse.press("right", *desk.at(500, 600))
    desk.simulator.handle(Scroll(*desk.at(500, 600), 1))
    assert desk.sent == [
        Key("W", True),
        PointerDown(3, 100, 200),
        PointerDown(-2, 500, 600, "mouse", "right"),
        Scroll(500, 600, 1),
    ]


def test_its_keys_are_not_driving_keys_even_after_rebinding(desk):
    assert not set(KEYS.values()) & {key for keys in DEFAULT_BINDINGS.values() for key in keys}
    desk.simulator.update(0, False, taken_keys={"O"})
    desk.simulator.handle(Key("O", True))
    assert desk.simulator.orientation == "landscape_left"
    desk.simulator.handle(Key("F6", True))
    assert desk.simulator.orientation == "upside_down"


def test_lost_focus_forgets_the_modifiers(desk):
    desk.key("pin")
    desk.simulator.handle(Blur())
    desk.click(100, 100)
    assert desk.take() == [PointerDown(-10, 100, 100), PointerUp(-10, 100, 100)]


@given(
    st.sampled_from(shipped("devices")),
    st.tuples(st.integers(200, 4000), st.integers(200, 3000)),
    st.integers(0, 3),
)
def test_the_device_and_its_help_fit_any_window_without_overlapping(name, size, turns):
    desk = Desk(name, size)
    for _ in range(turns):
        desk.tap("rotate")
    layout, window = desk.simulator.layout, Rect(0, 0, *size)
    for x, y, width, height in [layout.body, layout.caption, *layout.help.values()]:
        assert window.contains(x, y)
        assert window.contains(x + width, y + height)
    assert not any(layout.body.contains(*row.centre) for row in layout.help.values())


@given(st.lists(st.tuples(st.sampled_from([*KEYS, "left", "move"]), st.booleans(), st.booleans())))
def test_every_finger_goes_down_once_and_ends_once(script):
    desk = Desk()
    for what, pressed, far in script:
        spot = (700, 400) if far else (640, 380)
        if what == "move":
            desk.mouse.move(*spot)
        elif what == "left":
            (desk.mouse.press if pressed else desk.mouse.release)("left", *spot)
        elif what != "leave":
            desk.key(what, pressed)
    desk.tap("leave")
    live = set()
    for event in desk.take():
        assert (event.id in live) != isinstance(event, PointerDown)
        if not isinstance(event, PointerMove):
            live ^= {event.id}
    assert not live
