"""A screen's controls and tilt, added up for its car."""

from thumbdrive.components import (
    Button,
    ButtonState,
    JoystickState,
    Placed,
    Screen,
    Seat,
    Settings,
    Tilted,
    TouchInput,
    WheelState,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.sources import channels, feed


@system(
    Stage.INTENT,
    owns=(TouchInput,),
    on=(ButtonState, WheelState, JoystickState, Tilted, Seat, Settings),
)
def read_touch(world: World) -> None:
    pushes = [
        (placed.screen, button.action, state.value)
        for _, (state, button, placed) in world.each(ButtonState, Button, Placed)
        if state.value
    ]
    for _, (wheel, placed) in world.each(WheelState, Placed):
        pushes.append((placed.screen, "right", wheel.value))
    for _, (stick, placed) in world.each(JoystickState, Placed):
        pushes += [(placed.screen, "right", stick.x), (placed.screen, "stick_y", stick.y)]
    cars = {}
    for entity, (screen, seat, settings) in world.each(Screen, Seat, Settings):
        if seat.car is None or not settings.touch_controls:
            continue
        actions = {"right": _tilt(world.find(entity, Tilted), settings), "stick_y": 0.0}
        for name, action, value in pushes:
            if name == screen.name:
                actions[action] = actions.get(action, 0.0) + value
        if settings.joystick_drives:
            pedal = "throttle" if actions["stick_y"] > 0 else "brake"
            actions[pedal] = actions.get(pedal, 0.0) + abs(actions["stick_y"])
        cars[seat.car] = channels(actions)
    feed(world, TouchInput, cars)


def _tilt(tilted: Tilted | None, settings: Settings) -> float:
    if tilted is None or settings.controller != "tilt":
        return 0.0
    steer = (tilted.x - settings.tilt_neutral) * settings.tilt_sensitivity
    return -steer if settings.tilt_invert else steer
