"""Each screen's camera: which mode it is in, and what moves it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from thumbdrive.components import (
    Camera,
    CameraBounds,
    CameraMode,
    CameraRules,
    CarReset,
    CarSpec,
    Framing,
    KeyPress,
    LookAt,
    Motion,
    Orbit,
    Pan,
    Pinch,
    ReturnCamera,
    Screen,
    Scrolled,
    Seat,
    SetCamera,
    Settings,
    SharedCamera,
    Twist,
    Watching,
)
from thumbdrive.systems.camera import free_look
from thumbdrive.systems.camera.following import Tether, Widening, follow_car, follow_framing, widen
from thumbdrive.systems.camera.projection import wrap
from thumbdrive.systems.camera.subjects import (
    attached_mode,
    camera_of,
    chosen_mode,
    followed_car,
    is_racing,
)
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_COMMANDS = (KeyPress, SetCamera, ReturnCamera, LookAt)
_EVENTS = (Pan, Twist, Pinch, Orbit, Scrolled, CarReset, *_COMMANDS)
_DEFAULT_RULES = CameraRules()
_DEFAULT_SETTINGS = Settings()


@dataclass(slots=True)
class _Rig:
    """On each screen: what its camera remembers between ticks."""

    camera: Camera  # as it stands during a tick
    settings: Settings
    rules: CameraRules = _DEFAULT_RULES
    car: int | None = None
    shared: bool = False
    home: CameraMode = "follow"  # the mode in which it returns to the car
    freed_by_hand: bool = False
    tether: Tether = field(default_factory=Tether)
    widening: Widening = field(default_factory=Widening)


@system(Stage.CAMERA, owns=(Camera,))
def move_cameras(world: World) -> None:
    """Gives each screen a `Camera`, and moves it by gestures, commands and the followed car."""
    for entity in world.changes(Screen, Settings, CameraRules, Seat, Watching, SharedCamera):
        if world.has(entity, Screen):
            _configure(world, entity)
    events = world.events(*_EVENTS)
    for entity, (screen, rig) in world.each(Screen, _Rig):
        if not (screen.width and screen.height):
            continue
        old = rig.camera = world.find(entity, Camera) or rig.camera
        if rig.freed_by_hand and is_racing(world, entity):
            _set_mode(rig, rig.home)
        if events:
            _obey(world, entity, screen, rig, events)
        if rig.camera.mode != "free":
            _follow(world, entity, screen, rig, old)
        elif rig.camera.last is not None:
            rig.camera = replace(rig.camera, last=None)
        if rig.camera is not old:
            world.set(entity, rig.camera)


def _configure(world: World, entity: int) -> None:
    settings = world.find(entity, Settings) or _DEFAULT_SETTINGS
    camera, car, mode = camera_of(world, entity), followed_car(world, entity), chosen_mode(settings)
    if (rig := world.find(entity, _Rig)) is None:
        rig = _Rig(camera, settings, car=car, home=attached_mode(settings), tether=Tether(cut=True))
        _set_mode(rig, mode if camera.mode == "follow" else camera.mode)
        world.set(entity, rig)
    else:
        rig.camera = camera
    if mode != chosen_mode(rig.settings):
        _set_mode(rig, mode)
    if car != rig.car:
        _cut_to(rig, car)
    rig.settings, rig.rules = settings, world.find(entity, CameraRules) or _DEFAULT_RULES
    if world.has(entity, SharedCamera) != rig.shared:
        rig.shared, rig.tether = not rig.shared, Tether(cut=rig.tether.cut)
    world.set(entity, rig.camera)


def _set_mode(rig: _Rig, mode: CameraMode) -> None:
    rig.camera = replace(rig.camera, mode=mode)
    rig.tether, rig.freed_by_hand = Tether(cut=rig.tether.cut and mode != "free"), False
    if mode != "free":
        rig.home = mode


def _cut_to(rig: _Rig, car: int | None) -> None:
    """A camera that was asked to be free stays where it is."""
    rig.car = car
    if car is not None and (rig.camera.mode != "free" or rig.freed_by_hand):
        _set_mode(rig, rig.home)
        rig.tether.cut = True


def _obey(world: World, entity: int, screen: Screen, rig: _Rig, events: Sequence[Any]) -> None:
    old = rig.camera
    for event in events:
        if isinstance(event, CarReset):
            if event.car == rig.car and not rig.shared:
                _cut_to(rig, rig.car)
        elif event.screen != screen.name:
            continue
        elif isinstance(event, _COMMANDS):
            _command(rig, event)
        elif isinstance(event, Pan | Twist):
            if not is_racing(world, entity):
                _drag(screen, rig, event)
        else:
            _zoom_or_orbit(entity, screen, rig, event)
    if rig.camera.mode == "free" and (bounds := world.single(CameraBounds)):
        rig.camera = free_look.confine(old, rig.camera, bounds)


def _command(rig: _Rig, command: KeyPress | SetCamera | ReturnCamera | LookAt) -> None:
    camera = rig.camera
    match command:
        case SetCamera(value=str(mode)):
            _set_mode(rig, mode)
        case SetCamera() | KeyPress(action="camera"):
            away = camera.mode == "free" or rig.tether.orbit
            _set_mode(rig, rig.home if away else "chase" if camera.mode == "follow" else "follow")
        case ReturnCamera():
            _set_mode(rig, rig.home)
        case LookAt(value=(x, y), distance=distance, angle=angle):
            angle = camera.angle if angle is None else wrap(angle)
            rig.camera = free_look.zoom(
                Camera(x, y, distance or camera.distance, angle), 1, rig.rules
            )
            _set_mode(rig, "free")


def _drag(screen: Screen, rig: _Rig, event: Pan | Twist) -> None:
    camera = rig.camera
    if camera.mode != "free":
        rig.freed_by_hand = True
    if isinstance(event, Pan):
        rig.camera = free_look.pan(camera, screen, event.dx, event.dy)
    else:
        turned = free_look.turn(camera, event.degrees)
        rig.camera = free_look.pin(camera, turned, screen, event.x, event.y)


def _zoom_or_orbit(entity: int, screen: Screen, rig: _Rig, event: Pinch | Scrolled | Orbit) -> None:
    camera, rules = rig.camera, rig.rules
    if isinstance(event, Pinch):
        rig.camera = free_look.zoom(camera, event.ratio**-rules.pinch_gain, rules)
        if camera.mode == "free":
            rig.camera = free_look.pin(camera, rig.camera, screen, event.x, event.y)
    elif isinstance(event, Orbit):
        rig.camera = free_look.turn(camera, event.dx * rules.orbit_gain)
        rig.tether.orbit -= event.dx * rules.orbit_gain
    elif event.owner == entity:
        rig.camera = free_look.zoom(camera, rules.scroll_factor**event.notches, rules)


def _follow(world: World, entity: int, screen: Screen, rig: _Rig, old: Camera) -> None:
    camera, tether, settings, rules = rig.camera, rig.tether, rig.settings, rig.rules
    distance, dt = camera.distance, world.dt
    if rig.shared and (framing := world.find(entity, Framing)):
        centre, angle, distance = follow_framing(camera, tether, framing, rules, dt)
        distance = min(max(distance, rules.min_distance), rules.max_distance)
    elif motion := world.find(rig.car, Motion):
        centre, angle = follow_car(camera, tether, motion, screen, settings, rules, dt)
        if settings.speed_zoom or rig.widening.factor != 1:
            spec = world.find(rig.car, CarSpec)
            distance = widen(distance, rig.widening, motion, spec, settings, rules, dt)
    else:
        centre, angle, tether.at = complex(camera.x, camera.y), camera.angle, None
    view = (centre.real, centre.imag, distance, angle)
    last = (old.x, old.y, old.distance, old.angle)
    if view != last and not tether.cut:
        rig.camera = Camera(*view, camera.mode, last)
    elif tether.cut or camera is not old or old.last is not None:
        rig.camera, tether.cut = Camera(*view, camera.mode), False
