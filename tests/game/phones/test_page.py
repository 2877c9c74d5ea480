"""The real page in Chromium, through the real server, into the real game."""

import math
import time

import pytest

from thumbdrive.components import (
    ChangeScene,
    Collision,
    Player,
    Pointers,
    Screen,
    SetController,
    SetPlainHttp,
    Tilted,
)

WATCH_SENSOR = """
const add = window.addEventListener, remove = window.removeEventListener;
window.sensing = false;
window.addEventListener = (type, ...rest) => {
  if (type === "deviceorientation") sensing = true;
  add(type, ...rest);
};
window.removeEventListener = (type, ...rest) => {
  if (type === "deviceorientation") sensing = false;
  remove(type, ...rest);
};
"""


def screen_of(handset):
    return handset.rig.world.get(handset.rig.screen, Screen)


def colour_at(handset, x, y):
    return handset.page.evaluate(
        """([x, y]) => {
            const canvas = document.getElementById("display");
            return [...canvas.getContext("2d").getImageData(x, canvas.height - y, 1, 1).data];
        }""",
        [x, y],
    )


def test_two_thumbs_drive_and_steer_together_and_the_pedal_lights_up(host, handset):
    x, y, width, _ = handset.rig.placed("throttle").rect
    spot = (x + width / 2, y + 12)
    host.until(lambda: colour_at(handset, *spot)[3] == 255)
    assert colour_at(handset, *spot)[1] < 80

    handset.touch(1, "throttle")
    handset.touch(2, "left")
    host.until(lambda: (handset.rig.drive.throttle, handset.rig.drive.steer) == (1, -1))
    host.until(lambda: colour_at(handset, *spot)[1] > 120)
    handset.touch(2, "right")
    host.until(lambda: handset.rig.drive.steer == 1)
    handset.lift(2)
    host.until(lambda: handset.rig.drive.steer == 0)

    assert handset.rig.drive.throttle == 1
    assert math.hypot(handset.rig.motion.vx, handset.rig.motion.vy) > 1
    assert handset.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_the_container_follows_the_notch_through_each_rotation(host, handset):
    assert screen_of(handset).dpi == 320
    for angle, container in {
        90: [94, 42, 1594, 738],
        270: [0, 42, 1594, 738],
        0: [0, 42, 780, 1552],
    }.items():
        handset.turn(angle)
        host.until(lambda container=container: handset.rig.state["container"] == container)
    handset.touch(1, "throttle")
    host.until(lambda: handset.rig.drive.throttle == 1)


def test_a_bar_that_slides_away_does_not_move_a_finger(host, handset):
    def held():
        return list(handset.rig.world.get(handset.rig.screen, Pointers).live.values())

    handset.touch(1, (600, 400))
    host.until(held)
    handset.SHORT += 40
    handset.turn(90)
    host.until(lambda: screen_of(handset).height == 860)
    for x in (602, 620):  # the same distance from the top as before
        handset.touch(1, (x, 480))
    host.until(lambda: held()[0].x > 610)
    assert held()[0].y == 400


def test_lowering_the_right_edge_steers_right_however_the_phone_is_turned(host, handset):
    handset.roll(0, 90)
    handset.rig.send(SetController("tilt"))
    for angle in (90, 270, 0):
        handset.turn(angle)
        for degrees in (12, -18):
            handset.roll(degrees, angle)
            steer = pytest.approx(2.5 * math.sin(math.radians(degrees)), abs=0.02)
            host.until(lambda steer=steer: handset.rig.drive.steer == steer)

    # The sensor is silent while the phone is still, and a new scene has heard no reading.
    host.rig.send(ChangeScene())
    host.frame(2)
    host.until(lambda: handset.rig.drive.steer == steer)


def test_the_sensor_runs_only_while_tilt_is_chosen(host, make_handset):
    handset = make_handset(WATCH_SENSOR).join(host)
    handset.roll(10, 90)
    host.frame(10)
    assert not handset.page.evaluate("sensing")
    assert not handset.rig.world.has(handset.rig.screen, Tilted)
    handset.rig.send(SetController("tilt"))
    host.until(lambda: handset.rig.drive.steer > 0)
    handset.rig.send(SetController("wheel"))
    host.until(lambda: not handset.page.evaluate("sensing"))


def test_a_browser_with_no_sensor_says_so(host, handset):
    handset.rig.send(SetController("tilt"))
    assert host.until(lambda: screen_of(handset).no_tilt) == "This browser has no tilt sensor"


@pytest.mark.parametrize("answer", ["granted", "denied"])
def test_where_permission_needs_a_tap_a_button_asks_for_it(host, make_handset, answer):
    as_on_an_iphone = f"""DeviceOrientationEvent.requestPermission = async () => {{
        if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
        return "{answer}";
    }}"""
    handset = make_handset(as_on_an_iphone).join(host)
    handset.roll(10, 90)
    handset.rig.send(SetController("tilt"))
    host.until(lambda: handset.page.is_visible("#allow-tilt"))
    assert handset.rig.drive.steer == 0
    handset.tap((844, 390))
    if answer == "granted":
        host.until(lambda: handset.rig.drive.steer > 0)
    else:
        assert "refused" in host.until(lambda: screen_of(handset).no_tilt)


