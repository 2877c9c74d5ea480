"""Shows which keys do what."""

from thumbdrive import World, bindings_of, key_caption
from thumbdrive.components import Pane, Settings
from thumbdrive.demo.pads import Pads
from thumbdrive.demo.pen import TRACE, Pen

_ARROWS = ("UP", "LEFT", "DOWN", "RIGHT")
_BUTTONS = ("handbrake", "nitro", "reset", "camera", "pause")


def key_rows(world: World, screen: int) -> list[tuple[str, str, str]]:
    """Each action's title, its keys and its gamepad buttons, on the devices that the screen has."""
    bindings, pane = bindings_of(world.get(screen, Settings)), world.find(screen, Pane)
    devices = pane.devices if pane else ()
    has_pad = "keyboard" not in devices if devices else bool(world.resource(Pads).names)
    has_keys = not devices or "keyboard" in devices

    def bound(action: str, pad: bool) -> list[str]:
        return [key for key in bindings[action] if key.startswith("PAD_") == pad]

    def first(action: str, pad: bool) -> str:
        keys = [key.removeprefix("PAD_") for key in bound(action, pad)]
        return key_caption(keys[0]) if keys else "-"

    ways = (bound(action, False) for action in ("throttle", "left", "brake", "right"))
    clusters = (
        "Arrows" if keys == _ARROWS else " ".join(map(key_caption, keys))
        for keys in zip(*ways, strict=False)
    )
    rows = [("Drive", " or ".join(clusters) or "-", "Stick, LT, RT")]
    rows += [(action.title(), first(action, False), first(action, True)) for action in _BUTTONS]
    return [(title, keys * has_keys, buttons * has_pad) for title, keys, buttons in rows]


def draw_key_strip(pen: Pen, world: World, screen: int) -> None:
    """For the HUD: in one row if the pen is wide, otherwise in two."""
    pen.plate()
    x, y, margin = 8.0, 9.0, 8
    for index, (title, keys, buttons) in enumerate(key_rows(world, screen)):
        width = (2 if index == 0 else 1) * 84
        if x + width > pen.width - margin + 1:
            x, y = margin, y + 54
        pen.box(x + 3, y, width - 6, 27, TRACE, 6)
        caption = keys if index == 0 and keys else " / ".join(filter(None, (keys, buttons)))
        pen.text(caption, x + 7, y + 13.5, width - 14, 16, pen.skin.accent, "centre")
        pen.text(title, x + 2, y + 40, width - 4, 15, align="centre")
        x += width


def draw_key_table(pen: Pen, world: World, screen: int) -> None:
    """For the pause menu."""
    pen.plate(pen.skin.groove, pen.skin.radius)
    rows = key_rows(world, screen)
    step = (pen.height - 12) / len(rows)
    for index, (title, keys, buttons) in enumerate(rows):
        y, left, right = 6 + (index + 0.5) * step, 88 if index else 52, pen.width - 12
        pen.text(title, 12, y, 72, 13, pen.skin.faint)
        if keys and buttons:
            pen.text(buttons, right - 78, y, 78, 13, pen.skin.faint, "right")
            right -= 86
        pen.text(keys or buttons, left, y, right - left, 13, align="right")
