"""The inspector's panel of figures, in the window's framebuffer pixels."""

from statistics import fmean

from thumbdrive.components import (
    DisplayItem,
    DriveInput,
    InputSource,
    Line,
    Lock,
    Pane,
    Player,
    Pointers,
    Rect,
    Screen,
    Seat,
    Text,
    Tint,
)
from thumbdrive.devices.inspector import GRAPH_FRAMES, Inspector
from thumbdrive.devices.inspector_marks import GESTURE, HIT, SAFE, SHAPE, owner_name
from thumbdrive.devices.shapes import ACCENT, FAINT, INK, KEYCAP, box, disc, faded, key_help, label
from thumbdrive.systems.world import World

_WIDTH, _PADDING, _ROW, _GRAPH = 280, 10, 15, 48  # dp
_SYSTEMS = 10
_GRAPH_SECONDS = 1 / 30
_CHANNELS = {
    "steer": "steer",
    "throttle": "thr",
    "brake": "brake",
    "handbrake": "hand",
    "nitro": "nitro",
}


class _Sheet:
    """Rows, from the top down."""

    def __init__(self, left: float, top: float, unit: float) -> None:
        self.items: list[DisplayItem] = []
        self.left, self.y, self.unit = left, top, unit

    def row(self, height: float = _ROW) -> Rect:
        self.y -= height * self.unit
        return Rect(self.left, self.y, _WIDTH * self.unit, height * self.unit)

    def heading(self, text: str, *cells: str) -> None:
        self.row(6)
        self.line(text, *cells, tint=ACCENT)

    def line(self, text: str, *cells: str, tint: Tint = INK) -> Rect:
        """`cells` are narrow columns at the right."""
        row, cell, size = self.row(), 38 * self.unit, 11.5 * self.unit
        self.items.append(
            label(text, row._replace(width=row.width - cell * len(cells)), size, tint)
        )
        for index, value in enumerate(reversed(cells)):
            x = row.x + row.width - cell * (index + 0.5)
            self.items.append(Text(value, x, row.centre[1], cell, row.height, size, tint, "right"))
        return row


def panel_width(room: Rect, dp: float) -> float:
    """How much of the room's left side it covers."""
    return (_WIDTH + 3 * _PADDING) * _unit(room, dp)


def _unit(room: Rect, dp: float) -> float:
    return min(dp, room.height / 600, room.width / 640)


def panel_items(
    inspector: Inspector, world: World, screen: int, devices: list[str], room: Rect, dp: float
) -> list[DisplayItem]:
    """With many screens and fingers to list, it shrinks to fit the room."""
    unit = _unit(room, dp)
    items, height = _write(inspector, world, screen, devices, room, unit)
    if height > room.height:
        items, _ = _write(inspector, world, screen, devices, room, unit * room.height / height)
    return items


def _write(
    inspector: Inspector, world: World, screen: int, devices: list[str], room: Rect, unit: float
) -> tuple[list[DisplayItem], float]:
    padding = _PADDING * unit
    top = room.y + room.height - padding
    sheet = _Sheet(room.x + 2 * padding, top - padding, unit)
    _controls(sheet, inspector, world)
    _timings(sheet, inspector)
    name = world.get(screen, Screen).name
    for entity in screen, *(entity for entity, pane in world.each(Pane) if pane.host == name):
        _drive_input(sheet, world, entity)
    _devices(sheet, world, devices)
    sheet.heading("Pointers")
    for _, (owner, pointers) in world.each(Screen, Pointers):
        for held in pointers.live.values():
            what = "finger" if held.kind == "touch" else f"{held.button} button"
            sheet.line(f"{owner.name}, {what} {held.id}: {owner_name(world, held.owner)}")
    bottom = sheet.y - padding
    backing = Rect(room.x + padding, bottom, _WIDTH * unit + 2 * padding, top - bottom)
    return [box(backing, (10, 12, 20, 222), 8 * unit), *sheet.items], backing.height + 2 * padding


