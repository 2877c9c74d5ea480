import pytest

from thumbdrive import OwnershipError, Stage, add_screen, seat, spawn_car, system
from thumbdrive.components import (
    MAX_POINTERS,
    Arm,
    ArmedMode,
    Blur,
    CarModel,
    ChangeScene,
    Hover,
    InputFrame,
    KeyClaim,
    KeyPress,
    Leave,
    Modal,
    PadAxis,
    PadButton,
    PadPlugged,
    Pane,
    Placed,
    Pointer,
    PointerCancel,
    PointerDown,
    PointerMove,
    Pointers,
    PointerUp,
    Rect,
    Screen,
    ScreenReport,
    Scrolled,
    Settings,
    ShowPanel,
    Widget,
)
from thumbdrive.systems.input import gate_input


def story(rig):
    return [(pointer.phase, pointer.owner) for pointer in rig.seen(Pointer)]


def test_the_gate_runs_alone_on_placed_widgets(make_world):
    world = make_world(gate_input)
    screen = world.spawn(Screen())
    panel = world.spawn(Widget("panel"), Placed("window", Rect(0, 0, 100, 100)))
    world.step([InputFrame("window", (PointerDown(1, 50, 50), PointerDown(2, 150, 50)))])
    assert [pointer.owner for pointer in world.events(Pointer)] == [panel, screen]


@pytest.mark.parametrize("kind", [PointerDown, InputFrame])
def test_no_other_system_can_read_raw_input(make_rig, kind):
    @system(Stage.UI)
    def spy(world):
        world.events(kind)

    rig = make_rig(spy)
    with pytest.raises(OwnershipError, match="spy"):
        rig.tap(600, 400)


def test_a_new_panel_blocks_a_press_in_its_first_tick(rig):
    rig.world.spawn(Widget("panel", (200, 200)))
    rig.touch(640, 360, id=1)
    rig.step()
    assert rig.state["pointers"] == {"1": "panel"}


def test_the_topmost_widget_wins_and_see_through_ones_are_passed(rig):
    rig.world.spawn(Widget("high", (100, 100), z=2))
    rig.world.spawn(Widget("old", (200, 200)))
    rig.world.spawn(Widget("new", (150, 150)))
    rig.world.spawn(Widget("glass", (400, 400), z=9, see_through=True))
    for number, x in enumerate((640, 700, 730, 800)):
        rig.touch(x, 360, id=number)
    rig.step()
    assert list(rig.state["pointers"].values()) == ["high", "new", "old", "world"]


def test_hover_and_scroll_go_through_the_same_test(rig):
    panel = rig.world.spawn(Widget("panel", (200, 200)))
    rig.hover(640, 360)
    rig.scroll(640, 360, 1)
    rig.scroll(100, 600, 1)
    rig.step()
    assert [event.owner for event in rig.seen(Scrolled)] == [panel, rig.screen]
    assert rig.world.get(rig.screen, Hover).owner == panel
    rig.world.despawn(panel)
    rig.step()
    assert rig.world.get(rig.screen, Hover).owner == rig.screen


def test_a_drag_from_the_world_never_presses_a_control(rig):
    rig.touch(640, 360, id=1).move_to(*rig.placed("throttle").rect.centre)
    rig.step(5)
    assert (rig.state["pointers"], rig.drive.throttle) == ({"1": "world"}, 0)


def test_sliding_between_buttons_cancels_the_old_owner_first(rig):
    rig.touch("throttle").move_to(*rig.placed("brake").rect.centre).lift()
    rig.step()
    throttle, brake = rig.widget("throttle"), rig.widget("brake")
    expected = [("press", throttle), ("cancel", throttle), ("press", brake), ("release", brake)]
    assert story(rig) == expected


def test_a_modal_takes_the_whole_screen_and_cancels_what_is_beneath(rig):
    rig.touch("throttle")
    rig.touch(300, 500)
    rig.step()
    rig.world.spawn(Widget("dialog", z=50), Modal())
    rig.touch("brake", id=9)
    rig.step()
    assert [phase for phase, _ in story(rig)].count("cancel") == 2
    assert rig.state["pointers"] == {"9": "dialog"}


def test_keys_under_a_modal_do_not_drive(rig):
    dialog = rig.world.spawn(Widget("dialog"), Modal())
    rig.hold("W")
    rig.step(10)
    assert rig.drive.throttle == 0
    assert rig.seen(KeyPress) == [KeyPress(dialog, "window", "W")]


def test_a_claimed_key_has_that_one_owner(rig):
    claim = rig.world.spawn(KeyClaim(frozenset({"W"})))
    rig.hold("W", "D")
    rig.step(24)
    assert (rig.drive.throttle, rig.drive.steer) == (0, 1)
    assert [press.owner for press in rig.seen(KeyPress)] == [claim, rig.screen]


def test_a_repeating_key_is_pressed_once(rig):
    for _ in range(3):
        rig.hold("C")
        rig.step()
    assert [press.action for press in rig.seen(KeyPress)] == ["camera"]