def test_plain_http_drives_but_says_why_it_has_no_tilt(host, make_handset):
    host.rig.send(SetPlainHttp(True))
    host.frame(2)
    assert host.url.startswith("http://")
    handset = make_handset().join(host)
    handset.touch(1, "throttle")
    host.until(lambda: handset.rig.drive.throttle == 1)
    assert screen_of(handset).no_tilt == "Tilt needs the https link"


def test_an_edited_layout_survives_a_reload_and_a_restart(host, handset, make_host):
    def throttle():
        return handset.rig.placed("throttle").rect.centre

    for button, then in (("open_settings", "edit_controls"), ("edit_controls", None)):
        handset.tap(button)
        host.frame(8)
        host.until(lambda then=then: handset.rig.placed(then or "throttle").shown)
    host.until(lambda: handset.rig.state["mode"] == "edit_layout")
    handset.touch(1, "throttle")
    handset.touch(1, (1000, 300))
    handset.lift(1)
    host.until(lambda: throttle() == pytest.approx((1000, 300), abs=1))
    handset.tap("done")
    host.until(lambda: handset.rig.state["mode"] == "drive")
    car = handset.rig.car

    handset.join(host)
    assert (host.screens, handset.rig.car) == (["phone-1"], car)
    assert throttle() == pytest.approx((1000, 300), abs=1)

    port = int(host.url.split(":")[2].split("/")[0])
    host.close()
    handset.page.wait_for_selector("text=The game has closed.")
    handset.join(make_host(port=port))
    assert throttle() == pytest.approx((1000, 300), abs=1)


def test_two_phones_cannot_affect_each_other(host, make_handset):
    first, second = make_handset().join(host), make_handset().join(host)
    first.touch(1, "throttle")
    second.touch(1, "left")
    host.until(lambda: first.rig.drive.throttle == 1 and second.rig.drive.steer == -1)
    assert (first.rig.drive.steer, second.rig.drive.throttle) == (0, 0)

    second.lift(1)
    second.tap("open_settings")
    host.until(lambda: second.rig.state["pointers"] == {} and second.rig.drive.steer == 0)
    host.frame(10)
    assert second.rig.placed("settings").shown
    assert first.rig.drive.throttle == 1
    assert host.rig.drive.throttle == 0
    assert not host.session.world.paused


def test_a_wrong_token_gets_no_page(host, make_handset):
    handset = make_handset()
    assert handset.open(host.url[:-2] + "0/").status == 403
    assert "Scan the game's code again" in handset.page.inner_text("body")
    host.frame(3)
    assert host.screens == []


def test_a_link_cut_mid_throttle_lets_go_and_the_car_is_there_on_return(host, cable, make_handset):
    handset = make_handset().join(host, cable.url)
    car = handset.rig.car
    handset.touch(1, "throttle")
    host.until(lambda: handset.rig.drive.throttle == 1)

    cable.cut = True
    host.until(lambda: handset.rig.drive.throttle == 0)
    host.until(lambda: handset.page.is_visible("text=Reconnecting"))
    cable.cut = False

    host.until(lambda: handset.rig.drive.throttle == 1)  # the thumb never left the pedal
    assert (host.screens, handset.rig.car) == (["phone-1"], car)


def test_hiding_the_page_lets_go(host, handset):
    handset.touch(1, "throttle")
    host.until(lambda: handset.rig.drive.throttle == 1)
    # Headless Chromium never hides a page by itself.
    handset.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    host.until(lambda: handset.rig.drive.throttle == 0)
    assert [{"type": "blur"}] in handset.sent
    assert not host.session.world.paused


def test_a_still_pad_sends_only_heartbeats(host, handset):
    handset.roll(10, 90)
    handset.rig.send(SetController("tilt"))
    handset.touch(1, "throttle")
    host.until(lambda: handset.rig.drive.throttle == 1 and handset.rig.drive.steer)
    handset.page.wait_for_timeout(50)
    handset.sent.clear()
    host.until(lambda: handset.screen and len(handset.sent) >= 5)
    kinds = {event["type"] for message in handset.sent for event in message}
    assert kinds == {"beat"}


def test_a_name_is_only_ever_text_and_is_remembered(host, handset):
    def name():
        return handset.rig.world.get(handset.rig.screen, Player).name

    assert name() == "Player 1"
    handset.tap("name_tag")
    host.until(lambda: handset.page.is_visible("#name"))
    handset.page.fill("#name", "<img src=x>Zoë")
    handset.page.keyboard.press("Enter")
    host.until(lambda: name() == "<img src=x>Zoë")
    handset.join(host)
    assert name() == "<img src=x>Zoë"
    assert handset.page.locator("img").count() == 0


def test_a_crash_vibrates_the_phone(host, make_handset):
    handset = make_handset("navigator.vibrate = (time) => (window.buzzed = time)").join(host)
    handset.tap((800, 400))  # a browser vibrates only once the page has been touched
    host.until(lambda: handset.page.evaluate("navigator.userActivation.hasBeenActive"))
    host.rig.send(Collision(handset.rig.car, None, 0, 0, 10))
    assert host.until(lambda: handset.page.evaluate("window.buzzed")) == 150


def test_a_second_tab_takes_over_and_the_first_does_not_fight_back(host, handset):
    other = handset.page.context.new_page()
    other.goto(handset.page.url)
    host.until(lambda: handset.page.is_visible("text=joined in another tab"))
    time.sleep(0.4)
    host.frame(3)
    assert handset.screen is None
    assert other.evaluate("document.body.dataset.screen") == "phone-1"
    assert host.screens == ["phone-1"]
