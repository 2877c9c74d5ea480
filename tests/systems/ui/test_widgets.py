import pytest

from thumbdrive import Rows
from thumbdrive.components import (
    Chooser,
    Clicked,
    DisplayList,
    Label,
    Modal,
    Notice,
    PadAxis,
    PadButton,
    Placed,
    PushButton,
    Screen,
    SetTouchControls,
    ShowPanel,
    Slider,
    Text,
    Toggle,
    ValueChanged,
    Widget,
)


def texts(rig):
    rig.session.present()
    return [i.text for i in rig.world.get(rig.screen, DisplayList).items if isinstance(i, Text)]


def tap_along(rig, name, share):
    x, y, width, height = rig.placed(name).rect
    rig.tap(x + share * width, y + height / 2)


@pytest.fixture
def settings(rig):
    rig.send(ShowPanel("settings"))
    rig.step()
    return rig


def test_a_button_clicks_only_when_released_on_it(rig):
    button = rig.world.spawn(Widget("ok"), PushButton())
    rig.step()
    rig.touch("ok").cancel()
    rig.drag("ok", (900, 360))
    rig.click("ok", button="right")
    assert rig.seen(Clicked) == []
    rig.tap("ok")
    assert rig.seen(Clicked) == [Clicked(button, "window", "ok")]


@pytest.mark.parametrize("fps", [20, 60, 1000])
def test_a_click_is_delivered_once_at_any_frame_rate(rig, fps):
    rig.world.spawn(Widget("ok"), PushButton())
    rig.step()
    rig.touch("ok").lift()
    rig.wait(0.1, fps)
    assert len(rig.seen(Clicked)) == 1


def test_a_disabled_button_blocks_but_does_not_click(rig):
    rig.world.spawn(Widget("ok", enabled=False), PushButton())
    finger = rig.touch(640, 360, id=1)
    rig.step()
    assert rig.state["pointers"] == {"1": "ok"}
    finger.lift()
    rig.step()
    assert rig.seen(Clicked) == []


def test_a_games_own_fields_report_their_values(rig):
    rows = Rows(rig.world, rig.world.spawn(Widget("form", (400, 200))))
    rows.add({"power": [Slider(low=0, high=10, step=1)]})
    rows.add({"lights": [Toggle("Lights")], "gear": [Chooser("", {1: "I", 2: "II", 3: "III"}, 1)]})
    rig.step()
    rig.drag("power", (5000, 0))
    rig.tap("lights")
    tap_along(rig, "gear", 0.1)
    last = {event.name: event.value for event in rig.seen(ValueChanged)}
    assert last == {"power": 10, "lights": True, "gear": 3}


def test_children_follow_their_parent_and_go_with_it(rig):
    parent = rig.world.spawn(Widget("parent", (200, 100), "top_left", (100, -50)))
    child = rig.world.spawn(
        Widget("child", (20, 20), "right", (-10, 0), parent=parent), Label("hi")
    )
    rig.resize(1280, 720, safe=(40, 0, 1240, 700))
    rig.step()
    assert (rig.placed("child").rect.centre, texts(rig)) == ((230, 650), ["hi"])
    rig.world.update(parent, Widget, visible=False)
    rig.step()
    assert texts(rig) == []
    rig.world.despawn(parent)
    rig.step()
    assert not rig.world.exists(child)


def test_an_entity_that_stops_being_a_widget_is_no_longer_drawn(rig):
    entity = rig.world.spawn(Widget("sign"), Label("hi"))
    rig.step()
    rig.world.remove(entity, Widget)
    rig.step()
    assert texts(rig) == []


def test_a_panel_can_stay_out_of_the_safe_area(rig):
    rig.world.spawn(Widget("banner", (0, 0), stretch=(1, 1), safe=False))
    rig.resize(1000, 500, safe=(40, 20, 900, 400))
    rig.step()
    assert rig.placed("banner").rect == (0, 0, 1000, 500)


@pytest.mark.parametrize(
    ("size", "scale"), [((316, 600), 0.5), ((1280, 720), 1), ((3840, 2160), 3)]
)
def test_a_fitted_panel_shrinks_and_grows_with_the_screen(rig, size, scale):
    rig.world.spawn(Widget("menu", (616, 300), fit=True))
    rig.resize(*size)
    rig.step()
    assert rig.placed("menu").scale == pytest.approx(scale)


