"""pyglet's own Controller class, on made-up devices, so that its names and signs are tested too."""

from types import SimpleNamespace

import pytest

from thumbdrive.components import (
    Collision,
    PadAxis,
    PadButton,
    PadPlugged,
    Pane,
    Screen,
    Seat,
    Settings,
)
from thumbdrive.devices.gamepads import Gamepads
from thumbdrive.systems.world import World

MAPPING = (
    "0,Test pad,a:b0,leftshoulder:b1,start:b2,righttrigger:b3,leftx:a0,lefty:a1,lefttrigger:a2,"
    "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"
)


@pytest.fixture
def bench():
    import pyglet

    pyglet.options.shadow_window = False
    from pyglet.input import base
    from pyglet.input.controller import _parse_mapping

    class Hardware(base.Device):
        """As Linux describes a pad: sticks and the hat count downward."""

        def __init__(self, trigger):
            super().__init__(None, "Test pad")
            self.controls = {
                **{name: base.Button(name) for name in ("south", "tl", "start", "tr2")},
                **{name: base.AbsoluteAxis(name, -100, 100) for name in "xy"},
                "z": base.AbsoluteAxis("z", *trigger),
                "hat_x": base.AbsoluteAxis("hat_x", -1, 1),
                "hat_y": base.AbsoluteAxis("hat_y", -1, 1, inverted=True),
            }

        def get_controls(self):
            return list(self.controls.values())

    class Manager(base.ControllerManager):
        def get_controllers(self):
            return []

    def plug(trigger=(0, 200)):
        pad = base.Controller(Hardware(trigger), _parse_mapping(MAPPING))
        pad.rumbles = []
        pad.rumble_play_strong = lambda strength, seconds: pad.rumbles.append(strength)
        manager.dispatch_event("on_connect", pad)
        return pad

    sent, manager = [], Manager()
    return SimpleNamespace(
        sent=sent,
        plug=plug,
        unplug=lambda pad: manager.dispatch_event("on_disconnect", pad),
        pads=Gamepads(sent.append, manager),
    )


@pytest.mark.parametrize(
    ("control", "values", "expected"),
    [
        ("south", [1, 0], [PadButton(0, "A", True), PadButton(0, "A", False)]),
        ("tl", [1], [PadButton(0, "LB", True)]),
        ("start", [1], [PadButton(0, "START", True)]),
        ("x", [2, 100], [PadAxis(0, "left_x", 0.02), PadAxis(0, "left_x", 1)]),
        ("y", [-100], [PadAxis(0, "left_y", 1)]),
        ("z", [50, 300], [PadAxis(0, "left_trigger", 0.25), PadAxis(0, "left_trigger", 1)]),
        ("tr2", [1, 0], [PadAxis(0, "right_trigger", 1), PadAxis(0, "right_trigger", 0)]),
        ("hat_y", [-1, 0], [PadButton(0, "UP", True), PadButton(0, "UP", False)]),
        (
            "hat_x",
            [-1, 1],
            [PadButton(0, "LEFT", True), PadButton(0, "LEFT", False), PadButton(0, "RIGHT", True)],
        ),
    ],
)
def test_controls_arrive_raw_with_right_and_up_positive(bench, control, values, expected):
    pad = bench.plug()
    for value in values:
        pad.device.controls[control].value = value
    assert bench.sent == [PadPlugged(0, True, "Test pad"), *expected]


def test_a_trigger_with_a_signed_range_still_runs_from_zero_to_one(bench):
    pad = bench.plug(trigger=(-100, 100))
    for value in -100, 0, 100, -100:
        pad.device.controls["z"].value = value
    assert [event.value for event in bench.sent[1:]] == [0.5, 1, 0]


def test_a_pad_that_is_plugged_back_in_gets_its_number_back(bench):
    first, _ = bench.plug(), bench.plug()
    bench.unplug(first)
    first.device.controls["south"].value = 1
    bench.plug()
    assert [(event.pad, event.connected) for event in bench.sent] == [
        (0, True),
        (1, True),
        (0, False),
        (0, True),
    ]
    assert not first.device.is_open


def test_a_hit_rumbles_only_the_pad_of_that_car_and_only_if_its_player_wants(bench):
    pads = [bench.plug() for _ in range(3)]
    with World() as world:
        world.spawn(Screen(), Seat(100), Settings())
        world.spawn(Screen("two"), Pane(devices=("pad-1",)), Seat(200), Settings())
        world.spawn(Screen("three"), Pane(devices=("pad-2",)), Seat(300), Settings(rumble=False))
        for car, speed in (100, 3), (200, 40), (300, 9), (400, 9):
            world.step([Collision(car, None, 0, 0, speed)])
            bench.pads.rumble(world)
    assert [pad.rumbles for pad in pads] == [[0.2], [1], []]
