import pytest

from thumbdrive.components import (
    Car,
    CarReset,
    ChangeScene,
    Join,
    Leave,
    Motion,
    PadAxis,
    PadButton,
    PadPlugged,
    Pane,
    PhonesStatus,
    Progress,
    Screen,
    SetSettings,
    SharedCamera,
    ShowPanel,
    Watching,
)


@pytest.fixture
def together(demo):
    def start(*devices, view="split", **options):
        extra = {"players": [{"device": device} for device in devices], "view": view}
        rig = demo(scene="multiplayer", rivals=0, tick_rate=30, extra=extra, **options)
        rig.wait(3.1)
        return rig

    return start


def throttles(rig):
    screens = rig.session.state()["screens"].values()
    return {screen["car"]: screen["drive"]["throttle"] for screen in screens if screen["car"]}


def start_from_join_page(rig):
    rig.tap("next")
    rig.tap("start")


@pytest.mark.parametrize("view", ["split", "shared"])
def test_each_device_drives_its_own_car_alone(together, view):
    rig = together("wasd", "arrows", "pad-1", "touch", view=view)
    if view == "split":
        x, y = rig.on("pane-4").placed("throttle").rect.centre
    inputs = {
        "player": lambda: rig.hold("W"),
        "player-2": lambda: rig.hold("UP"),
        "player-3": lambda: rig.send(PadAxis(1, "right_trigger", 1)),
        "player-4": lambda: rig.touch(640 + x, y) if view == "split" else rig.touch("throttle"),
    }
    driving = set()
    for car, press in inputs.items():
        press()
        rig.wait(0.3)
        driving.add(car)
        assert {name for name, value in throttles(rig).items() if value} == driving


def test_a_gamepad_joins_and_leaves_as_it_is_plugged_and_picks_its_own_car(demo):
    rig = demo()
    rig.tap("multiplayer")
    rig.send(PadPlugged(0, True), PadPlugged(3, True), PadPlugged(5, True))
    rig.step(2)
    rig.send(PadPlugged(0, False))
    rig.step(2)
    assert ("Gamepad 1" in rig.texts, "Gamepad 4" in rig.texts) == (False, True)
    rig.send(PadButton(5, "RB", True))
    rig.step(3)
    start_from_join_page(rig)
    assert [pane.devices for _, pane in rig.world.each(Pane)][2:] == [("pad-3",), ("pad-5",)]
    models = [car.model.name for _, car in rig.world.each(Car) if car.name.startswith("player")]
    assert models == ["sport", "sport", "sport", "rally"]


def test_more_than_four_share_a_camera_and_a_ninth_is_turned_away(demo):
    rig = demo()
    rig.send(*(PadPlugged(pad, True) for pad in range(8)))
    rig.step()
    rig.tap("multiplayer")
    rig.tap("join_touch")
    assert "8 can play at once" in rig.texts
    start_from_join_page(rig)
    assert len(rig.world.get(rig.screen, SharedCamera).cars) == 8


@pytest.mark.parametrize(
    ("pads", "devices"),
    [(0, ["keyboard"] * 2), (1, ["keyboard", "pad-0"]), (3, ["pad-0", "pad-1", "pad-2"])],
)
def test_at_first_the_gamepads_are_in_and_the_keyboard_makes_up_two(demo, pads, devices):
    rig = demo()
    rig.send(*(PadPlugged(pad, True) for pad in range(pads)))
    rig.tap("multiplayer")
    start_from_join_page(rig)
    assert [pane.devices[0] for _, pane in rig.world.each(Pane)] == devices


@pytest.mark.parametrize("view", ["split", "shared"])
def test_players_at_one_keyboard_are_told_their_own_keys(together, view):
    rig = together("wasd", "arrows", view=view)
    assert "Right Shift" in " ".join((rig.on("pane-2") if view == "split" else rig).texts)
    rig.tap("pause")
    assert "Nitro: Right Shift" in " ".join(rig.texts)


def test_nothing_starts_with_nobody_in(demo):
    rig = demo(extra={"players": []})
    rig.tap("multiplayer")
    assert not rig.placed("next").enabled
    rig.tap("join_touch")
    assert rig.placed("next").enabled


