"""Draws a phone's dashboard: speed, place, lap, nitro, and what the player should know now."""

import math
from collections.abc import Iterator

from thumbdrive.components import (
    EDIT_LAYOUT,
    Box,
    Container,
    Countdown,
    DisplayItem,
    DisplayList,
    Mode,
    Motion,
    Nitro,
    Player,
    Progress,
    Race,
    Screen,
    Seat,
    Settings,
    Skin,
    Standing,
    Text,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.lobby.dashboard import BACKDROP_Z

_Z = BACKDROP_Z + 1
_SIZE = (200, 48)  # dp, in the mirror view, where it sits between the buttons at the top
_PAD_GROWTH = 1.45
_BUTTONS_WIDTH = 2 * 170  # dp, at the two top corners
_HINTS = "Tap your name to change it.\nThe camera button shows the game here."


@system(Stage.PRESENT)
def show_dashboards(world: World) -> None:
    if not (phones := world.each(Player, Screen, Container, Seat, Settings, DisplayList)):
        return
    skin = world.single(Skin) or Skin()
    for entity, (_, screen, container, seat, settings, display) in phones:
        if world.get(entity, Mode).name == EDIT_LAYOUT:
            continue
        area, dp, pad = container.rect, screen.dp, settings.phone_view == "pad"
        unit = dp * _PAD_GROWTH if pad else dp
        beside_buttons = area.width >= _BUTTONS_WIDTH * dp + _SIZE[0] * unit
        x, top = area.centre[0], area.y + area.height - (8 if beside_buttons else 64) * dp
        if seat.car is not None and world.has(seat.car, Motion):
            display.items += _dials(world, seat.car, x, top - _SIZE[1] * unit / 2, unit, skin)
        elif pad:
            y, box = area.centre[1] - 8 * dp, (area.width - 16 * dp, 40 * dp)
            display.items.append(Text(_HINTS, x, y, *box, 14 * dp, skin.faint, z=_Z))
        if message := _message(world, screen, seat, settings):
            size = (64 if len(message) < 3 else 24) * dp
            y = top - _SIZE[1] * unit - 44 * dp
            width = min(
                area.width - 16 * dp, (max(map(len, message.split("\n"))) + 2) * size * 0.58
            )
            height = (message.count("\n") + 1) * size + 16 * dp
            if not pad:
                display.items.append(Box(x, y, width, height, skin.panel, 12 * dp, z=_Z))
            display.items.append(Text(message, x, y, width, height, size, skin.accent, z=_Z))


def _dials(
    world: World, car: int, x: float, y: float, unit: float, skin: Skin
) -> Iterator[DisplayItem]:
    motion, race = world.get(car, Motion), world.single(Race)
    standing, progress = world.find(car, Standing), world.find(car, Progress)
    dials = [(0.0, str(round(math.hypot(motion.vx, motion.vy) * 3.6)), "km/h", 26)]
    if race and standing and progress:
        lap = f"{min(progress.laps + 1, race.laps)}/{race.laps}" if race.laps else progress.laps + 1
        dials += [(-66, str(standing.place or "-"), "place", 20), (66, str(lap), "lap", 20)]
    width = (_SIZE[0] if len(dials) > 1 else 96) * unit
    yield Box(x, y, width, _SIZE[1] * unit, skin.control, skin.radius * unit, z=_Z)
    for across, figure, caption, size in dials:
        at, box = x + across * unit, (60 * unit, 28 * unit)
        yield Text(figure, at, y + 8 * unit, *box, size * unit, skin.text, z=_Z)
        yield Text(caption, at, y - 10 * unit, *box, 10 * unit, skin.faint, z=_Z)
    if nitro := world.find(car, Nitro):
        # In steps, so that a refilling tank is not sent to the phone in every frame.
        full, level = width - 24 * unit, round(nitro.tank * 50) / 50
        low, thickness = y - 19.5 * unit, 3 * unit
        yield Box(x, low, full, thickness, skin.button, thickness / 2, z=_Z)
        middle = x - full * (1 - level) / 2
        yield Box(middle, low, full * level, thickness, skin.accent, thickness / 2, z=_Z)


def _message(world: World, screen: Screen, seat: Seat, settings: Settings) -> str:
    if settings.controller == "tilt" and screen.no_tilt:
        return f"{screen.no_tilt}.\nChoose other controls in the settings."
    if seat.car is None:
        return "You race next"
    if world.paused:
        return "Paused"
    if countdown := world.single(Countdown):
        return str(math.ceil(countdown.remaining))
    standing, progress = world.find(seat.car, Standing), world.find(seat.car, Progress)
    if standing and progress and progress.finished:
        return f"Finished in place {standing.place}"
    return "Wrong way" if standing and standing.wrong_way else ""
