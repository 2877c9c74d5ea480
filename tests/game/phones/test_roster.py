"""Joining, going quiet, coming back and misbehaving."""

import json

import pytest

from thumbdrive import Replay
from thumbdrive.components import (
    MAX_PHONES,
    Car,
    Collision,
    OpenPhones,
    PhonesStatus,
    ScreenReport,
    SetSettings,
    Tilt,
)
from thumbdrive.phones import limits


def press(client, control, id=1):
    x, y = client.rig.placed(control).rect.centre
    client.send({"type": "down", "id": id, "x": x, "y": y})


def away(host):
    return host.session.world.single(PhonesStatus).away


def test_eight_phones_each_get_a_car_and_a_colour_and_a_ninth_is_told(host, visitors):
    clients = [visitors.join(host) for _ in range(MAX_PHONES)]
    cars = [host.session.world.get(client.rig.car, Car) for client in clients]
    assert [car.name for car in cars] == [f"phone-{number}" for number in range(1, 9)]
    assert len({car.colour for car in cars}) == 8

    ninth = visitors.knock(host)
    assert "full" in host.until(lambda: ninth.got("bye"))[0]["reason"]
    assert len(host.screens) == 8


def test_a_full_game_gives_a_newcomer_the_place_of_a_phone_long_gone(host, visitors, monkeypatch):
    clients = [visitors.join(host) for _ in range(MAX_PHONES)]
    clients[2].close()
    host.until(lambda: away(host) == ("phone-3",))
    early = visitors.knock(host)
    host.until(lambda: early.got("bye"))

    monkeypatch.setattr(limits, "GIVE_WAY_AFTER", 0)
    late = visitors.join(host, "Late")
    assert late.rig.screen_name == "phone-3"
    assert host.session.world.get(late.rig.car, Car).driver == "Late"


def test_a_phone_that_stays_away_leaves(host, visitors, monkeypatch):
    visitors.join(host).close()
    host.until(lambda: away(host) == ("phone-1",))
    assert host.screens == ["phone-1"]
    monkeypatch.setattr(limits, "FORGET_AFTER", 0)
    host.until(lambda: host.screens == [] and away(host) == ())


def test_a_dropped_link_lets_go_and_the_device_gets_its_car_back(host, visitors):
    visitors.join(host)
    client = visitors.join(host)
    car = client.rig.car
    press(client, "throttle")
    host.until(lambda: client.rig.drive.throttle == 1)
    client.close()
    host.until(lambda: client.rig.drive.throttle == 0)
    assert visitors.join(host, device=client.device).rig.car == car
    assert away(host) == ()


def test_silence_lets_go_and_the_page_is_then_asked_what_it_still_holds(host, visitors):
    client = visitors.join(host)
    press(client, "throttle")
    host.until(lambda: client.rig.drive.throttle == 1)
    client.beating = False
    host.until(lambda: client.rig.drive.throttle == 0)
    assert not client.closed
    client.beating = True
    assert host.until(lambda: client.got("resend")) == [{"type": "resend", "fingers": True}]


def test_a_long_silence_ends_the_link(host, visitors, monkeypatch):
    client = visitors.join(host)
    monkeypatch.setattr(limits, "HANG_UP_AFTER", 0.5)
    client.beating = False
    host.until(lambda: client.closed and away(host) == ("phone-1",))


def test_a_latecomer_waits_and_races_when_the_host_starts(make_host, visitors):
    host = make_host(scene="race", rivals=1)
    client = visitors.join(host, "Ada")
    assert client.rig.state["car"] is None
    assert "You race next" in str(client.messages)
    host.rig.send(OpenPhones())
    host.frame(2)
    host.rig.click("join_start")
    assert client.rig.state["car"] == "phone-1"


@pytest.mark.parametrize(
    "message",
    [
        "not json",
        b"[]",
        '[{"type": "tilt", "x": NaN}]',
        '[{"type": "command", "name": "quit"}]',
        '[{"type": "blur", "screen": "phone-1"}]',
        "[" + " " * limits.MESSAGE_BYTES + "]",
    ],
    ids=lambda message: str(message[:40]),
)
def test_a_bad_message_drops_its_sender_alone(host, visitors, message):
    good, bad = visitors.join(host), visitors.join(host)
    for client in (good, bad):
        press(client, "throttle")
    host.until(lambda: good.rig.drive.throttle == bad.rig.drive.throttle == 1)
    bad.send_raw(message)
    host.until(lambda: bad.closed and bad.rig.drive.throttle == 0)
    assert good.rig.drive.throttle == 1
    assert not host.session.finished


def test_a_flood_drops_its_sender_and_says_why(host, visitors):
    client = visitors.join(host)
    client.send_raw(*[json.dumps([{"type": "tilt", "x": 0.5}])] * 3000)
    host.until(lambda: client.closed)
    assert "messages a second" in client.got("bye")[0]["reason"]


def test_a_burst_is_spread_over_frames_and_none_of_it_is_lost(host, visitors):
    client, sizes = visitors.join(host), []
    host.session.listeners.append(lambda world: sizes.append(len(world.events(Tilt))))
    for _ in range(5):
        client.send(*[{"type": "tilt", "x": 0.5}] * 100)
    host.until(lambda: sum(sizes) == 500)
    assert max(sizes) == limits.EVENTS_PER_FRAME


def test_a_frame_takes_only_the_last_of_a_phones_many_sizes(host, visitors):
    client, sizes = visitors.join(host), []
    host.session.listeners.append(lambda world: sizes.append(world.events(ScreenReport)))
    client.send(*({"type": "screen", "width": 800 + n, "height": 400} for n in range(50)))
    host.until(lambda: any(report.width == 849 for tick in sizes for report in tick))
    assert max(map(len, sizes)) == 1


def test_only_the_car_that_was_hit_vibrates_and_only_if_its_player_wants(host, visitors):
    hit, spared, quiet = (visitors.join(host) for _ in range(3))
    quiet.rig.send(SetSettings({"rumble": False}))
    host.frame()
    host.rig.send(*(Collision(client.rig.car, None, 0, 0, 50) for client in (hit, quiet)))
    assert host.until(lambda: hit.got("vibrate")) == [{"type": "vibrate", "milliseconds": 200}]
    host.frame(5)
    assert spared.got("vibrate") == quiet.got("vibrate") == []


def test_a_recording_replays_exactly_with_no_secret_in_it_and_no_server(
    make_host, visitors, tmp_path
):
    trace = tmp_path / "party.jsonl"
    host = make_host(start=False, record=trace, rivals=1)
    host.rig.send(OpenPhones())
    host.frame(2)
    stays, goes = visitors.join(host, "Ada"), visitors.join(host, "Ben")
    host.rig.click("join_plain")
    host.frame(2)
    assert host.url.startswith("http:")
    goes.close()
    host.until(lambda: away(host))
    host.rig.click("join_start")
    host.rig.wait(3)
    press(stays, "throttle")
    host.until(lambda: stays.rig.drive.throttle == 1)
    state, url = host.session.state(), host.url
    host.close()

    text = trace.read_text()
    for secret in (url.split("/")[3], "127.0.0.1", stays.device):
        assert secret not in text
    with Replay(trace) as replay:
        while replay.step():
            pass
        assert replay.session.state() == state
        assert replay.session.devices == []
