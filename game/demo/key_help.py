"""Shows which keys do what."""

from thumbdrive import World, bindings_of, key_caption
from thumbdrive.components import Car, Pane, Seat, Settings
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


def shared_keyboard(world: World) -> list[tuple[Car, list[str]]]:
    """Each player who has a part of the keyboard, and their keys in words."""
    return [
        (car, [keys if title == "Drive" else f"{title}: {keys}" for title, keys, _ in rows[:4]])
        for screen, (pane, seat) in world.each(Pane, Seat)
        if "keyboard" in pane.devices
        and (car := world.find(seat.car, Car))
        and (rows := key_rows(world, screen))
    ]


def draw_drift_hint(pen: Pen) -> None:
    pen.plate()
    hint = "To drift: steer in, tap the handbrake,\nand stay on the throttle."
    pen.text(hint, 12, pen.height / 2, pen.width - 24, 20, align="centre")


def draw_shared_keys(pen: Pen, world: World) -> None:
    """For the HUD of a shared camera: a line for each player at the keyboard."""
    if players := shared_keyboard(world):
        pen.plate()
        for index, (car, keys) in enumerate(players):
            y = pen.height / 2 + 21 * (index - (len(players) - 1) / 2)
            pen.text(car.driver, 12, y, 30, 16, car.colour)
            pen.text("     ".join(keys), 46, y, pen.width - 58, 16)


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
    if players := shared_keyboard(world):
        for index, (car, (drive, *rest)) in enumerate(players):
            top = 8 + 76 * index
            pen.text(f"{car.driver}   {drive}", 12, top + 10, pen.width - 24, 15, car.colour)
            pen.text("\n".join(rest), 12, top + 44, pen.width - 24, 13)
        return
    rows = key_rows(world, screen)
    step = (pen.height - 12) / len(rows)
    for index, (title, keys, buttons) in enumerate(rows):
        y, left, right = 6 + (index + 0.5) * step, 88 if index else 52, pen.width - 12
        pen.text(title, 12, y, 72, 13, pen.skin.faint)
        if keys and buttons:
            pen.text(buttons, right - 78, y, 78, 13, pen.skin.faint, "right")
            right -= 86
        pen.text(keys or buttons, left, y, right - left, 13, align="right")
