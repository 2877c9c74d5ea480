"""The HUD. It is only drawn, so it takes no press and cannot affect a replay."""

from dataclasses import dataclass, field

from thumbdrive import Stage, World, system
from thumbdrive.components import (
    EDIT_LAYOUT,
    WINDOW,
    Car,
    Container,
    Control,
    Countdown,
    DisplayList,
    Modal,
    Mode,
    Motion,
    Pane,
    Placed,
    PushButton,
    Race,
    Rect,
    Screen,
    Seat,
    SharedCamera,
    Skin,
    Standing,
    Track,
    Watching,
)
from thumbdrive.demo.banners import draw_banner
from thumbdrive.demo.dial import draw_dial
from thumbdrive.demo.hud_layout import hud_scale, lay_out, overlap
from thumbdrive.demo.key_help import draw_drift_hint, draw_key_strip, draw_shared_keys, key_rows
from thumbdrive.demo.lap_board import draw_lap_board
from thumbdrive.demo.minimap import draw_map
from thumbdrive.demo.pages import is_simulated
from thumbdrive.demo.pen import Pen
from thumbdrive.demo.records import Records
from thumbdrive.demo.standings import draw_standings, field_size
from thumbdrive.demo.tags import draw_tag
from thumbdrive.demo.tools import Tool

HUD_Z = 5  # beneath the controls
KEYS_SHOWN, HINT_SHOWN = 9.0, 13.0  # until these seconds from the start of the countdown


@dataclass(slots=True)
class _Layouts:
    by_view: dict[tuple[str, tuple[str, ...]], dict[str, Rect]] = field(default_factory=dict)


@system(Stage.PRESENT)
def present_hud(world: World) -> None:
    if world.changes(Placed, Container, Screen):
        world.resource(_Layouts).by_view.clear()
    window = world.named(Screen, WINDOW)
    if window is None or _is_covered(world, window):
        return
    panes = [entity for entity, pane in world.each(Pane) if min(pane.area[2:]) > 0]
    for entity in panes or [window]:
        _draw_view(world, entity, len(panes))
    if len(panes) == 3:
        _fill_spare_quarter(world, window)


def _is_covered(world: World, window: int) -> bool:
    return world.get(window, Mode).name == EDIT_LAYOUT or any(
        placed.shown and placed.screen == WINDOW for _, (_, placed) in world.each(Modal, Placed)
    )


def _draw_view(world: World, entity: int, panes: int) -> None:
    screen, shared = world.get(entity, Screen), world.find(entity, SharedCamera)
    own = _cars_shown(world, entity)
    race, track = world.single(Race), world.single(Track)
    racers = [car for car in own if world.has(car, Standing)]
    wanted = ["dial"] * bool(own and not shared) + ["laps"] * bool(racers)
    if track and panes != 3:
        wanted += ["map"] + ["standings"] * (panes < 3 and field_size(world) > 1)
    items, skin, scale = (
        world.get(entity, DisplayList).items,
        world.resource(Skin),
        hud_scale(screen),
    )
    pens = {
        name: Pen(items, rect, scale, HUD_Z, skin)
        for name, rect in _layout(world, entity, tuple(wanted)).items()
    }

    if field_size(world) > 1:
        beneath = Pen(items, Rect(0, 0, screen.width, screen.height), scale, HUD_Z - 1, skin)
        for car in own:
            draw_tag(beneath, world, entity, car, named=bool(shared or world.each(Countdown)))
    if pen := pens.get("dial"):
        draw_dial(pen, world, own[0])
    if track and (pen := pens.get("map")):
        draw_map(pen, world, track, own)
    if pen := pens.get("standings"):
        draw_standings(pen, world, own)
    if not (race and track and racers):
        return
    leader = min(racers, key=lambda car: world.get(car, Standing).place)
    if pen := pens.get("laps"):
        # Among several players, the colour says whose place it is.
        tint = world.get(leader, Car).colour if panes or shared else skin.accent
        draw_lap_board(pen, world, race, track, leader, tint)
    if world.paused:
        return
    if pen := pens.get("banner"):
        draw_banner(pen, world, race, leader, lambda: _reset_hint(world, entity))
    if world.play_time < HINT_SHOWN and (pen := pens.get("keys")):
        _teach(pen, world, entity)


def _cars_shown(world: World, screen: int) -> list[int]:
    shared, watching = world.find(screen, SharedCamera), world.find(screen, Watching)
    cars = shared.cars if shared else [watching.car if watching else world.get(screen, Seat).car]
    return [car for car in cars if car and world.has(car, Motion)]


def _layout(world: World, entity: int, wanted: tuple[str, ...]) -> dict[str, Rect]:
    screen, layouts = world.get(entity, Screen), world.resource(_Layouts).by_view
    if (layout := layouts.get((screen.name, wanted))) is None:
        container = world.get(entity, Container).rect
        layout = lay_out(screen, container, _obstacles(world, entity), wanted)
        layouts[screen.name, wanted] = layout
    return layout


def _obstacles(world: World, entity: int) -> list[Rect]:
    """What the HUD must keep clear of, in a view's pixels. The window's own lie over its panes."""
    host = world.find(world.named(Screen, WINDOW), Screen) or Screen()
    x, y, _, _ = (world.find(entity, Pane) or Pane()).area
    corners = {WINDOW: (x * host.width, y * host.height), world.get(entity, Screen).name: (0, 0)}
    return [
        placed.rect._replace(x=placed.rect.x - corner[0], y=placed.rect.y - corner[1])
        for kind in (Control, PushButton, Tool)
        for _, (_, placed) in world.each(kind, Placed)
        if placed.shown and (corner := corners.get(placed.screen))
    ]


def _teach(pen: Pen, world: World, screen: int) -> None:
    """Several players are always shown their keys, and one alone until they have raced."""
    pane, shared = world.find(screen, Pane), world.has(screen, SharedCamera)
    novice = not (pane or shared or world.resource(Records).raced)
    if world.play_time >= KEYS_SHOWN:
        if novice:
            draw_drift_hint(pen)
    elif shared:
        draw_shared_keys(pen, world)
    elif (pane and pane.devices) or (novice and not is_simulated(world)):
        draw_key_strip(pen, world, screen)


def _reset_hint(world: World, screen: int) -> str:
    keys = next(row[1:] for row in key_rows(world, screen) if row[0] == "Reset")
    pane, touch = world.find(screen, Pane), is_simulated(world)
    if world.has(screen, SharedCamera) or (not pane.devices if pane else touch):
        return "Reset"
    return f"Press {' or '.join(filter(None, keys))}"


def _fill_spare_quarter(world: World, window: int) -> None:
    """Three panes leave the bottom right free, for the map and the standings."""
    screen, track = world.get(window, Screen), world.single(Track)
    x, y, width, _ = world.get(window, Container).rect
    rect = Rect(screen.width / 2, y, x + width - screen.width / 2, screen.height / 2 - y)
    for control in _obstacles(world, window):
        if overlap(control, rect):
            rect = rect._replace(width=control.x - rect.x)
    if track is None or min(rect[2:]) <= 0:
        return
    scale = min(rect.width / 520, rect.height / 260)
    pen = Pen(world.get(window, DisplayList).items, rect, scale, HUD_Z, world.resource(Skin))
    own, top = [seat.car for _, seat in world.each(Seat) if seat.car], pen.height / 2 - 101
    draw_standings(pen.within(24, top, 140, 202), world, own)
    draw_map(pen.within(184, top - 10, pen.width - 204, 222), world, track, own)
