"""Shows several players on one window: in panes, or through one shared camera."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from thumbdrive import Stage, World, add_screen, system
from thumbdrive.components import (
    EDIT_LAYOUT,
    PLAYER_COLOURS,
    WINDOW,
    Camera,
    Car,
    Control,
    DriveInput,
    Framing,
    KeyPress,
    Mode,
    Pane,
    Player,
    Progress,
    RejoinPack,
    Screen,
    Seat,
    SetCamera,
    SetSettings,
    Settings,
    SettingsChanged,
    SharedCamera,
    Tint,
    Watching,
    Widget,
)
from thumbdrive.demo.pages import is_upright, window

Area = tuple[float, float, float, float]

_QUARTERS: tuple[Area, ...] = tuple((x, y, 0.5, 0.5) for y in (0.5, 0.0) for x in (0.0, 0.5))
_NARROWEST_VIEW = 64.0  # m across
_QUARTER_DISTANCE, _FURTHEST = 52.0, 100.0  # m
_A_PANES_OWN = frozenset({"bindings", "touch_controls"})
_REJOINS_PER_SECOND = 4
_GONE = 30.0  # m past the line


@dataclass(frozen=True, slots=True)
class _Pack:
    """Beside a `SharedCamera`: every player's car."""

    cars: tuple[int, ...]


def local_colours(world: World) -> list[Tint]:
    """For the players at the window, in turn: first those colours that no guest has."""
    taken = {player.colour for _, player in world.each(Player)}
    return sorted(PLAYER_COLOURS, key=taken.__contains__)


def pane_areas(world: World, count: int) -> Sequence[Area]:
    if count == 1:
        return [(0, 0, 1, 1)]
    if count > 2:
        return _QUARTERS[:count]
    if is_upright(world):
        return [(0, 0.5, 1, 0.5), (0, 0, 1, 0.5)]
    return [(0, 0, 0.5, 1), (0.5, 0, 0.5, 1)]


def add_pane(world: World, name: str, pane: Pane, *parts: object, **changes: object) -> int:
    """A pane with the window's settings, but for `changes`."""
    settings = world.find(world.named(Screen, WINDOW), Settings) or Settings()
    settings = msgspec.structs.replace(settings, **{"touch_controls": False, **changes})
    entity = add_screen(world, Screen(name), settings, pane, *parts)
    suit_camera(world, entity, pane.area)
    return entity


def suit_camera(world: World, screen: int, area: Area = (0, 0, 1, 1)) -> None:
    """A camera's distance is its height, which on an upright view leaves too little road across."""
    host = window(world)
    if width := area[2] * host.width:
        distance = _NARROWEST_VIEW * area[3] * host.height / width
        closest = _QUARTER_DISTANCE if area in _QUARTERS else Camera().distance
        if (distance := min(max(distance, closest), _FURTHEST)) != Camera().distance:
            world.set(screen, Camera(distance=distance))


def watch_in_panes(world: World, cars: Sequence[int], areas: Sequence[Area]) -> None:
    """Panes for cars whose seats are elsewhere."""
    for car, area in zip(cars, areas, strict=True):
        add_pane(world, f"view-{world.get(car, Car).name}", Pane(area), Watching(car))


def share_camera(world: World, cars: Sequence[int]) -> None:
    if (screen := world.named(Screen, WINDOW)) is not None:
        world.set(screen, SharedCamera(tuple(cars), max_distance=_FURTHEST))
        world.set(screen, _Pack(tuple(cars)))


@system(Stage.RULES, on=(_Pack,))
def keep_pack_together(world: World) -> None:
    """The shared camera follows those still racing. A straggler is carried up to the leader."""
    for screen, (pack, shared) in world.each(_Pack, SharedCamera):
        world.stay_awake()
        if world.played_ticks % max(1, world.tick_rate // _REJOINS_PER_SECOND):
            continue
        racing = _still_racing(world, pack)
        world.update(screen, SharedCamera, cars=tuple(racing) or shared.cars)
        framing = world.find(screen, Framing)
        for car in framing.outside if framing else ():
            if car in racing and car != (leader := max(racing, key=racing.__getitem__)):
                world.emit(RejoinPack(world.get(car, Car).name, world.get(leader, Car).name))


def _still_racing(world: World, pack: _Pack) -> dict[int, float]:
    """Each car's distance. One still on the grid after the rest have gone has no player."""
    cars = {car: progress for car in pack.cars if (progress := world.find(car, Progress))}
    under_way = any(progress.furthest > _GONE for progress in cars.values())
    return {
        car: progress.distance
        for car, progress in cars.items()
        if not progress.finished
        and (not under_way or progress.furthest > 0 or world.get(car, DriveInput).throttle)
    }


@system(Stage.UI, on=(SettingsChanged, SetCamera, KeyPress))
def pass_on_to_panes(world: World) -> None:
    """The window's settings and its camera button are meant for the views within it."""
    if not (panes := world.each(Screen, Pane)):
        return
    for event in world.events(SettingsChanged, SetCamera, KeyPress):
        if event.screen != WINDOW or (isinstance(event, KeyPress) and event.action != "camera"):
            continue
        for _, (screen, _) in panes:
            if isinstance(event, SettingsChanged):
                settings = world.find(world.named(Screen, WINDOW), Settings)
                changes = {n: getattr(settings, n) for n in event.fields if n not in _A_PANES_OWN}
                world.emit(SetSettings(changes, screen=screen.name))
            else:
                mode = event.value if isinstance(event, SetCamera) else None
                world.emit(SetCamera(mode, screen=screen.name))


@system(Stage.FRAME, on=(Seat, Mode, Control))
def stow_controls(world: World) -> None:
    """A window with no car shows its driving controls only in the layout editor."""
    if (screen := world.named(Screen, WINDOW)) is not None:
        wanted = bool(world.get(screen, Seat).car) or world.get(screen, Mode).name == EDIT_LAYOUT
        for entity, (widget, _) in world.each(Widget, Control):
            if widget.screen == WINDOW:
                world.update(entity, Widget, visible=wanted)
