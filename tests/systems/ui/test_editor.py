import pytest
from hypothesis import given
from hypothesis import strategies as st

from thumbdrive import add_hud_button, is_editing
from thumbdrive.components import (
    Arm,
    Button,
    CancelLayout,
    ChangeScene,
    Control,
    DriveInput,
    EditLayout,
    FinishLayout,
    Label,
    Layout,
    LayoutSaved,
    Leave,
    LoadLayout,
    Lock,
    Placement,
    RestoreLayout,
    SaveLayout,
    SetCanControl,
    SetController,
    SetSettings,
    SetTouchControls,
    ShowPanel,
    Spawn,
    TakeCar,
    ToggleLayout,
    Widget,
)
from thumbdrive.files.devices import load_device
from thumbdrive.testing import Rig

AUTHORED = (1232, 76, "bottom_right")


def do(rig, *events):
    rig.send(*events)
    rig.step(2)


def where(rig, name="throttle"):
    placed = rig.placed(name)
    return (*(pytest.approx(value) for value in placed.rect.centre), placed.anchor)


def move(rig, name, x, y):
    do(rig, EditLayout())
    rig.drag(name, (x, y))
    do(rig, FinishLayout())


@pytest.fixture
def editing(rig):
    do(rig, EditLayout())
    return rig


def test_a_control_keeps_its_offset_under_the_finger_and_its_anchor_until_release(editing):
    finger = editing.touch(1242, 96).move_to(410, 420)
    editing.step()
    assert where(editing) == (400, 400, "bottom_right")
    finger.lift()
    editing.step()
    assert where(editing) == (400, 400, "left")


def test_a_control_stays_twelve_dp_inside_the_container(editing):
    editing.resize(2000, 1000, 320, (100, 50, 1800, 900))
    editing.step()
    editing.drag("throttle", (-500, 5000))
    x, y, _, height = editing.placed("throttle").rect
    assert (x, y + height) == pytest.approx((124, 926))


def test_a_cancelled_drag_goes_back(editing):
    editing.touch("throttle").move_to(400, 400).cancel()
    editing.step()
    assert where(editing) == AUTHORED


def test_editing_never_drives_or_moves_the_camera(editing):
    camera = editing.camera
    editing.touch("throttle").move_to(*editing.placed("brake").rect.centre)
    editing.hold("W")
    editing.drag((400, 300), (700, 400))
    assert (editing.drive, editing.camera) == (DriveInput(), camera)
    assert list(editing.state["pointers"].values()) == ["throttle"]


def test_marked_widgets_vanish_and_settings_and_restart_are_out_of_reach(rig):
    add_hud_button(rig.world, "window", "restart", "ui/reset", ChangeScene())
    do(rig, EditLayout())
    world = rig.world
    do(rig, ShowPanel("settings"), ChangeScene())
    assert rig.world is world
    assert [rig.placed(name).shown for name in ("restart", "settings")] == [False, False]
    rig.tap("done")
    assert [rig.placed(name).shown for name in ("restart", "settings")] == [True, False]


def test_escape_cancels(editing):
    editing.drag("throttle", (400, 400))
    editing.press("ESCAPE")
    assert (editing.state["mode"], where(editing)) == ("drive", AUTHORED)
    assert editing.seen(LayoutSaved) == []


def test_leaving_lifts_only_the_editors_lock(editing):
    do(editing, SetCanControl(False), FinishLayout())
    assert editing.world.get(editing.car, Lock) == Lock(game=True)


def test_the_lock_moves_with_the_seat(editing):
    do(editing, Spawn("other", 20, 0, 0), TakeCar("other"))
    assert [lock.can_control for _, lock in editing.world.each(Lock)] == [True, False]


def test_switching_the_controls_off_cancels_first(editing):
    editing.drag("throttle", (400, 400))
    do(editing, SetTouchControls(False))
    assert not is_editing(editing.world)
    assert (where(editing), editing.world.get(editing.car, Lock)) == (AUTHORED, Lock())
    do(editing, EditLayout())
    assert not is_editing(editing.world)


def test_a_screen_that_leaves_mid_edit_frees_its_car_and_keeps_its_save(rig):
    rig.session.join("phone-1", "Ada", "device")
    rig.step(2)
    phone = rig.on("phone-1")
    car = phone.car
    move(phone, "throttle", 400, 400)
    do(phone, EditLayout(), RestoreLayout())
    assert (is_editing(rig.world), is_editing(rig.world, "window")) == (True, False)
    do(phone, Leave())
    assert rig.world.get(car, Lock).can_control
    assert list(rig.seen(LayoutSaved)[-1].layout.controls) == ["throttle"]