def test_an_armed_mode_owns_world_presses_until_a_second_finger_lands(rig):
    mode = rig.world.spawn(ArmedMode("paint"))
    rig.send(Arm("paint"))
    rig.touch("throttle", id=1)
    rig.touch(500, 400, id=2)
    rig.step()
    assert rig.state["pointers"] == {"1": "throttle", "2": "paint"}
    rig.touch(700, 400, id=3)
    rig.step()
    assert story(rig)[2:] == [("cancel", mode), ("press", rig.screen), ("press", rig.screen)]


def test_the_escape_that_disarms_does_nothing_else(rig):
    rig.send(Arm("build"))
    rig.step()
    rig.hold("ESCAPE")
    rig.step()
    assert rig.state["mode"] == "drive"
    assert [press.action for press in rig.seen(KeyPress)] == [None]


@pytest.mark.parametrize(
    "event",
    [PointerCancel(1), Blur(), ScreenReport(720, 1280), ChangeScene(), ShowPanel("settings")],
)
def test_an_interruption_releases_a_held_pedal(rig, event):
    rig.touch("throttle", id=1)
    rig.wait(0.3)
    rig.send(event)
    rig.wait(0.3)
    assert (rig.state["pointers"], rig.drive.throttle) == ({}, 0)


def test_lost_focus_releases_keys_pads_and_tilt(make_rig):
    rig = make_rig(controller="tilt")
    rig.hold("W")
    rig.tilt(0.2)
    rig.send(PadAxis(0, "left_trigger", 1))
    rig.wait(0.3)
    assert (rig.drive.throttle, rig.drive.brake, rig.drive.steer) == (1, 1, 0.5)
    rig.send(Blur())
    rig.wait(0.3)
    assert not any(rig.drive.as_dict().values())


def test_unplugging_a_pad_releases_that_pad_alone(rig):
    rig.hold("W")
    rig.send(PadButton(0, "A", True), PadAxis(0, "left_x", 1), PadAxis(1, "left_trigger", 1))
    rig.wait(0.3)
    rig.send(PadPlugged(0, False))
    rig.wait(0.3)
    assert list(rig.drive.as_dict().values()) == [0, 1, 1, 0, 0]


def test_a_resize_that_is_no_turn_keeps_the_fingers(rig):
    rig.touch("throttle", id=1)
    rig.step()
    rig.resize(1280, 660)
    rig.step()
    assert rig.state["pointers"] == {"1": "throttle"}


def test_a_turn_cancels_presses_before_it_but_not_after(rig):
    rig.touch(300, 500, id=1)
    rig.resize(720, 1280)
    rig.touch(300, 500, id=2)
    rig.step()
    assert list(rig.state["pointers"]) == ["2"]


def test_a_second_press_with_a_live_id_cancels_the_first(rig):
    rig.touch("throttle", id=1)
    rig.touch(640, 360, id=1)
    rig.step()
    assert [phase for phase, _ in story(rig)] == ["press", "cancel", "press"]
    assert rig.drive.throttle == 0


def test_unknown_ids_are_ignored(rig):
    rig.send(PointerMove(7, 1, 1), PointerUp(7, 1, 1), PointerCancel(7))
    rig.step()
    assert story(rig) == []


def test_presses_past_the_limit_are_ignored(rig):
    for _ in range(MAX_POINTERS + 5):
        rig.touch(640, 360)
    rig.step()
    assert len(rig.state["pointers"]) == MAX_POINTERS


def test_two_screens_can_use_the_same_id(rig):
    phone = rig.on("phone-1")
    phone.resize(844, 390)
    rig.step()
    rig.touch("throttle", id=1)
    phone.touch("brake", id=1)
    rig.step()
    assert (rig.state["pointers"], phone.state["pointers"]) == ({"1": "throttle"}, {"1": "brake"})


def test_a_screen_that_leaves_takes_its_widgets_and_releases_its_car(rig):
    widgets = len(rig.world.each(Widget))
    rig.session.join("phone-1", "Ada", "device")
    rig.step(2)
    phone = rig.on("phone-1")
    car = phone.car
    phone.touch("throttle")
    rig.wait(0.3)
    drive = rig.world.get(car, type(phone.drive))
    assert drive.throttle == 1
    phone.send(Leave())
    rig.step(2)
    assert (drive.throttle, len(rig.world.each(Widget))) == (0, widgets)


@pytest.fixture
def split(rig):
    arrows = {"throttle": ("UP",), "brake": (), "left": (), "right": ()}
    panes = (
        ("one", (0, 0, 0.5, 1), ("keyboard",), arrows | {"throttle": ("W",)}),
        ("two", (0.5, 0, 0.5, 1), ("keyboard", "pad-0"), arrows),
    )
    seat(rig.world, "window", None)
    for index, (name, area, devices, bindings) in enumerate(panes):
        settings = Settings(touch_controls=True, bindings=bindings)
        add_screen(rig.world, Screen(name), settings, Pane(area, devices))
        seat(rig.world, name, spawn_car(rig.world, CarModel(), name, 20 + 10 * index, 0, 90))
    rig.step()
    return rig.on("one"), rig.on("two")


