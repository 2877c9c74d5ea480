"""Checked by `mypy --strict` against the installed package, and never run."""

from typing import assert_type

from thumbdrive import System, World
from thumbdrive.builtin import drive_cars
from thumbdrive.components import Car, Collision, Lock, Motion, Nitro, Seat, Tap, Widget


def queries_are_precise(world: World) -> None:
    assert_type(world.each(Car)[0], tuple[int, Car])
    assert_type(world.each(Car, Motion)[0][1], tuple[Car, Motion])
    assert_type(world.each(Car, Motion, Lock)[0][1], tuple[Car, Motion, Lock])
    assert_type(world.each(Car, Motion, Lock, Nitro)[0][1], tuple[Car, Motion, Lock, Nitro])
    five = world.each(Car, Motion, Lock, Nitro, Seat)[0][1]
    assert_type(five, tuple[Car, Motion, Lock, Nitro, Seat])
    six = world.each(Car, Motion, Lock, Nitro, Seat, Widget)[0][1]
    assert_type(six, tuple[Car, Motion, Lock, Nitro, Seat, Widget])
    assert_type(world.get(1, Motion).x, float)
    assert_type(world.find(1, Seat), Seat | None)
    assert_type(world.events(Tap, Collision)[0], Tap | Collision)
    assert_type(drive_cars, System)