def test_a_change_of_scene_cancels_a_guests_edit(rig):
    rig.session.join("phone-1", "Ada", "device")
    rig.step(2)
    phone = rig.on("phone-1")
    do(phone, EditLayout())
    phone.drag("throttle", (400, 400))
    do(rig, ChangeScene())
    assert (phone.state["mode"], where(phone)) == ("drive", AUTHORED)


def test_arming_and_editing_exclude_each_other(rig):
    do(rig, Arm("build"), EditLayout(), Arm("demolish"))
    assert rig.state["mode"] == "edit_layout"
    do(rig, FinishLayout())
    assert rig.state["mode"] == "drive"


@given(
    st.tuples(st.floats(0, 1280), st.floats(0, 720)),
    st.tuples(st.floats(568, 3000), st.floats(568, 3000), st.floats(100, 240)),
    st.floats(0, 40),
)
def test_a_moved_control_keeps_its_fraction_on_any_screen(target, screen, inset):
    with Rig() as rig:
        move(rig, "throttle", *target)
        across, up = (
            v / s for v, s in zip(rig.placed("throttle").rect.centre, (1280, 720), strict=True)
        )
        width, height, dp = screen[0] - 2 * inset, screen[1] - inset, max(1, screen[2] / 160)
        rig.resize(*screen, (inset, inset, width, height))
        rig.step()
        x = min(max(across * width, 48 * dp), width - 48 * dp)
        y = min(max(up * height, 76 * dp), height - 76 * dp)
        row, column = (
            ("bottom", "", "top")[int(3 * y / height)],
            ("left", "", "right")[int(3 * x / width)],
        )
        assert where(rig) == (inset + x, inset + y, f"{row}_{column}".strip("_") or "centre")


def test_hidden_controls_and_a_games_own_take_part(editing):
    editing.world.spawn(
        Widget("horn", anchor="left", offset=(60, 0), z=10), Control(), Button("horn")
    )
    do(editing, SetController("wheel"))
    editing.drag("horn", (300, 300))
    editing.drag("wheel", (600, 300))
    do(editing, SetController("buttons"), FinishLayout())
    assert set(editing.seen(LayoutSaved)[-1].layout.controls) == {"horn", "wheel"}


def test_with_nothing_to_move_the_editor_says_so(editing):
    for entity, _ in editing.world.each(Control):
        editing.world.despawn(entity)
    editing.step()
    assert "no controls" in editing.world.get(editing.widget("editor_hint"), Label).text


@pytest.mark.parametrize("same_tick", [True, False])
def test_cancel_goes_back_to_the_entry_even_after_a_restore(make_rig, tmp_path, same_tick):
    rig = make_rig(data_dir=tmp_path)
    move(rig, "throttle", 400, 400)
    rig.send(EditLayout())
    rig.step(0 if same_tick else 1)
    do(rig, RestoreLayout(), EditLayout())
    assert where(rig) == AUTHORED
    do(rig, CancelLayout())
    rig.session.saved.flush()
    assert where(rig) == where(make_rig(data_dir=tmp_path)) == (400, 400, "left")


def test_restoring_forgets_the_save_at_any_time(make_rig, tmp_path):
    rig = make_rig(data_dir=tmp_path)
    move(rig, "throttle", 400, 400)
    rig.session.saved.flush()
    assert where(make_rig(data_dir=tmp_path)) != AUTHORED
    do(rig, SetSettings({"mirror": True}))
    do(rig, RestoreLayout())
    rig.session.saved.flush()
    assert where(rig) == where(make_rig(data_dir=tmp_path)) == AUTHORED


def test_toggle_save_and_load(rig):
    do(rig, ToggleLayout())
    rig.drag("throttle", (400, 400))
    do(rig, SaveLayout())
    rig.drag("throttle", (640, 300))
    do(rig, LoadLayout(), ToggleLayout())
    assert (rig.state["mode"], where(rig)) == ("drive", (400, 400, "left"))
    assert len(rig.seen(LayoutSaved)) == 1


def test_nothing_is_written_unless_something_changed(tmp_path):
    with Rig(data_dir=tmp_path / "data") as rig:
        do(rig, EditLayout())
        rig.tap("throttle")
        do(rig, FinishLayout(), RestoreLayout(), SaveLayout())
        do(rig, EditLayout())
        rig.drag("throttle", (400, 400))
        do(rig, CancelLayout())
    assert not (tmp_path / "data").exists()


