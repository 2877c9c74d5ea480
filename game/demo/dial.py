"""The speed dial, with the nitro gauge round its foot."""

import math
from dataclasses import replace
from functools import lru_cache

from thumbdrive import World
from thumbdrive.components import CarSpec, DisplayItem, Motion, Nitro, Rect, Skin, Tint
from thumbdrive.demo.pen import BAD, GLASS, NITRO, TRACE, Pen

DIAL_SIZE = 136

_MIDDLE = DIAL_SIZE / 2
_RADIUS = 57
# Degrees counter-clockwise from the right: where each gauge starts, and how far it sweeps.
_SPEED, _TANK = (205, -230), (224, 92)
_STEPS = 72  # so that each length of arc is made once


def draw_dial(pen: Pen, world: World, car: int) -> None:
    pen = replace(pen, scale=pen.rect.width / DIAL_SIZE)
    motion, nitro = world.get(car, Motion), world.find(car, Nitro)
    speed, top = math.hypot(motion.vx, motion.vy), world.get(car, CarSpec).max_speed
    share = min(speed / max(top + (nitro.extra_speed if nitro else 0), 1), 1)

    pen.dot(_MIDDLE, _MIDDLE, _MIDDLE, GLASS)
    _gauge(pen, _SPEED, share, BAD if speed > top + 0.5 else pen.skin.accent)
    needle = math.radians(_SPEED[0] + _SPEED[1] * share)
    pen.dot(*_on_ring(needle), 6, pen.skin.text)
    pen.text(f"{speed * 3.6:.0f}", 24, 60, 88, 42, align="centre")
    pen.text("km/h", 24, 88, 88, 15, pen.skin.faint, "centre")
    if nitro:
        tint = pen.skin.text if nitro.burning else NITRO
        _gauge(pen, _TANK, nitro.tank, tint)
        pen.image("ui/nitro", _MIDDLE - 8, 100, 16, 16, tint)


def _gauge(pen: Pen, span: tuple[int, int], share: float, tint: Tint) -> None:
    for steps, ink in ((_STEPS, TRACE), (round(share * _STEPS), tint)):
        if steps > 0:
            pen.items += _arc(pen.rect, pen.scale, pen.z, span, steps, ink)


@lru_cache(maxsize=2048)
def _arc(
    rect: Rect, scale: float, z: float, span: tuple[int, int], steps: int, tint: Tint
) -> list[DisplayItem]:
    pen, sweep = Pen([], rect, scale, z, Skin()), span[1] * steps / _STEPS
    pieces = math.ceil(abs(sweep) / 8)
    angles = (math.radians(span[0] + sweep * index / pieces) for index in range(pieces + 1))
    pen.line(map(_on_ring, angles), 8, tint)
    return pen.items


def _on_ring(angle: float) -> tuple[float, float]:
    return _MIDDLE + _RADIUS * math.cos(angle), _MIDDLE - _RADIUS * math.sin(angle)
