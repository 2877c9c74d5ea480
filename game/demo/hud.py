"""The HUD. It is only drawn, so it takes no press and cannot affect a replay."""

from dataclasses import dataclass, field

from thumbdrive import Stage, World, lap_time, system, to_screen
from thumbdrive.components import (
    EDIT_LAYOUT,
    WINDOW,
    Camera,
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
    Progress,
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
from thumbdrive.demo.banners import draw_banner, signed
from thumbdrive.demo.dial import draw_dial
from thumbdrive.demo.hud_layout import hud_scale, lay_out
from thumbdrive.demo.key_help import draw_key_strip, key_rows
from thumbdrive.demo.minimap import draw_outline
from thumbdrive.demo.pages import is_simulated
from thumbdrive.demo.pen import BAD, GOOD, Pen
from thumbdrive.demo.records import Records
from thumbdrive.demo.standings import contenders, draw_standings, driver, field_size, ordinal
from thumbdrive.demo.timing import Stopwatch, lap_delta
from thumbdrive.demo.tools import Tool

HUD_Z = 5  # beneath the controls
KEYS_SHOWN = 9.0  # s from the start of the countdown

_DOTS = 10  # cars on the minimap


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

    if shared or panes or (world.each(Countdown) and field_size(world) > 1):
        _draw_name_tags(world, entity, own)
    if pen := pens.get("dial"):
        draw_dial(pen, world, own[0])
    if track and (pen := pens.get("map")):
        _draw_map(pen, world, track, own)
    if pen := pens.get("standings"):
        draw_standings(pen, world, own)
    if not (race and track and racers):
        return
    leader = min(racers, key=lambda car: world.get(car, Standing).place)
    if pen := pens.get("laps"):
        _draw_laps(pen, world, race, track, leader)
    if world.paused:
        return
    if pen := pens.get("banner"):
        draw_banner(pen, world, race, leader, lambda: _reset_hint(world, entity))
    if world.play_time < KEYS_SHOWN and (pen := pens.get("keys")) and _needs_keys(world, entity):
        draw_key_strip(pen, world, entity)


def _cars_shown(world: World, screen: int) -> list[int]:
    shared, watching = world.find(screen, SharedCamera), world.find(screen, Watching)
    cars = shared.cars if shared else [watching.car if watching else world.get(screen, Seat).car]
    return [car for car in cars if car and world.has(car, Motion)]


def _layout(world: World, entity: int, wanted: tuple[str, ...]) -> dict[str, Rect]:
    screen, layouts = world.get(entity, Screen), world.resource(_Layouts).by_view
    if (layout := layouts.get((screen.name, wanted))) is None:
        host = world.find(world.named(Screen, WINDOW), Screen) or screen
        x, y = (world.find(entity, Pane) or Pane()).area[:2]
        corners = {WINDOW: (x * host.width, y * host.height), screen.name: (0, 0)}
        taken = [
            placed.rect._replace(x=placed.rect.x - corner[0], y=placed.rect.y - corner[1])
            for kind in (Control, PushButton, Tool)
            for _, (_, placed) in world.each(kind, Placed)
            if placed.shown and (corner := corners.get(placed.screen))
        ]
        layout = lay_out(screen, world.get(entity, Container).rect, taken, wanted)
        layouts[screen.name, wanted] = layout
    return layout


def _needs_keys(world: World, screen: int) -> bool:
    if pane := world.find(screen, Pane):
        return bool(pane.devices)
    known = world.resource(Records).raced or world.has(screen, SharedCamera)
    return not (known or is_simulated(world))


def _reset_hint(world: World, screen: int) -> str:
    keys = next(row[1:] for row in key_rows(world, screen) if row[0] == "Reset")
    pane, touch = world.find(screen, Pane), is_simulated(world)
    if world.has(screen, SharedCamera) or (not pane.devices if pane else touch):
        return "Reset"
    return f"Press {' or '.join(filter(None, keys))}"


def _draw_laps(pen: Pen, world: World, race: Race, track: Track, car: int) -> None:
    progress, skin, right = world.get(car, Progress), pen.skin, pen.width - 12
    lap = f"{min(progress.laps + 1, race.laps)}/{race.laps}"
    pen.plate()
    if field_size(world) > 1:
        pen.text(ordinal(world.get(car, Standing).place), 12, 27, 92, 40, skin.accent)
    else:
        pen.image("ui/flag", 12, 10, 34, 34, skin.accent)
    pen.text("LAP", right - 70, 15, 70, 14, skin.faint, "right")
    pen.text(lap, right - 70, 35, 70, 24, align="right")

    running = 0.0 if race.start is None else world.play_time - progress.lap_start
    time = progress.last_lap if progress.finished else running
    pen.text(lap_time(max(time, 1e-6))[:-1], 12, 63, 100, 23)
    if race.start is not None and (delta := lap_delta(world, car, track)) is not None:
        pen.text(signed(delta), right - 66, 63, 66, 19, BAD if delta > 0 else GOOD, "right")
    watch = world.find(car, Stopwatch)
    best = watch.best.time if watch else progress.best_lap
    pen.text("BEST", 12, 86, 50, 15, skin.faint)
    pen.text(lap_time(best), right - 110, 86, 110, 16, skin.faint, "right")


def _draw_map(pen: Pen, world: World, track: Track, own: list[int]) -> None:
    pen.plate()
    chart = draw_outline(pen, track, road=4)
    others = [car for _, car in reversed(contenders(world, own, _DOTS)) if car not in own]
    for car in (*others, *own):
        motion = world.get(car, Motion)
        x, y = chart(motion.x, motion.y)
        x, y = min(max(x, 7), pen.width - 7), min(max(y, 7), pen.height - 7)
        if car in own:
            pen.dot(x, y, 7, pen.skin.text)
        pen.dot(x, y, 5, world.get(car, Car).colour)


def _draw_name_tags(world: World, entity: int, cars: list[int]) -> None:
    screen, camera = world.get(entity, Screen), world.find(entity, Camera) or Camera()
    items, scale = world.get(entity, DisplayList).items, hud_scale(screen)
    for entity_of_car in cars:
        car, motion = world.get(entity_of_car, Car), world.get(entity_of_car, Motion)
        x, y = to_screen(camera, screen, motion.x, motion.y)
        y += 0.5 * car.model.length * screen.height / camera.distance
        width = min(20 + 9 * len(driver(car)), 110)
        rect = Rect(x - width * scale / 2, y, width * scale, 22 * scale)
        pen = Pen(items, rect, scale, HUD_Z - 1, world.resource(Skin))
        pen.plate(car.colour, 11)
        pen.text(driver(car), 6, 11, width - 12, 15, pen.skin.on_accent, "centre")


def _fill_spare_quarter(world: World, window: int) -> None:
    """Three panes leave the bottom right free, for the map and the standings."""
    screen, track = world.get(window, Screen), world.single(Track)
    x, y, width, _ = world.get(window, Container).rect
    rect = Rect(screen.width / 2, y, x + width - screen.width / 2, screen.height / 2 - y)
    if track is None or min(rect[2:]) <= 0:
        return
    scale = min(rect.width / 520, rect.height / 260)
    pen = Pen(world.get(window, DisplayList).items, rect, scale, HUD_Z, world.resource(Skin))
    own, top = [seat.car for _, seat in world.each(Seat) if seat.car], pen.height / 2 - 101
    draw_standings(pen.within(24, top, 140, 202), world, own)
    _draw_map(pen.within(184, top - 10, pen.width - 204, 222), world, track, own)
