"""The join screen and a phone's dashboard, with no server."""

import itertools

import pytest

from thumbdrive.components import (
    AskName,
    Box,
    Car,
    ChangeScene,
    ChooseAddress,
    Control,
    DisplayList,
    Join,
    JoinCode,
    Motion,
    OpenPhones,
    PhonesStatus,
    Placed,
    PushButton,
    ScreenReport,
    SetController,
    SetPlainHttp,
    Text,
)


def display(rig):
    rig.session.present()
    return rig.world.get(rig.screen, DisplayList).items


def texts(rig):
    return [item.text for item in display(rig) if isinstance(item, Text)]


def guest(rig, name="Ada", screen="phone-1", size=(844, 390), no_tilt=""):
    phone = rig.on(screen)
    phone.send(Join(name), ScreenReport(*size, no_tilt=no_tilt))
    phone.step(3)
    return phone


def opened(rig, **command):
    rig.send(OpenPhones(**command), PhonesStatus(addresses=2))
    rig.step(2)


def test_the_lobby_lists_who_is_in_and_who_is_away(rig):
    opened(rig)
    guest(rig, "Ada"), guest(rig, "Ben", "phone-2")
    rig.send(PhonesStatus(addresses=2, away=("phone-2",)))
    rig.step()
    assert {"Ada", "Ben (away)"} <= set(texts(rig))


def test_start_begins_the_scene_that_was_asked_for_with_everyone_in_it(rig):
    opened(rig, options={"rivals": 0, "laps": 5})
    phone = guest(rig)
    rig.click("join_start")
    assert (rig.session.options.scene, rig.session.options.laps) == ("race", 5)
    assert phone.state["car"] == "phone-1"
    assert "Play with phones" not in texts(rig)


def test_it_can_hold_the_cars_until_it_is_closed(rig):
    opened(rig, pause=True)
    opened(rig, pause=True)
    assert rig.world.paused
    rig.press("ESCAPE")
    assert not rig.world.paused
    assert "Play with phones" not in texts(rig)


def test_phones_drive_while_the_join_screen_is_up(rig):
    opened(rig)
    phone = guest(rig)
    phone.touch("throttle")
    rig.wait(0.5)
    assert phone.motion.vy > 0


def test_the_address_and_plain_http_are_a_click_away_and_the_help_follows(rig):
    opened(rig)
    assert "certificate" in " ".join(texts(rig))
    x, y, width, height = rig.placed("join_address").rect
    rig.click(x + width - 15, y + height / 2)
    rig.click("join_plain")
    assert (rig.seen(ChooseAddress), rig.seen(SetPlainHttp)) == (
        [ChooseAddress(1)],
        [SetPlainHttp(True)],
    )
    rig.send(PhonesStatus(2, 1, plain=True))
    rig.step()
    assert "encryption" in " ".join(texts(rig))


def test_the_code_is_drawn_the_right_way_up_on_whole_pixels(rig):
    opened(rig)
    assert any("no phone server" in text for text in texts(rig))
    rig.world.resource(JoinCode).modules = ((True, True, False), (False,) * 3, (False, False, True))
    top, bottom = (
        item for item in display(rig) if type(item) is Box and item.tint[:3] == (0, 0, 0)
    )
    size = bottom.width
    assert (top.width, top.x - bottom.x, top.y - bottom.y) == (2 * size, -1.5 * size, 2 * size)
    assert (top.x - size) % 1 == (top.y - size / 2) % 1 == 0


def test_in_the_pad_view_a_missed_pedal_does_not_touch_the_world(rig):
    phone = guest(rig)
    for owner in ("pad", "world", "pad"):
        finger = phone.touch(420, 150)
        phone.step()
        assert list(phone.state["pointers"].values()) == [owner]
        finger.lift()
        phone.tap("switch_view")


def test_the_view_outlasts_the_scene(rig):
    phone = guest(rig)
    phone.tap("switch_view")
    rig.send(ChangeScene())
    rig.step(2)
    assert not phone.placed("pad").shown


def test_the_name_tag_asks_for_a_name_and_the_car_takes_it(rig):
    phone = guest(rig)
    phone.tap("name_tag")
    assert rig.seen(AskName) == [AskName("phone-1")]
    phone.send(Join("Grace"))
    phone.step()
    assert "Grace" in texts(phone)
    assert rig.world.get(phone.car, Car).driver == "Grace"


def test_the_dashboard_shows_speed_place_lap_and_what_is_happening(make_rig):
    rig = make_rig(scene="race", rivals=1)
    phone = guest(rig)
    assert "You race next" in texts(phone)
    rig.send(ChangeScene())
    rig.wait(1.5)
    rig.world.update(phone.car, Motion, vx=6, vy=8)
    assert {"36", "3", "1/3", "2"} <= set(texts(phone))
    assert "You race next" not in texts(phone)


def test_the_dashboard_says_why_tilt_does_nothing(rig):
    phone = guest(rig, no_tilt="Tilt needs the https link")
    phone.send(SetController("tilt"))
    phone.step()
    assert any(text.startswith("Tilt needs the https link") for text in texts(phone))


@pytest.mark.parametrize("size", [(568, 320), (320, 568)])
def test_on_the_smallest_phone_no_button_overlaps_another(make_rig, size):
    rig = make_rig(scene="race", rivals=0)
    guest(rig, size=size)
    rig.send(ChangeScene())
    rig.step(3)
    rects = [
        placed.rect
        for kind in (PushButton, Control)
        for _, (placed, _) in rig.world.each(Placed, kind)
        if placed.screen == "phone-1" and placed.shown
    ]
    assert len(rects) == 10
    for a, b in itertools.combinations(rects, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        up = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, up) <= 0, (a, b)
