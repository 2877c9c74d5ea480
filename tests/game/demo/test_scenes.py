import pytest

from thumbdrive.components import (
    Blur,
    Car,
    Join,
    Motion,
    Order,
    PadButton,
    Pointer,
    Prop,
    Seat,
    SetPaused,
    Standing,
    Track,
)


def test_the_sandbox_is_the_runtimes_with_a_hud(demo, make_rig):
    ours, plain = demo(scene="sandbox", car="rally"), make_rig(car="rally")
    for rig in (ours, plain):
        rig.hold("W", "D")
        rig.wait(1)
    assert ours.session.state()["cars"] == plain.session.state()["cars"]
    assert ours.session.state()["props"] == 0
    assert "km/h" in ours.texts


@pytest.mark.parametrize("scene", ["sandbox", "race"])
def test_below_the_top_row_a_press_reaches_the_world_or_a_control(demo, scene):
    rig = demo(scene=scene)
    for x in range(10, 1280, 60):
        fingers = [rig.touch(x, y) for y in range(10, 660, 40)]
        rig.step()
        assert set(rig.state["pointers"].values()) <= {"world", *rig.state["controls"]}
        for finger in fingers:
            finger.cancel()
    assert len(rig.seen(Pointer)) > 300


def test_the_sandbox_from_the_menu_has_cars_to_take_and_props_to_hit(demo):
    rig = demo()
    rig.tap("sandbox")
    truck = rig.world.get(rig.world.named(Car, "truck"), Motion)
    rig.tap(*rig.pixel(truck.x, truck.y))
    rig.tap("take_over")
    assert rig.state["car"] == "truck"
    assert rig.world.each(Prop)


def test_a_race_honours_its_options(demo):
    rig = demo(scene="race", track="glacier", car="classic", rivals=2, laps=9)
    assert list(rig.session.state()["cars"]) == ["rival-1", "rival-2", "player"]
    assert {car.model.name for _, car in rig.world.each(Car)} == {"classic"}
    assert rig.world.single(Track).name == "glacier"
    assert "1/9" in rig.texts


@pytest.mark.parametrize("scene", ["sandbox", "race"])
@pytest.mark.parametrize("key", ["ESCAPE", "P"])
def test_the_pause_key_pauses_and_resumes(demo, scene, key):
    rig = demo(scene=scene)
    rig.press(key)
    assert rig.world.paused
    assert "Paused" in rig.texts
    rig.press(key)
    assert not rig.world.paused
    assert "Paused" not in rig.texts


def test_start_on_a_gamepad_pauses_and_resumes(demo):
    rig = demo(scene="race")
    for expected in (True, False):
        rig.send(PadButton(0, "START", True), PadButton(0, "START", False))
        rig.step(2)
        assert rig.world.paused == expected


def test_the_escape_that_disarms_does_not_pause(demo):
    rig = demo(scene="sandbox")
    rig.tap("arm_build")
    rig.press("ESCAPE")
    assert (rig.state["mode"], rig.world.paused) == ("drive", False)


def test_resuming_by_command_closes_the_menu(demo):
    rig = demo(scene="race")
    rig.tap("pause")
    rig.send(SetPaused(False))
    rig.step(2)
    assert "Paused" not in rig.texts


@pytest.mark.parametrize(("scene", "pauses"), [("race", True), ("sandbox", False), ("menu", False)])
def test_lost_focus_pauses_only_a_race(demo, scene, pauses):
    rig = demo(scene=scene)
    rig.send(Blur())
    rig.step(2)
    assert rig.world.paused == pauses


def test_lost_focus_never_pauses_for_a_phone_or_under_one(demo):
    rig = demo(scene="race")
    rig.send(Join("Ada", screen="phone-1"), Blur(screen="phone-1"))
    rig.step(2)
    assert not rig.world.paused
    rig.tap("pause")
    rig.tap("restart")
    assert rig.on("phone-1").state["car"] == "phone-1"
    rig.send(Blur())
    rig.step(2)
    assert not rig.world.paused


def test_looking_around_leaves_the_paused_world_open(demo):
    rig = demo(scene="race")
    assert not rig.placed("arm_build").shown
    rig.tap("pause")
    rig.tap("look_around")
    before = rig.camera
    rig.drag((600, 300), (500, 300))
    assert rig.camera.x > before.x
    rival = rig.world.named(Car, "rival-7")
    motion = rig.world.get(rival, Motion)
    rig.tap(*rig.pixel(motion.x, motion.y))
    rig.click(500, 200, "right")
    assert rig.seen(Order)[0].car == rival
    rig.tap("take_over")
    assert rig.world.get(rig.screen, Seat).car == rival
    rig.tap("arm_build")
    assert (rig.state["mode"], rig.world.paused) == ("build", True)
    rig.tap("pause")
    rig.step()
    assert (rig.state["mode"], rig.state["selected"], rig.world.paused) == ("drive", None, False)


def test_the_tools_are_out_while_watching(demo):
    rig = demo(scene="race")
    for name in ("pause", "autopilot", "resume"):
        rig.tap(name)
    rig.wait(4)
    assert rig.drive.throttle > 0
    assert rig.placed("arm_build").shown


def test_going_the_wrong_way_is_told_until_a_reset(on_ring):
    rig = on_ring()
    rig.wait(4)
    rig.world.get(rig.car, Motion).heading += 180
    rig.hold("W")
    rig.wait(1.4)
    assert {"WRONG WAY", "Press R to get back on track"} <= set(rig.texts)
    rig.tap("reset")
    assert "WRONG WAY" not in rig.texts


def test_results_follow_the_finish_and_lead_on(on_ring, drive_lap):
    rig = on_ring(scene="race", rivals=2)
    drive_lap(rig, speed=12)
    assert "Race again" not in rig.texts
    rig.wait(2.2)
    assert rig.world.get(rig.car, Standing).place == 3
    assert {"3rd place", "Comet", "Viper", "You", "New record, sport"} <= set(rig.texts)
    rig.press("ESCAPE", "ESCAPE")
    rig.tap("show_results")
    rig.tap("next_track")
    assert rig.world.single(Track).name == "harbour"