def _controls(sheet: _Sheet, inspector: Inspector, world: World) -> None:
    unit = sheet.unit
    state = f"tick {world.tick}{', held' if inspector.holding else ''}"
    row = sheet.row(20)
    sheet.items.append(label("Inspector", row, 15 * unit))
    sheet.items.append(Text(state, *row.centre, *row[2:], 12 * unit, ACCENT, "right"))
    row = sheet.row(30)
    keys = {"F3": "Close", "F4": "Run" if inspector.holding else "Hold", "F5": "Step"}
    for index, (key, text) in enumerate(keys.items()):
        part = row._replace(x=row.x + index * row.width / 3, width=row.width / 3)
        sheet.items += key_help([key], text, part, unit)
    row = sheet.row()
    legend = {"safe area": SAFE, "hit areas": HIT, "gestures": GESTURE, "physics": SHAPE}
    for index, (text, tint) in enumerate(legend.items()):
        x = row.x + index * row.width / 4
        sheet.items.append(disc((x + 4 * unit, row.centre[1]), 4 * unit, tint))
        sheet.items.append(
            label(text, Rect(x + 11 * unit, row.y, 57 * unit, row.height), 11 * unit)
        )


def _timings(sheet: _Sheet, inspector: Inspector) -> None:
    frames = inspector.frames or [(0.0, 0.0, 0.0)]
    update, draw, interval = map(fmean, zip(*frames, strict=True))
    rate = 1 / interval if interval else 0
    sheet.heading(f"{rate:.0f} fps: ticks {update * 1e3:.1f} ms, drawing {draw * 1e3:.1f} ms")
    graph = sheet.row(_GRAPH)
    sheet.items.append(box(graph, faded(INK, 18)))
    step = graph.width / GRAPH_FRAMES
    for index, frame in enumerate(inspector.frames):
        layers = frame.interval, frame.update + frame.draw, frame.update
        for seconds, tint in zip(layers, (KEYCAP, HIT, ACCENT), strict=True):
            height = graph.height * min(1.0, seconds / _GRAPH_SECONDS)
            sheet.items.append(box(Rect(graph.x + index * step, graph.y, step, height), tint))
    middle = graph.centre[1]
    sheet.items.append(Line(((graph.x, middle), (graph.x + graph.width, middle)), 1, FAINT))
    mark = Rect(graph.x + 3 * sheet.unit, middle, graph.width, 14 * sheet.unit)
    sheet.items.append(label("16.7 ms", mark, 10 * sheet.unit, FAINT))
    sheet.heading("Systems, per frame", "µs")
    slowest, others = inspector.system_times[:_SYSTEMS], inspector.system_times[_SYSTEMS:]
    if others:
        slowest.append((f"{len(others)} others", sum(seconds for _, seconds in others)))
    total = sum(seconds for _, seconds in slowest)
    for name, seconds in slowest:
        row = sheet.line(name, f"{seconds * 1e6:.0f}")
        bar = Rect(row.x + row.width / 2, row.y + row.height / 4, 0, row.height / 2)
        sheet.items.append(box(bar._replace(width=row.width * 0.36 * seconds / (total or 1)), HIT))


def _drive_input(sheet: _Sheet, world: World, screen: int) -> None:
    car = (world.find(screen, Seat) or Seat()).car
    if car is None or (drive := world.find(car, DriveInput)) is None:
        return
    sheet.heading(world.get(screen, Screen).name, *_CHANNELS.values())
    sources = [part for part in world.components(car) if isinstance(part, InputSource)]
    for part in *sources, drive:
        values = (getattr(part, channel) for channel in _CHANNELS)
        cells = (f"{value:.2f}" if value else "\N{MIDDLE DOT}" for value in values)
        sheet.line(type(part).__name__, *cells, tint=INK if part is drive else FAINT)
    lock = world.find(car, Lock) or Lock()
    if holders := [holder for holder, holds in lock.as_dict().items() if holds]:
        sheet.line(f"Locked by the {' and the '.join(holders)}")


def _devices(sheet: _Sheet, world: World, devices: list[str]) -> None:
    sheet.heading("Devices")
    for device in devices:
        sheet.line(device)
    for entity, screen in world.each(Screen):
        player = world.find(entity, Player)
        name = f"{screen.name} ({player.name})" if player else screen.name
        size = f"{screen.width:.0f} \N{MULTIPLICATION SIGN} {screen.height:.0f}, {screen.dpi:g} dpi"
        sheet.line(f"{name}: {size}{'' if screen.no_tilt else ', tilt'}")