def test_a_notice_shows_for_its_time(rig):
    rig.send(Notice("Saved", seconds=0.5))
    rig.wait(0.4)
    assert texts(rig) == ["Saved"]
    rig.wait(0.2)
    assert texts(rig) == []


def test_the_settings_panel_fits_each_device(make_rig, screen_report):
    rig = make_rig(device=screen_report)
    rig.send(ShowPanel("settings"))
    rig.step()
    left, bottom, width, height = rig.state["container"]
    for _, placed in rig.world.each(Placed):
        x, y, w, h = placed.rect
        assert min(x - left, y - bottom, left + width - x - w, bottom + height - y - h) >= 0


def test_settings_work_by_touch_and_mouse(settings):
    tap_along(settings, "controller", 0.6)
    settings.click("mirror")
    tap_along(settings, "tabs", 0.6)
    settings.tap("auto_throttle")
    tap_along(settings, "volume", 0.99)
    now = settings.settings
    assert (now.controller, now.mirror, now.auto_throttle, now.volume) == ("wheel", True, True, 1)
    settings.tap("close_settings")
    assert not settings.placed("settings").shown


def test_settings_work_by_keys(settings):
    settings.press("DOWN", "DOWN", "RIGHT", "DOWN", "LEFT", "DOWN", "ENTER", "ESCAPE")
    now = settings.settings
    assert (now.controller, now.opacity, now.mirror) == ("wheel", 0.8, True)
    assert not settings.placed("settings").shown


def test_settings_work_by_gamepad(settings):
    settings.send(PadAxis(0, "left_y", -1), PadAxis(0, "left_y", -0.9), PadAxis(0, "left_y", 0))
    settings.step()
    settings.send(PadButton(0, "A", True), PadButton(0, "B", True))
    settings.step(2)
    assert (settings.settings.touch_controls, settings.placed("settings").shown) == (False, False)


def test_tilt_is_greyed_out_with_the_reason_until_there_is_a_sensor(settings):
    reason = settings.world.get(settings.screen, Screen).no_tilt
    assert reason in texts(settings)
    tap_along(settings, "controller", 0.4)
    assert settings.settings.controller == "buttons"
    settings.tilt(0)
    tap_along(settings, "controller", 0.4)
    assert settings.settings.controller == "tilt"


def test_edit_and_reset_are_greyed_out_while_the_controls_are_off(settings):
    settings.send(SetTouchControls(False))
    settings.step()
    for name in ("edit_controls", "reset_controls"):
        assert (settings.placed(name).shown, settings.placed(name).enabled) == (True, False)


def test_edit_controls_opens_the_editor_and_done_comes_back(settings):
    settings.tap("edit_controls")
    assert (settings.state["mode"], settings.placed("settings").shown) == ("edit_layout", False)
    settings.tap("done")
    assert (settings.state["mode"], settings.placed("settings").shown) == ("drive", True)


def test_a_rebound_key_drives_its_new_action_alone(settings):
    tap_along(settings, "tabs", 0.9)
    settings.tap("bind_throttle")
    settings.press("D")
    settings.tap("bind_brake")
    settings.press("ESCAPE")
    assert "Throttle\nD, Pad Up" in texts(settings)
    settings.press("ESCAPE")
    settings.hold("D", "S", "W")
    settings.wait(0.2)
    assert list(settings.drive.as_dict().values()) == [0, 1, 1, 0, 0]


def test_a_gamepad_button_can_be_rebound_and_the_keys_stay(settings):
    tap_along(settings, "tabs", 0.9)
    settings.tap("bind_nitro")
    settings.send(PadButton(0, "RB", True))
    settings.step(2)
    assert settings.settings.bindings["nitro"] == ("PAD_RB", "LSHIFT")


def test_arrows_move_the_focus_through_a_grid_and_wrap_round(rig):
    rows = Rows(rig.world, rig.world.spawn(Widget("menu", (400, 200)), Modal()))
    for names in ("ab", "cd", "ef"):
        rows.add({name: [PushButton()] for name in names})
    for key in ("DOWN", "RIGHT", "DOWN", "DOWN", "RIGHT", "UP", "TAB"):
        rig.press(key, "ENTER")
    assert "".join(click.name for click in rig.seen(Clicked)) == "cdfbaef"
