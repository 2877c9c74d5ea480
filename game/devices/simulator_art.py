"""What the simulator looks like, as display items in the window's framebuffer pixels."""

from msgspec.structs import replace

from thumbdrive.components import Box, DisplayItem, Line, Rect, Tint
from thumbdrive.devices.shapes import (
    ACCENT,
    BACKDROP,
    FAINT,
    INK,
    box,
    disc,
    faded,
    finger,
    frame,
    grown,
    key_help,
    label,
)
from thumbdrive.devices.simulated_fingers import FINGER_RADIUS, SimulatedFingers
from thumbdrive.devices.simulator import Simulator
from thumbdrive.devices.simulator_keys import Action
from thumbdrive.devices.simulator_layout import SimulatorLayout
from thumbdrive.devices.viewport import Viewport
from thumbdrive.files.devices import Device, Orientation, quarter_turns

GLASS: Tint = (6, 7, 10, 255)
METAL: Tint = (104, 114, 134, 255)
LENS: Tint = (28, 40, 72, 255)
SPEAKER: Tint = (42, 46, 56, 255)

_HELP: dict[Action, str] = {
    "pinch": "+ drag: pinch and twist",
    "pin": "+ click: pin a finger",
    "rotate": "Rotate",
    "next": "Next device",
    "leave": "Leave the simulator",
}


def body_items(device: Device, layout: SimulatorLayout) -> list[DisplayItem]:
    """What goes beneath the game."""
    return [box(layout.body, GLASS, _body_radius(device, layout.viewport))]


def hardware_items(
    device: Device, orientation: Orientation, layout: SimulatorLayout
) -> list[DisplayItem]:
    """What goes over the game, so that the corners and the cutout hide what real ones would."""
    view, body = layout.viewport, layout.body
    screen, turns = Rect(*view.area), quarter_turns(orientation)
    corner, radius = device.corner_radius * view.scale, _body_radius(device, view)
    thin = min(device.bezel) * view.scale
    rim = min(2.5 * layout.unit, thin / 3)

    def part(x: float, y: float, width: float, height: float, tint: Tint) -> Box:
        """A capsule, in device pixels from the centre of the upright device."""
        at = complex(*screen.centre) + complex(x, y) * view.scale * 1j**turns
        width, height = width * view.scale, height * view.scale
        return Box(at.real, at.imag, width, height, tint, min(width, height) / 2, angle=90 * turns)

    def around(rect: Rect, rounding: float, width: float, tint: Tint) -> Line:
        return frame(grown(rect, width / 2), width, tint, rounding + width / 2)

    items: list[DisplayItem] = []
    bars = device.portrait if turns % 2 == 0 else device.landscape
    if inset := bars.bottom * view.scale:
        thickness = min(4 * device.dpi / 160 * view.scale, inset / 2)
        bar = screen.centre[0], screen.y + inset / 2, screen.width * 0.26, thickness
        items.append(Box(*bar, faded(INK, 170), thickness / 2))
    if corner:
        items.append(around(screen, corner, corner / 2, GLASS))
        items.append(around(body, radius, corner / 2, BACKDROP))
    top, side = device.height / 2, device.width / 2 + device.bezel[0]
    for x, y, length in (side, 0.42, 0.1), (-side, 0.55, 0.06), (-side, 0.38, 0.06):
        items.append(part(x, y * top, 6 * layout.unit / view.scale, length * 2 * top, METAL))
    items.append(around(grown(body, -rim), radius - rim, rim, METAL))
    if cutout := device.cutout:
        x, y = (cutout.x - 0.5) * device.width, top - cutout.gap - cutout.height / 2
        items.append(part(x, y, cutout.width, cutout.height, GLASS))
        if not cutout.gap:
            # A notch hangs from the bezel, so only its lower corners are round.
            joint = part(x, top - cutout.height / 4 + 2, cutout.width, cutout.height / 2 + 4, GLASS)
            items.append(replace(joint, radius=0))
        lens = 0.42 * min(cutout.width, cutout.height)
        items.append(part(x + max(0, cutout.width - cutout.height) / 3, y, lens, lens, LENS))
    elif (end := device.bezel[1]) > 2 * device.bezel[0]:
        button = part(0, -top - end / 2, 0.62 * end, 0.62 * end, SPEAKER)
        items.append(replace(button, outline=rim))
        items.append(part(0, top + end / 2, device.width / 5, end / 12, SPEAKER))
    else:
        items.append(part(0, top + end / 2, end / 3, end / 3, LENS))
    return items


def finger_items(fingers: SimulatedFingers, view: Viewport) -> list[DisplayItem]:
    radius = FINGER_RADIUS * fingers.dp * view.scale
    items: list[DisplayItem] = []
    if fingers.mirroring and fingers.cursor:
        ends = view.to_window(*fingers.cursor), view.to_window(*fingers.opposite(fingers.cursor))
        items.append(Line(ends, radius / 14, faded(INK, 110)))
        items += [disc(end, radius, faded(INK, 170), radius / 10) for end in ends]
    for number, point in fingers.down.items():
        at = view.to_window(*point)
        if number in fingers.pinned:
            items += [*finger(at, radius, ACCENT), disc(at, radius / 5, ACCENT)]
        else:
            items += finger(at, radius)
    return items


def help_items(simulator: Simulator, device: Device, layout: SimulatorLayout) -> list[DisplayItem]:
    unit, keys = layout.unit, simulator.keys
    x, y, width, height = layout.caption
    across, up = device.size(simulator.orientation)
    facts = f"{across} \N{MULTIPLICATION SIGN} {up}, {device.dpi:g} dpi"
    items: list[DisplayItem] = [
        label(device.title, Rect(x, y + height / 2, width - 12 * unit, height / 2), 17 * unit),
        label(facts, Rect(x, y, width, height / 2), 13 * unit, FAINT),
    ]
    for action, text in _HELP.items():
        items += key_help([keys[action]], text, layout.help[action], unit)
    row, tilt_keys = layout.help["tilt_left"], [keys["tilt_left"], keys["tilt_right"]]
    if not simulator.sensing:
        reason = "Tilt, if chosen in Settings" if device.tilt else "No tilt sensor"
        return items + key_help(tilt_keys, reason, row, unit, FAINT)
    level = row.x + 116 * unit, row.centre[1], 30 * unit, 16 * unit
    items.append(Box(*level, ACCENT, 4 * unit, 2 * unit, -simulator.roll))
    return items + key_help(tilt_keys, "Tilt", row, unit)


def _body_radius(device: Device, view: Viewport) -> float:
    thin, thick = sorted(device.bezel)
    corner = device.corner_radius
    return view.scale * (corner + thin if corner else min(0.6 * thick, 2.5 * thin))
