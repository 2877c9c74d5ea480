"""How sliders, toggles, choosers and gauges look."""

from typing import Any

from thumbdrive.components import Chooser, Gauge, Rect, Slider, Toggle
from thumbdrive.systems.ui.brush import Brush, around, mix
from thumbdrive.systems.ui.forms import KNOB_RADIUS, value_rect

_TEXT = 15  # dp


def draw_gauge(brush: Brush, gauge: Gauge) -> None:
    rect, share = brush.placed.rect, min(max(gauge.value, 0.0), 1.0)
    brush.box(rect, brush.skin.control)
    if share:
        wide = rect.width >= rect.height
        size = (rect.width * share, rect.height) if wide else (rect.width, rect.height * share)
        brush.box(Rect(rect.x, rect.y, *size), gauge.tint or brush.skin.accent)


def draw_slider(brush: Brush, slider: Slider, value: float) -> None:
    skin, dp, rail = brush.skin, brush.placed.scale, value_rect(brush.placed, slider)
    _draw_title(brush, f"{slider.title}  {slider.format.format(value)}", rail.x - KNOB_RADIUS * dp)
    share = min(max((value - slider.low) / ((slider.high - slider.low) or 1), 0.0), 1.0)
    y, knob = rail.centre[1], 2 * KNOB_RADIUS * dp
    brush.box(Rect(rail.x, y - 3 * dp, rail.width, 6 * dp), mix(skin.button, skin.faint, 0.25))
    brush.box(Rect(rail.x, y - 3 * dp, rail.width * share, 6 * dp), skin.accent)
    brush.box(around(rail.x + rail.width * share, y, knob, knob), skin.text, KNOB_RADIUS)


def draw_toggle(brush: Brush, toggle: Toggle, value: bool) -> None:
    skin, dp, rect = brush.skin, brush.placed.scale, brush.placed.rect
    # In a narrow cell the switch gives up some of its width to the title.
    dp *= min(1.0, rect.width / dp / 120)
    switch = around(rect.x + rect.width - 32 * dp, rect.centre[1], 44 * dp, 26 * dp)
    _draw_title(brush, toggle.title, switch.x)
    brush.box(switch, skin.accent if value else mix(skin.button, skin.faint, 0.25), 13)
    x = switch.centre[0] + (9 if value else -9) * dp
    brush.box(around(x, rect.centre[1], 20 * dp, 20 * dp), skin.text, 10)


def draw_chooser(brush: Brush, chooser: Chooser, value: Any) -> None:
    skin, rect = brush.skin, value_rect(brush.placed, chooser)
    if not chooser.segmented:
        _draw_title(brush, chooser.title, rect.x)
        brush.text(chooser.options.get(value, ""), brush.inset(rect, 26, 0), _TEXT, skin.accent)
        arrow = 16 * brush.placed.scale
        for x, image in ((rect.x + arrow, "ui/left"), (rect.x + rect.width - arrow, "ui/right")):
            brush.icon(image, around(x, rect.centre[1], arrow, arrow), skin.text)
        return
    brush.box(rect, skin.groove)
    for index, (option, caption) in enumerate(chooser.options.items()):
        width = rect.width / len(chooser.options)
        cell, ink = rect._replace(x=rect.x + index * width, width=width), skin.text
        if option == value:
            brush.box(brush.inset(cell, 3, 3), skin.accent, max(0, skin.radius - 2))
            ink = skin.on_accent
        elif option in (chooser.unavailable or {}):
            ink = mix(skin.groove, skin.faint, 0.45)
        brush.text(caption, brush.inset(cell, 7, 0), _TEXT, ink)


def _draw_title(brush: Brush, title: str, right: float) -> None:
    rect, dp = brush.placed.rect, brush.placed.scale
    brush.box(rect, brush.skin.groove)
    left = rect.x + min(12 * dp, rect.width * 0.07)
    if right - left > 8 * dp:
        room = Rect(left, rect.y, right - left - 4 * dp, rect.height)
        brush.text(title, room, _TEXT, brush.skin.text, "left")
