from main import GAME, Flag, take_flags

from thumbdrive.components import Decal, Motion


def test_a_car_at_the_flag_takes_it_and_the_flag_moves_on(make_world):
    world = make_world(take_flags)
    world.spawn(Motion(x=10, y=5))
    world.spawn(flag := Flag(), spot := Decal("ui/flag", x=11, y=5))
    world.step()
    assert flag.taken == 1
    assert spot.x != 11


def test_holding_the_throttle_reaches_the_first_flag(make_rig):
    rig = make_rig(game=GAME)
    rig.touch("throttle")
    rig.wait(3)
    assert "Flags: 1" in rig.texts
