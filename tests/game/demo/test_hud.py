import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thumbdrive.components import (
    ChangeScene,
    EditLayout,
    Join,
    Layout,
    Line,
    LoadLayout,
    Motion,
    Nitro,
    Placement,
    Rect,
    Screen,
    ScreenReport,
    Text,
)
from thumbdrive.demo.hud import HUD_Z
from thumbdrive.demo.hud_layout import lay_out, overlap
from thumbdrive.demo.standings import ordinal
from thumbdrive.testing import screen_reports

PARTS = {"laps", "dial", "map", "standings"}


def hud(rig):
    return [item for item in rig.display if item.z == HUD_Z]


def box_round(item):
    if not isinstance(item, Line):
        return Rect(item.x - item.width / 2, item.y - item.height / 2, item.width, item.height)
    xs, ys = zip(*item.points, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def inside(rect, area):
    corners = (rect[:2], (rect.x + rect.width, rect.y + rect.height))
    return all(area.contains(*corner) for corner in corners)


def check_hud(rig):
    rig.step(2)
    buttons = [*rig.state["controls"], "pause", "camera", "reset"]
    items, dp = hud(rig), rig.world.get(rig.screen, Screen).dp
    for rect in map(box_round, items):
        assert inside(rect, Rect(*rig.state["container"]))
        assert not any(overlap(rect, rig.placed(name).rect) for name in buttons)
    texts = [item for item in items if isinstance(item, Text)]
    assert {"km/h", "8th", "1/3", "You", "0:00.00"} <= {text.text for text in texts}
    assert min(text.size for text in texts) >= 9 * dp
    assert len(items) <= 90


@pytest.mark.parametrize("controller", ["buttons", "wheel"])
def test_the_hud_is_whole_legible_and_clear_of_the_controls(demo, controller):
    rig = demo(scene="race", controller=controller)
    sizes = [(568, 320), (320, 568), (1280, 720), (3840, 2160), (3840, 2160, 320)]
    for report in (*screen_reports().values(), *(ScreenReport(*size) for size in sizes)):
        rig.send(report)
        check_hud(rig)


def test_the_hud_makes_way_for_a_moved_control(demo):
    rig = demo(scene="race")
    rig.send(
        LoadLayout(Layout(controls={"brake": Placement(0.05, 0.9), "left": Placement(0.8, 0.1)}))
    )
    check_hud(rig)


@given(
    st.tuples(st.floats(0, 4000), st.floats(0, 4000)),
    st.lists(st.builds(Rect, *[st.floats(0, 1500)] * 4), max_size=8),
)
def test_no_part_overlaps_another_or_a_control_on_any_screen(size, controls):
    container = Rect(0, 0, *size)
    layout = lay_out(Screen("window", *size), container, controls, PARTS)
    assert all(inside(rect, container) for rect in layout.values())
    assert not any(overlap(*pair) for pair in itertools.product(layout.values(), controls))
    lasting = [rect for name, rect in layout.items() if name != "banner"]
    assert not any(overlap(*pair) for pair in itertools.combinations(lasting, 2))


def test_the_dial_shows_speed_and_nitro(demo):
    rig = demo(scene="sandbox")
    rig.world.get(rig.car, Motion).vy = 25
    assert "90" in rig.texts
    full = hud(rig)
    rig.world.get(rig.car, Nitro).tank = 0
    assert len(hud(rig)) == len(full) - 1


def test_the_hud_hides_while_the_layout_is_edited(demo):
    rig = demo(scene="race")
    assert hud(rig)
    rig.send(EditLayout())
    rig.step()
    assert not hud(rig)


def test_each_pane_has_its_own_hud_and_a_phone_has_none(demo):
    rig = demo(scene="sandbox", rivals=1)
    rig.send(Join("Ada", screen="phone-1"), ChangeScene("multiplayer"))
    rig.step(2)
    for pane, place in (("pane-1", "2nd"), ("pane-2", "3rd"), ("view-phone-1", "4th")):
        assert {place, "km/h"} <= set(rig.on(pane).texts)
    assert not hud(rig.on("phone-1"))


def test_a_big_field_shows_the_leaders_and_the_player(demo):
    rig = demo(scene="race", rivals=300)
    assert {"301st", "301", "You", "Comet"} <= set(rig.texts)
    assert len(hud(rig)) <= 90


def test_the_countdown_counts_down(demo):
    rig = demo(scene="trial", tick_rate=30)
    for expected in ("3", "2", "1", "GO"):
        assert expected in rig.texts
        rig.wait(1)
    assert "GO" not in rig.texts


def test_places_are_spelt_as_in_english():
    places = (1, 2, 3, 4, 11, 12, 13, 21, 102, 111)
    assert " ".join(map(ordinal, places)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th"