def test_a_layout_from_the_phone_comes_back_on_the_tablet_after_a_restart(tmp_path):
    with Rig(data_dir=tmp_path, device=load_device("notch").report()) as rig:
        x, y, width, height = rig.state["container"]
        move(rig, "throttle", x + 0.25 * width, y + 0.5 * height)
    with Rig(data_dir=tmp_path, device=load_device("tablet").report()) as rig:
        x, y, width, height = rig.state["container"]
        assert where(rig) == (x + 0.25 * width, y + 0.5 * height, "left")
        assert rig.placed("brake").anchor == "bottom_right"


def test_a_save_from_another_layout_version_is_neither_applied_nor_destroyed(tmp_path):
    with Rig(data_dir=tmp_path) as rig:
        move(rig, "throttle", 400, 400)
    with Rig(data_dir=tmp_path, layout_version=2) as rig:
        assert where(rig) == AUTHORED
        move(rig, "throttle", 640, 300)
        do(rig, RestoreLayout())
    with Rig(data_dir=tmp_path) as rig:
        assert where(rig) == (400, 400, "left")


def test_the_size_slider_resizes_the_control_last_touched(editing):
    assert not editing.placed("control_size").enabled
    editing.tap("brake")
    x, y, width, height = editing.placed("control_size").rect
    editing.tap(x + width - 2, y + height / 2)
    assert editing.placed("brake").rect[2:] == pytest.approx((128, 168))


def test_mirroring_swaps_hands_but_keeps_left_on_the_left(rig):
    do(rig, SetSettings({"mirror": True}))
    assert where(rig) == (48, 76, "bottom_left")
    assert (where(rig, "left"), where(rig, "right")[0]) == ((1159, 60, "bottom_right"), 1233)
    move(rig, "left", 1000, 300)
    assert where(rig, "left") == (1000, 300, "right")
    do(rig, SetSettings({"mirror": False}))
    assert where(rig, "right") == (280, 300, "left")


def test_cancel_also_puts_mirror_and_opacity_back(editing):
    before = editing.settings
    editing.tap("editor_mirror")
    editing.tap("editor_opacity")
    assert editing.settings.mirror
    assert editing.settings.opacity < before.opacity
    editing.tap("cancel")
    editing.step()
    assert editing.settings == before


@pytest.mark.parametrize(
    ("command", "expected"),
    [(FinishLayout(), (400, 400, "left")), (CancelLayout(), AUTHORED), (RestoreLayout(), AUTHORED)],
)
def test_a_command_in_the_middle_of_a_drag_ends_it(editing, command, expected):
    finger = editing.touch("throttle").move_to(400, 400)
    editing.step()
    do(editing, command)
    finger.move_to(700, 300).lift()
    editing.step()
    assert where(editing) == expected


def test_after_the_editor_its_bar_is_gone_and_controls_drive_and_stay_put(editing):
    do(editing, FinishLayout())
    editing.touch("throttle").move_to(640, 300)
    editing.touch(640, 660, id=9)
    editing.wait(0.2)
    assert (where(editing), editing.drive.throttle) == (AUTHORED, 1)
    assert editing.state["pointers"]["9"] == "world"


def test_the_right_mouse_button_drags_nothing(editing):
    editing.mouse("throttle", button="right").move_to(400, 400).lift()
    editing.step()
    assert where(editing) == AUTHORED


def test_the_saved_fraction_is_where_the_control_came_to_rest(editing):
    editing.resize(2000, 1000, 320)
    editing.step()
    editing.drag("throttle", (-500, 400))
    do(editing, FinishLayout())
    assert editing.seen(LayoutSaved)[0].layout.controls["throttle"].x == pytest.approx(96 / 2000)


def test_a_layout_is_loaded_only_if_it_is_of_the_games_version(rig):
    for version, expected in ((2, AUTHORED), (1, (320, 360, "left"))):
        do(rig, LoadLayout(Layout(version, {"throttle": Placement(0.25, 0.5)})), LoadLayout())
        assert where(rig) == expected


def test_zones_and_padding_are_measured_from_the_container(editing):
    editing.resize(2400, 2000, 320, (900, 900, 1200, 900))
    editing.step()
    finger = editing.touch("brake").move_to(0, 0)
    editing.step()
    assert editing.placed("brake").rect[:2] == pytest.approx((924, 924))
    finger.lift()
    editing.step()
    assert editing.placed("brake").anchor == "bottom_left"