def test_panes_share_a_keyboard_by_their_bindings(rig, split):
    rig.hold("UP")
    rig.send(PadAxis(0, "left_x", -1))
    rig.wait(0.2)
    assert [(pane.drive.throttle, pane.drive.steer) for pane in split] == [(0, 0), (1, -1)]


def test_a_press_reaches_the_pane_beneath_it_in_that_panes_pixels(rig, split):
    x, y = split[1].placed("left").rect.centre
    finger = rig.touch(640 + x, y, id=1)
    rig.step()
    finger.move_by(74, 0)
    rig.step()
    assert [pane.state["pointers"] for pane in split] == [{}, {"1": "right"}]


def test_a_host_modal_cancels_a_panes_pointers(rig, split):
    rig.touch(900, 500, id=1)
    rig.step()
    rig.world.spawn(Widget("sign", see_through=True))
    rig.step()
    assert split[1].state["pointers"] == {"1": "world"}
    rig.send(ShowPanel("settings"))
    rig.step()
    assert split[1].state["pointers"] == {}


def test_a_pane_takes_its_size_safe_area_and_pixels_from_its_place_in_the_host(rig):
    add_screen(rig.world, Screen("top"), None, Pane((0.5, 0.5, 0.5, 0.5)))
    rig.resize(1000, 800, safe=(0, 0, 960, 770))
    rig.touch(600, 700, id=1).move_to(610, 720)
    rig.step()
    assert rig.on("top").state["container"] == [0, 0, 460, 370]
    assert [(p.screen, p.x, p.y) for p in rig.seen(Pointer)] == [
        ("top", 100, 300),
        ("top", 110, 320),
    ]


def test_world_and_mode_pointers_outlast_other_widgets_but_not_a_change_of_mode(rig):
    for mode, owner in (("build", "world"), (None, "build")):
        rig.touch(500, 500, id=1)
        rig.step()
        rig.world.spawn(Widget("sign"))
        rig.step()
        assert rig.state["pointers"] == {"1": owner}
        rig.send(Arm(mode))
        rig.step()
        assert rig.state["pointers"] == {}


def test_only_a_button_is_handed_a_finger_and_only_from_a_button(rig):
    rig.world.spawn(Widget("panel", (100, 100)))
    finger = rig.touch("throttle", id=1).move_by(1, 1).move_to(640, 360)
    rig.step()
    assert [phase for phase, _ in story(rig)] == ["press", "move", "move"]
    finger.lift()
    rig.touch(640, 360, id=1).move_to(*rig.placed("brake").rect.centre)
    rig.step()
    assert rig.state["pointers"] == {"1": "panel"}


def test_live_pointers_are_published_where_they_now_are(rig):
    finger = rig.touch(500, 500, id=1)
    rig.step()
    finger.move_to(510, 520)
    rig.step()
    pointer = rig.world.get(rig.screen, Pointers).live[1]
    assert (pointer.x, pointer.y) == (510, 520)


def test_a_mouse_hovers_only_while_no_button_is_down_and_a_finger_never(rig):
    rig.tap(500, 500)
    assert not rig.world.has(rig.screen, Hover)
    rig.hover(500, 500)
    button = rig.mouse(500, 500)
    rig.step()
    assert not rig.world.has(rig.screen, Hover)
    button.move_to(520, 500).lift()
    rig.step()
    assert rig.world.get(rig.screen, Hover) == Hover(rig.screen, 520, 500)
    rig.send(Blur())
    rig.step()
    assert not rig.world.has(rig.screen, Hover)


def test_a_claim_yields_to_a_modal_and_to_its_own_screen(rig):
    rig.world.spawn(KeyClaim(None, "elsewhere"))
    rig.press("K")
    rig.world.spawn(KeyClaim(None))
    dialog = rig.world.spawn(Widget("dialog"), Modal())
    rig.press("K")
    assert [press.owner for press in rig.seen(KeyPress)] == [rig.screen, dialog]


def test_escape_is_the_games_again_once_a_mode_has_ended(rig):
    rig.send(Arm("build"))
    rig.press("ESCAPE", "ESCAPE")
    assert [press.action for press in rig.seen(KeyPress)] == [None, "pause"]


def test_a_stick_is_a_key_in_a_menu_once_for_each_flick(rig):
    rig.world.spawn(Widget("dialog"), Modal())
    rig.send(*(PadAxis(0, "left_x", value) for value in (0.3, 0.7, 1, 0.8, 0, -1)))
    rig.step()
    assert [press.key for press in rig.seen(KeyPress)] == ["PAD_RIGHT", "PAD_LEFT"]


def test_a_hovering_mouse_does_not_move_a_finger_that_has_its_id(rig):
    rig.touch("throttle", id=0)
    rig.hover("brake")
    rig.step()
    assert rig.state["pointers"] == {"0": "throttle"}
