"""Draws the parts of the join screen that cannot be pressed: the code, the help and who is in."""

import textwrap
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from thumbdrive.components import (
    MAX_PHONES,
    WHITE,
    Box,
    DisplayItem,
    DisplayList,
    JoinCode,
    JoinScreen,
    PhonesStatus,
    Placed,
    Player,
    Screen,
    Skin,
    Text,
)
from thumbdrive.systems import Stage, World, system

_BLACK = (0, 0, 0, 255)
_QUIET_ZONE = 4  # modules of white round a QR code, as its standard asks
_NO_SERVER = "There is no phone server in a replay or a test."

_SCAN = "1.  Put the phone on this computer's Wi-Fi, and scan the code."
_WARNING = """\
2.  The browser may warn once that the link is not private, as
     no authority signed the game's certificate. Tap Advanced or
     Show Details and go on. If it refuses, choose Plain HTTP."""
_PLAIN = """\
2.  Plain HTTP gives no warning, but has no tilt steering and no
     encryption: others on this network could read the code
     and join."""
_FIREWALL = """\
3.  No page? Let Python through the firewall{port},
     or try another address. Guest Wi-Fi often keeps devices apart."""


@system(Stage.PRESENT)
def show_join_screen(world: World) -> None:
    if (parts := world.single(JoinScreen)) is None:
        return
    code_area, help_area, list_area = (
        world.find(part, Placed) for part in (parts.code, parts.help, parts.players)
    )
    if not (code_area and help_area and list_area and code_area.shown):
        return
    if display := world.find(world.named(Screen, code_area.screen), DisplayList):
        code = world.single(JoinCode) or JoinCode(problem=_NO_SERVER)
        status, skin = world.single(PhonesStatus) or PhonesStatus(), world.single(Skin) or Skin()
        display.items += _code(code_area, code, skin)
        display.items.append(_help(help_area, code, status, skin))
        display.items += _players(world, list_area, status, skin)


def _code(area: Placed, code: JoinCode, skin: Skin) -> Iterator[DisplayItem]:
    (left, bottom, side, height), dp, z = area.rect, area.scale, area.z
    x, y = left + side / 2, bottom + height - side / 2
    if not code.modules:
        yield Box(x, y, side, side, skin.faint, 14 * dp, outline=2 * dp, z=z)
        text = textwrap.fill(code.problem[:1].upper() + code.problem[1:], 32)
        yield Text(text, x, y, side - 40 * dp, side - 40 * dp, 22 * dp, skin.text, z=z)
        return
    yield Box(x, y, side, side, WHITE, 14 * dp, z=z)
    yield from _modules(code.modules, x, y, side, z)
    yield Text(code.url, x, bottom + 34 * dp, side, 22 * dp, 18 * dp, skin.text, z=z)
    yield Text(code.network, x, bottom + 10 * dp, side, 18 * dp, 15 * dp, skin.faint, z=z)


@lru_cache(maxsize=4)
def _modules(
    rows: tuple[tuple[bool, ...], ...], x: float, y: float, side: float, z: float
) -> tuple[Box, ...]:
    """One box for each run of dark modules, on whole pixels so that no seams show."""
    size = max(1, int(side / (len(rows) + 2 * _QUIET_ZONE)))
    left, top = round(x - size * len(rows) / 2), round(y + size * len(rows) / 2)
    boxes = []
    for number, row in enumerate(rows):
        start, middle = left, top - (number + 0.5) * size
        for dark, run in groupby(row):
            width = len(list(run)) * size
            if dark:
                boxes.append(Box(start + width / 2, middle, width, size, _BLACK, z=z))
            start += width
    return tuple(boxes)


def _help(area: Placed, code: JoinCode, status: PhonesStatus, skin: Skin) -> Text:
    firewall = _FIREWALL.format(port=f" on TCP port {code.port}" if code.port else "")
    text = "\n\n".join([_SCAN, _PLAIN if status.plain else _WARNING, firewall])
    rect = area.rect
    return Text(text, *rect.centre, *rect[2:], 19 * area.scale, skin.text, "left", area.z)


def _players(world: World, area: Placed, status: PhonesStatus, skin: Skin) -> Iterator[DisplayItem]:
    (left, bottom, width, height), dp, z = area.rect, area.scale, area.z
    rows, gap = MAX_PHONES // 2, 8 * dp
    wide, high = (width - gap) / 2, (height - gap * (rows - 1)) / rows
    players = sorted((pair for _, pair in world.each(Player, Screen)), key=lambda p: p[0].number)
    for slot in range(MAX_PHONES):
        x = left + wide / 2 + slot % 2 * (wide + gap)
        y = bottom + height - high / 2 - slot // 2 * (high + gap)
        if slot >= len(players):
            yield Box(x, y, wide, high, (*skin.faint[:3], 70), 10 * dp, outline=1.5 * dp, z=z)
            continue
        player, screen = players[slot]
        away = screen.name in status.away
        colour = (*player.colour[:3], 90 if away else 255)
        caption = f"{player.name} (away)" if away else player.name
        yield Box(x, y, wide, high, (*colour[:3], 20 if away else 50), 10 * dp, z=z)
        yield Box(x - wide / 2 + 26 * dp, y, 22 * dp, 22 * dp, colour, 11 * dp, z=z)
        ink = skin.faint if away else skin.text
        yield Text(caption, x + 18 * dp, y, wide - 60 * dp, high, 22 * dp, ink, "left", z)
