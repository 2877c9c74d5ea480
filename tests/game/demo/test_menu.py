import pytest

from thumbdrive import BadInput
from thumbdrive.components import (
    Car,
    Focus,
    Motion,
    OpenPhones,
    PadButton,
    Pilot,
    Placed,
    PushButton,
    Race,
    SimulateDevice,
    Track,
    Watching,
)
from thumbdrive.demo import GAME
from thumbdrive.testing import run_trace


def pad(rig, *buttons):
    for button in buttons:
        rig.send(PadButton(0, button, True), PadButton(0, button, False))
        rig.step(2)


def test_the_game_opens_on_a_menu_over_a_live_race(demo):
    rig = demo()
    rig.wait(1)
    watched = rig.world.get(rig.screen, Watching).car
    assert rig.world.get(watched, Motion).vx > 3
    assert "Quick race" in rig.texts
    assert rig.state["controls"] == {}


def test_what_is_picked_is_what_is_raced(demo):
    rig = demo()
    for name in ("quick_race", "track", "car", "rivals", "laps"):
        rig.tap(name)
    x, y, width, _ = rig.placed("skill").rect
    rig.tap(x + width - 10, y + 10)
    rig.tap("start")
    world = rig.world
    assert (rig.session.options.scene, world.single(Track).name) == ("race", "canyon")
    assert world.get(rig.car, Car).model.name == "rally"
    assert (len(world.each(Car)), world.single(Race).laps) == (12, 5)
    assert world.get(world.named(Car, "rival-1"), Pilot).skill == 1


@pytest.mark.parametrize(
    "start",
    [
        lambda rig: (rig.click("quick_race"), rig.click("start")),
        lambda rig: rig.press("ENTER", "ENTER"),
        lambda rig: pad(rig, "A", "A"),
    ],
    ids=["mouse", "keys", "gamepad"],
)
def test_any_device_starts_a_race(demo, start):
    start(rig := demo())
    assert rig.session.options.scene == "race"


@pytest.mark.parametrize("page", [None, "quick_race", "time_trial", "multiplayer"])
def test_the_cross_of_a_gamepad_reaches_every_button(demo, page):
    rig = demo()
    if page:
        rig.tap(page)
    buttons = {e for e, (_, placed) in rig.world.each(PushButton, Placed) if placed.shown}
    pad(rig, "UP")
    reached, frontier = set(), [rig.world.get(rig.screen, Focus).widget]
    while frontier:
        reached.add(widget := frontier.pop())
        for way in ("UP", "DOWN", "LEFT", "RIGHT"):
            if way in ("UP", "DOWN") or widget in buttons:
                rig.world.set(rig.screen, Focus(widget))
                pad(rig, way)
                frontier += {rig.world.get(rig.screen, Focus).widget} - reached - set(frontier)
    assert buttons <= reached
    assert page is None or rig.widget("next" if page == "multiplayer" else "laps") in reached


def test_escape_goes_back_a_page_and_never_quits(demo):
    rig = demo()
    rig.tap("records")
    rig.press("ESCAPE", "ESCAPE")
    assert rig.placed("quick_race").shown
    assert not rig.session.finished
    rig.tap("quit")
    assert rig.session.finished


def test_the_menu_opens_the_runtimes_panels(demo):
    rig = demo(laps=5)
    rig.tap("open_settings")
    assert (rig.placed("settings").shown, rig.placed("title").shown) == (True, False)
    rig.tap("edit_controls")
    assert "throttle" in rig.state["controls"]
    rig.press("ESCAPE", "ESCAPE")
    rig.tap("phones")
    assert rig.seen(OpenPhones)[0].options["laps"] == 5
    rig.press("ESCAPE")
    rig.tap("try_phone")
    assert rig.seen(SimulateDevice)
    assert "throttle" in rig.state["controls"]


def test_picks_are_remembered_unless_the_options_say_otherwise(demo, tmp_path):
    with demo(data_dir=tmp_path) as first:
        for name in ("time_trial", "track", "start"):
            first.tap(name)
    for options, expected in (({}, "canyon"), ({"track": "glacier"}, "glacier")):
        rig = demo(data_dir=tmp_path, **options)
        rig.press("ENTER", "ENTER")
        assert rig.world.single(Track).name == expected


def test_a_file_from_the_command_line_stays_on_offer(demo, ring):
    rig = demo(track=str(ring))
    rig.tap("quick_race")
    assert {"Ring", "0.20 km"} <= set(rig.texts)
    for name in ("track", "start", "pause", "main_menu", "quick_race"):
        rig.tap(name)
    x, y, _, _ = rig.placed("track").rect
    rig.tap(x + 10, y + 10)
    rig.tap("start")
    assert rig.world.single(Track).name == "ring"


def test_a_broken_file_is_explained_and_the_menu_stays(demo, ring):
    ring.write_text("widht = 3")
    rig = demo(track=str(ring))
    rig.tap("quick_race")
    assert any("widht" in text for text in rig.texts)
    rig.tap("start")
    assert rig.session.options.scene == "menu"


@pytest.mark.parametrize(
    ("players", "cause"),
    [([{"device": "mouse"}], "device"), ([{"device": "wasd"}] * 2, "same device"), ([], "nobody")],
)
def test_bad_players_are_refused(demo, players, cause):
    with pytest.raises(BadInput, match=cause):
        demo(scene="multiplayer", extra={"players": players})


def test_every_page_lies_inside_the_container(demo, screen_report):
    rig = demo(device=screen_report)
    left, bottom, width, height = rig.state["container"]
    for button, page in ((None, "title"), ("multiplayer", "join_players"), ("next", "race_setup")):
        if button:
            rig.tap(button)
        x, y, wide, high = rig.placed(page).rect
        assert left <= x <= x + wide <= left + width
        assert bottom <= y <= y + high <= bottom + height


def test_a_page_is_laid_out_afresh_when_the_screen_turns(demo):
    rig = demo()
    rig.tap("quick_race")
    rig.tap("laps")
    rig.resize(320, 568)
    rig.step(2)
    assert rig.placed("car").rect.x == rig.placed("track").rect.x
    assert "5 laps" in rig.texts


def test_a_way_through_the_menus_replays_without_the_saved_data(demo, tmp_path):
    with demo(data_dir=tmp_path) as first:
        for name in ("quick_race", "car", "start"):
            first.tap(name)
    with demo(data_dir=tmp_path, record=tmp_path / "game.jsonl") as rig:
        rig.press("ENTER", "ENTER")
        rig.hold("W")
        rig.wait(4)
        state = rig.session.state()
        assert rig.world.get(rig.car, Car).model.name == "rally"
    assert run_trace(tmp_path / "game.jsonl", game=GAME) == state
