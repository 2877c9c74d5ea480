import pytest
from hypothesis import given
from hypothesis import strategies as st

from thumbdrive.components import Container, Placed, Screen, SetSettings, Settings
from thumbdrive.systems.input import fit_containers
from thumbdrive.testing import Rig


@pytest.mark.parametrize(
    ("safe", "expected"),
    [
        ((100, 20, 800, 400), [100, 20, 800, 400]),
        ((100, 20, 0, 400), [0, 0, 1000, 500]),
        ((100, 20, 800, 0), [0, 0, 1000, 500]),
        ((-50, 20, 800, 900), [0, 20, 750, 480]),
        ((900, 420, -800, -400), [100, 20, 800, 400]),
        ((1200, 20, -800, 400), [400, 20, 600, 400]),
    ],
)
def test_a_report_is_repaired_and_clamped(rig, safe, expected):
    rig.resize(1000, 500, safe=safe)
    rig.step()
    assert rig.state["container"] == expected


def test_a_report_with_no_area_left_keeps_the_last_good_one_and_the_next_is_judged_afresh(rig):
    for width, safe, expected in (
        (1000, (100, 20, 800, 400), [100, 20, 800, 400]),
        (700, (2000, 0, 100, 100), [100, 20, 600, 400]),
        (700, (10, 10, 500, 300), [10, 10, 500, 300]),
    ):
        rig.resize(width, 500, safe=safe)
        rig.step()
        assert rig.state["container"] == expected


def test_padding_applies_only_along_an_axis_that_is_switched_on(make_rig):
    rig = make_rig(extra_padding=10, apply_vertical=False)
    rig.resize(1000, 500, safe=(100, 20, 800, 400))
    rig.step()
    assert rig.state["container"] == [110, 0, 780, 500]
    rig.send(SetSettings({"apply_vertical": True, "apply_horizontal": False}))
    rig.step()
    assert rig.state["container"] == [0, 30, 1000, 380]


def test_a_screen_of_zero_size_is_skipped(rig):
    rig.touch("throttle")
    rig.wait(0.3)
    before = rig.state
    rig.resize(0, 720)
    rig.step()
    assert {**rig.state, "camera": None} == {**before, "camera": None}


def test_containers_are_fitted_by_one_system_alone(make_world):
    world = make_world(fit_containers)
    screen = world.spawn(Screen(safe=(10, 10, 500, 300)), Settings())
    world.step()
    assert world.get(screen, Container).rect == (10, 10, 500, 300)


def test_an_idle_tick_does_no_layout_work(rig, monkeypatch):
    rig.touch("throttle")
    rig.step(2)
    monkeypatch.setattr("thumbdrive.systems.ui.placing._placement", None)
    monkeypatch.setattr("thumbdrive.systems.input.safe_area.fit_container", None)
    rig.wait(0.5)
    rig.resize(1000, 500)
    with pytest.raises(TypeError):
        rig.step()


sizes, anywhere = st.floats(0, 5000), st.floats(-6000, 6000)
reports = st.tuples(sizes, sizes, st.floats(50, 700), st.none() | st.tuples(*[anywhere] * 4))


@given(st.lists(reports, min_size=1, max_size=4), st.floats(0, 10_000))
def test_any_reports_leave_a_container_that_is_on_the_screen_and_right_side_out(sequence, padding):
    with Rig(extra_padding=padding) as rig:
        for report in sequence:
            rig.resize(*report)
            rig.step()
            screen = rig.world.get(rig.screen, Screen)
            x, y, width, height = rig.state["container"]
            assert min(width, height) > 0
            assert min(x, y, screen.width - x - width, screen.height - y - height) >= -1e-6
            for _, placed in rig.world.each(Placed):
                assert min(placed.rect[2:]) >= 0