def test_unplugging_a_players_gamepad_pauses_and_plugging_it_back_gives_the_car_back(together):
    rig = together("wasd", "pad-0")
    rig.send(PadPlugged(1, False))
    rig.step(2)
    assert not rig.world.paused
    rig.send(PadPlugged(0, False))
    rig.step(2)
    assert rig.world.paused
    rig.send(PadPlugged(0, True), PadButton(0, "START", True), PadAxis(0, "right_trigger", 1))
    rig.step(3)
    assert (rig.world.paused, throttles(rig)) == (False, {"player": 0, "player-2": 1})


def test_a_car_left_behind_rejoins_the_pack(together):
    rig = together("wasd", "arrows", view="shared")
    leader, straggler = (rig.world.named(Car, name) for name in ("player", "player-2"))
    rig.hold("UP")
    rig.wait(2)
    rig.release("UP")
    rig.hold("W")
    for _ in range(12 * 30):
        rig.step()
        if rig.seen(CarReset):
            break
    assert [(reset.car, reset.carried) for reset in rig.seen(CarReset)] == [(straggler, True)]
    assert 0 < rig.world.get(leader, Motion).x - rig.world.get(straggler, Motion).x < 20


def test_the_shared_camera_leaves_a_car_that_nobody_drives_until_somebody_does(together):
    rig = together("wasd", "arrows", view="shared")
    rig.hold("W")
    rig.wait(6)
    assert rig.world.get(rig.screen, SharedCamera).cars == (rig.world.named(Car, "player"),)
    assert not rig.seen(CarReset)
    rig.hold("UP")
    rig.wait(1.5)
    assert rig.seen(CarReset)


def test_results_wait_for_every_player(on_ring, drive_lap):
    players = [{"device": "pad-0"}, {"device": "pad-1"}]
    rig = on_ring(scene="multiplayer", rivals=0, extra={"players": players})
    first, second = (rig.world.named(Car, name) for name in ("player", "player-2"))
    rig.world.set(second, Motion(34, 8, 100))
    drive_lap(rig, speed=12, car=first)
    rig.wait(3)
    assert "Race again" not in rig.texts
    rig.send(PadButton(1, "BACK", True))
    drive_lap(rig, speed=12, car=second, pad=1)
    rig.wait(3)
    assert "P1 wins!" in rig.texts


def test_panes_follow_the_windows_settings_but_keep_their_keys(together):
    rig = together("wasd", "arrows")
    rig.send(SetSettings({"auto_throttle": True, "bindings": {"throttle": ["X"]}}))
    rig.step(3)
    settings = rig.on("pane-2").settings
    assert (settings.auto_throttle, settings.bindings["throttle"]) == (True, ("UP",))
    rig.tap("camera")
    rig.step()
    assert rig.on("pane-1").camera.mode == "chase"


@pytest.mark.parametrize(("guests", "panes"), [(1, 2), (3, 4), (4, 0)])
def test_the_window_shows_every_guests_car(demo, guests, panes):
    rig = demo(scene="sandbox", rivals=0)
    rig.send(*(Join("Ada", screen=f"phone-{n + 1}") for n in range(guests)), ChangeScene("race"))
    rig.step(2)
    watched = [watching.car for _, (_, watching) in rig.world.each(Screen, Watching)]
    assert len(watched) == panes
    shown = watched or rig.world.get(rig.screen, SharedCamera).cars
    assert set(shown) == {entity for entity, _ in rig.world.each(Car)}
    assert rig.state["car"] == "player"


@pytest.mark.parametrize("loss", [Leave(screen="phone-1"), PhonesStatus(away=("phone-1",))])
def test_the_results_do_not_wait_for_a_phone_that_has_gone(on_ring, loss):
    rig = on_ring(scene="race", rivals=0, autopilot=True)
    phone = rig.on("phone-1")
    rig.send(Join("Ann", screen="phone-1"), ChangeScene())
    rig.wait(3.5)
    thumb = phone.touch("throttle")
    rig.wait(2)
    thumb.lift()
    rig.wait(20)
    assert rig.world.get(rig.car, Progress).finished and "You win!" not in rig.texts
    rig.send(loss)
    rig.wait(3)
    assert "You win!" in rig.texts


def test_a_phones_settings_have_no_keys(demo):
    phone = demo(scene="sandbox").on("phone-1")
    phone.send(Join("Ann"), ShowPanel("settings"))
    phone.step(2)
    assert "Driving" in phone.texts and "Keys" not in phone.texts
