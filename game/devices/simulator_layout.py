"""Where the simulated device, its caption and its key help go in the window."""

from dataclasses import dataclass

from thumbdrive.components import Rect, Screen
from thumbdrive.devices.simulator_keys import Action
from thumbdrive.devices.viewport import Viewport, letterbox
from thumbdrive.files.devices import Device, Orientation

# The two tilt keys share a place.
_HELP: tuple[Action, ...] = ("pinch", "pin", "tilt_left", "rotate", "next", "leave")
_MARGIN, _COLUMN, _ROW, _CAPTION = 18, 226, 34, 46  # dp


@dataclass(frozen=True, slots=True)
class SimulatorLayout:
    """In the window's framebuffer pixels."""

    viewport: Viewport
    body: Rect
    caption: Rect
    help: dict[Action, Rect]
    unit: float  # pixels per dp of caption and help


def lay_out(
    device: Device, orientation: Orientation, window: Screen, start: float = 0
) -> SimulatorLayout:
    """The help goes beside the device or below it, whichever leaves the device larger.

    `start` is the pixels to leave free at the window's left.
    """
    size = device.size(orientation)
    bezel = device.bezel if size[0] == device.width else (device.bezel[1], device.bezel[0])
    unit = min(window.dp, (window.width - start) / 940, window.height / 480)
    margin, column, row, heading = (unit * dp for dp in (_MARGIN, _COLUMN, _ROW, _CAPTION))
    width, height = window.width - start - 2 * margin, window.height - 2 * margin

    def place(room: Rect) -> tuple[Viewport, Rect]:
        view = letterbox(size, room, bezel)
        x, y, w, h = view.area
        across, up = bezel[0] * view.scale, bezel[1] * view.scale
        return view, Rect(x - across, y - up, w + 2 * across, h + 2 * up)

    side, strip = column + 2 * margin, 2 * row + margin
    beside, beside_body = place(Rect(start + margin, margin, width - side, height))
    above, above_body = place(Rect(start + margin, margin + strip, width, height - strip))
    if beside.scale > above.scale:
        left = beside_body.x + beside_body.width + 2 * margin
        top = (window.height + heading + margin + row * len(_HELP)) / 2
        caption = Rect(left, top - heading, column, heading)
        places = [(left, caption.y - margin - row * (n + 1)) for n in range(len(_HELP))]
        view, body = beside, beside_body
    else:
        left, bottom = above_body.centre[0] - 2 * column, above_body.y - strip
        caption = Rect(left, bottom + row - heading / 2, column, heading)
        places = [(left + column * (1 + n // 2), bottom + row * (1 - n % 2)) for n in range(6)]
        view, body = above, above_body
    help_rows = {a: Rect(x, y, column, row) for a, (x, y) in zip(_HELP, places, strict=True)}
    return SimulatorLayout(view, body, caption, help_rows, unit)
