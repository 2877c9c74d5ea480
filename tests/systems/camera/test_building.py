"""Build and demolish, and the ready-made toolbar and card."""

import pytest
from pytest import approx

from thumbdrive import add_build_toolbar, add_card, add_hud_button
from thumbdrive.components import (
    Arm,
    ChooseProp,
    Collision,
    Container,
    Label,
    Placed,
    Prop,
    PushButton,
    Rejected,
    ScreenReport,
    SetPaused,
    Spawn,
    Widget,
)

TOOLS = ["arm_build", "arm_demolish", "choose_cone", "choose_barrier", "choose_lamp", "choose_tree"]


def props(rig):
    return [prop for _, prop in rig.world.each(Prop)]


def title(rig):
    return rig.placed("card").shown and rig.world.get(rig.widget("card_title"), Label).text


@pytest.fixture
def furnished(rig):
    add_build_toolbar(rig.world)
    add_card(rig.world)
    rig.send(Spawn("other", 20, 0, 0))
    rig.step()
    return rig


@pytest.mark.parametrize("paused", [False, True])
def test_a_tap_places_a_cone_or_removes_one_at_once_and_selects_nothing(rig, paused):
    rig.send(SetPaused(paused), Arm("build"))
    rig.touch(760, 420).lift()
    rig.touch(880, 420).lift()
    rig.step()
    assert [(prop.kind.name, prop.x, prop.y) for prop in props(rig)] == [
        ("cone", approx(10), approx(5)),
        ("cone", approx(20), approx(5)),
    ]
    assert len({prop.name for prop in props(rig)}) == 2
    rig.send(Arm("demolish"))
    for x, y in ((760, 420), (760, 420), (640, 360)):
        rig.touch(x, y).lift()
    rig.step()
    assert [prop.x for prop in props(rig)] == [approx(20)]
    assert (rig.state["selected"], rig.state["car"]) == (None, "player")


def test_a_car_hits_what_was_built(rig):
    rig.send(Arm("build"), ChooseProp("barrier"))
    rig.tap(640, 460)
    rig.hold("W")
    rig.wait(2)
    assert rig.world.get(rig.seen(Collision)[0].other, Prop).kind.name == "barrier"


def test_an_unknown_prop_is_refused_by_name(rig):
    rig.send(ChooseProp("piano"))
    rig.step()
    assert "'piano'" in rig.seen(Rejected)[0].reason


def test_while_armed_two_fingers_move_the_camera_and_one_does_not(rig):
    rig.send(Arm("build"))
    rig.drag((500, 500), (700, 500))
    assert rig.camera.x == 0
    rig.pinch(640, 360, 200, 432)
    rig.pinch(640, 360, 200, 200)
    assert rig.camera.distance == approx(30)
    assert (props(rig), rig.state["mode"]) == ([], "build")


def test_the_toolbar_arms_chooses_and_disarms(furnished):
    rig = furnished
    assert not rig.placed("choose_tree").shown
    rig.tap("arm_build")
    rig.tap("choose_tree")
    lit = [name for name in TOOLS if rig.world.get(rig.widget(name), PushButton).lit]
    assert lit == ["arm_build", "choose_tree"]
    rig.tap(500, 500)
    assert [prop.kind.name for prop in props(rig)] == ["tree"]
    rig.tap("arm_demolish")
    assert rig.state["mode"] == "demolish"
    rig.tap("arm_demolish")
    assert rig.state["mode"] == "drive"


def test_a_finger_sees_by_tapping_the_card_that_a_mouse_sees_by_hovering(furnished):
    rig = furnished
    rig.hover(880, 360)
    rig.step()
    hovered = title(rig)
    rig.hover(300, 400)
    rig.step()
    assert not title(rig)
    rig.tap(880, 360)
    rig.wait(1)
    assert title(rig) == hovered == "other"


def test_a_card_under_the_mouse_does_not_flicker(furnished):
    rig = furnished
    x, y = rig.placed("card").rect.centre
    rig.send(Spawn("high", (x - 640) / 12, (y - 360) / 12, 0))
    rig.hover(x, y)
    for _ in range(5):
        rig.step()
        assert title(rig) == "high"


def test_the_card_takes_over_a_car_whose_seat_is_free(furnished):
    rig = furnished
    rig.tap(880, 360)
    rig.tap("take_over")
    assert rig.state["car"] == "other"
    assert not rig.placed("take_over").shown


def overlap(a, b):
    return all(
        a[axis] < b[axis] + b[axis + 2] and b[axis] < a[axis] + a[axis + 2] for axis in (0, 1)
    )


def assert_clear(rig):
    add_build_toolbar(rig.world)
    add_card(rig.world)
    for slot in range(4):
        add_hud_button(rig.world, "window", f"hud{slot}", "ui/pause", None, slot)
    rig.step()
    others = [
        placed.rect
        for _, (widget, placed) in rig.world.each(Widget, Placed)
        if widget.name.startswith("hud") or widget.name in rig.state["controls"]
    ]
    container = rig.world.get(rig.screen, Container).rect
    for name in (*TOOLS, "card"):
        rect = rig.placed(name).rect
        assert container.contains(rect.x, rect.y)
        assert container.contains(rect.x + rect.width, rect.y + rect.height)
        assert rect.y > container.centre[1]
        assert not any(overlap(rect, other) for other in others), name


def test_the_tools_stay_clear_of_the_hud_and_the_controls(make_rig, screen_report):
    assert_clear(make_rig(device=screen_report))


@pytest.mark.parametrize("size", [(568, 320), (320, 568), (540, 720), (539, 720)])
def test_the_tools_fit_the_smallest_screens(make_rig, size):
    assert_clear(make_rig(device=ScreenReport(*size)))


def test_the_toolbar_grows_with_the_huds_buttons_on_a_large_screen(furnished):
    add_hud_button(furnished.world, "window", "hud", "ui/pause", None)
    furnished.resize(3840, 2160)
    furnished.step()
    assert [furnished.placed(name).rect.height for name in ("arm_build", "hud")] == [144, 144]
