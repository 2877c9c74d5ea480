from pytest import approx

from thumbdrive.components import DriveInput, Handling, Nitro
from thumbdrive.systems.driving import burn_nitro


def test_nitro_adds_push_and_top_speed(yard):
    launching = yard.car("sport", throttle=1, nitro=1)
    flat_out = yard.car("sport", at=(0, 50), velocity=(38, 0), throttle=1, nitro=1)
    yard.run(1)
    assert yard.speed(launching) == approx((11 + 12) * 0.9516, rel=0.002)
    assert yard.speed(flat_out) == approx(38 + 11)


def test_the_button_does_nothing_on_a_car_with_no_tank(yard):
    yard.car("sport", at=(0, 50), nitro=1)
    car = yard.car(throttle=1, nitro=1)
    yard.run(2)
    assert yard.speed(car) == approx(7.25, rel=0.002)


def test_the_tank_drains_stays_empty_while_held_and_then_refills(yard):
    car = yard.car("sport", throttle=1, nitro=1)
    nitro = yard.world.get(car, Nitro)
    yard.run(1.25)
    assert (nitro.tank, nitro.burning) == approx((0.5, 1))
    yard.run(5)
    assert (nitro.tank, nitro.burning, yard.speed(car)) == approx((0, 0, 38))
    yard.press(car, nitro=0)
    yard.run(4)
    assert nitro.tank == approx(0.25)


def test_a_slide_refills_the_tank_faster_but_never_past_full(make_world):
    world = make_world(burn_nitro)
    tanks = Nitro(0.0), Nitro(0.0), Nitro(1.0)
    for tank, slide in zip(tanks, (0, 1, 1), strict=True):
        world.spawn(tank, DriveInput(), Handling(skid=1, slide=slide))
    world.step()
    assert [tank.tank for tank in tanks] == approx([1 / 16 / 120, 5 / 16 / 120, 1])
