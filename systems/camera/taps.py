"""Tap, double tap and long press, for the world and for armed modes alike."""

from dataclasses import dataclass, field
from typing import TypeVar

from thumbdrive.components import ArmedMode, DoubleTap, LongPress, Pointer, Screen, Tap
from thumbdrive.systems.camera.projection import to_world
from thumbdrive.systems.camera.subjects import camera_of
from thumbdrive.systems.camera.thresholds import gesture_rules, in_pixels
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

Spot = TypeVar("Spot", Tap, DoubleTap, LongPress)


@dataclass(slots=True)
class _Candidate:
    """A press that may yet be a tap or a long press."""

    press: Pointer
    point: complex
    slop: float  # px
    tick: int
    screen: Screen


@dataclass(slots=True)
class _Presses:
    """On a screen while the world or a mode holds any of its pointers."""

    held: set[int] = field(default_factory=set)
    candidates: dict[int, _Candidate] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _LastTap:
    tap: Tap
    tick: int


@system(Stage.GESTURE, on=(Pointer,))
def recognise_taps(world: World) -> None:
    """Emits `Tap`, `DoubleTap` and `LongPress`, each for the owner of its pointer."""
    # Time passed before this tick's events came, so a release that is due is a long press.
    for entity, presses in world.each(_Presses):
        for candidate in tuple(presses.candidates.values()):
            held = (world.tick - candidate.tick) / world.tick_rate
            if candidate.press.kind == "touch" and held >= gesture_rules(world, entity).long_press:
                del presses.candidates[candidate.press.id]
                world.emit(_gesture(LongPress, world, entity, candidate))
    if pointers := world.events(Pointer):
        deciding = any(presses.candidates for _, presses in world.each(_Presses))
        for pointer in pointers:
            if deciding or pointer.phase != "move":
                deciding = True
                _track(world, pointer)
    for entity, presses in world.each(_Presses):
        for candidate in presses.candidates.values():
            candidate.screen = world.get(entity, Screen)
            world.stay_awake()


def _track(world: World, pointer: Pointer) -> None:
    entity = world.named(Screen, pointer.screen)
    if entity is None:
        return
    presses = world.find(entity, _Presses)
    if pointer.phase == "press":
        if pointer.owner == entity or world.has(pointer.owner, ArmedMode):
            if presses is None:
                world.set(entity, presses := _Presses())
            _press(world, entity, presses, pointer)
    elif presses is not None and pointer.id in presses.held:
        if candidate := presses.candidates.get(pointer.id):
            stayed = _stayed(candidate, pointer, world.get(entity, Screen))
            if not stayed or pointer.phase != "move":
                del presses.candidates[pointer.id]
            if stayed and pointer.phase == "release":
                _release(world, entity, candidate)
        if pointer.phase != "move":
            presses.held.remove(pointer.id)
            if not presses.held:
                world.remove(entity, _Presses)


def _press(world: World, entity: int, presses: _Presses, pointer: Pointer) -> None:
    # Company spoils a tap, but a right click is no slip of a second finger.
    presses.candidates = {
        id: other for id, other in presses.candidates.items() if _button(other.press) == "right"
    }
    if _button(pointer) == "right" or (_button(pointer) == "left" and not presses.held):
        screen, rules = world.get(entity, Screen), gesture_rules(world, entity)
        slop = in_pixels(screen, pointer.kind, rules.tap_slop, rules.mouse_tap_slop)
        point = complex(pointer.x, pointer.y)
        presses.candidates[pointer.id] = _Candidate(pointer, point, slop, world.tick, screen)
    presses.held.add(pointer.id)


def _stayed(candidate: _Candidate, pointer: Pointer, screen: Screen) -> bool:
    point = complex(pointer.x, pointer.y)
    if screen != candidate.screen:  # a resize moves the pixels under a finger that is still
        candidate.point = point
    return abs(point - candidate.point) <= candidate.slop


def _release(world: World, entity: int, candidate: _Candidate) -> None:
    if _button(candidate.press) == "right":
        world.emit(_gesture(LongPress, world, entity, candidate))
        return
    world.emit(tap := _gesture(Tap, world, entity, candidate))
    last, rules = world.find(entity, _LastTap), gesture_rules(world, entity)
    reach = in_pixels(candidate.screen, tap.kind, rules.double_tap_reach, rules.double_tap_reach)
    if (
        last is not None
        and last.tap.owner == tap.owner
        and (world.tick - last.tick) / world.tick_rate <= rules.double_tap_time
        and abs(complex(last.tap.x, last.tap.y) - candidate.point) <= reach
    ):
        world.remove(entity, _LastTap)  # a third tap starts a new pair
        world.emit(_gesture(DoubleTap, world, entity, candidate))
    else:
        world.set(entity, _LastTap(tap, world.tick))


def _button(press: Pointer) -> str:
    return press.button if press.kind == "mouse" else "left"


def _gesture(kind: type[Spot], world: World, entity: int, candidate: _Candidate) -> Spot:
    # Where the finger landed is where it was aimed; it rolls as it lifts.
    x, y, press = candidate.point.real, candidate.point.imag, candidate.press
    ground = to_world(camera_of(world, entity), world.get(entity, Screen), x, y)
    return kind(press.owner, press.screen, x, y, *ground, press.kind)
