"""Samples the pointers that the world holds, and starts afresh whenever they are other ones."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from thumbdrive.components import Contact, GestureAnchor, Pointer, PointerKind, Screen
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

# px. Fingers that are closer than this give no direction, and no ratio is taken against less.
_MIN_SPAN = 1.0


@dataclass(slots=True)
class _Hand:
    """On a screen while the world holds any of its pointers."""

    screen: Screen
    points: dict[int, complex] = field(default_factory=dict)
    landings: dict[int, tuple[int, PointerKind]] = field(default_factory=dict)  # tick and kind
    arm: complex = 0j  # from the oldest point to the next, at the last sample
    touched: bool = False


@system(Stage.GESTURE, owns=(GestureAnchor,), on=(Pointer, Screen))
def anchor_gestures(world: World) -> None:
    """Keeps a `GestureAnchor` on each screen whose world is touched."""
    if pointers := world.events(Pointer):
        _track(world, pointers)
    for entity, hand in world.each(_Hand):
        screen = world.get(entity, Screen)
        resized = screen is not hand.screen and screen != hand.screen
        if not hand.points:
            world.remove(entity, _Hand)
            world.remove(entity, GestureAnchor)
        elif hand.touched or resized:
            hand.screen, hand.touched = screen, False
            _anchor(world, entity, hand, resized)


def _track(world: World, pointers: Sequence[Pointer]) -> None:
    hands = dict(world.each(_Hand))
    for pointer in pointers:
        hand = hands.get(pointer.owner)
        if pointer.phase == "press":
            screen = world.find(pointer.owner, Screen)
            if screen is None or (pointer.kind == "mouse" and pointer.button != "left"):
                continue
            if hand is None:
                world.set(pointer.owner, hand := hands.setdefault(pointer.owner, _Hand(screen)))
            hand.landings[pointer.id] = (world.tick, pointer.kind)
        elif hand is None or pointer.id not in hand.points:
            continue
        hand.touched = True
        if pointer.phase in ("move", "press"):
            hand.points[pointer.id] = complex(pointer.x, pointer.y)
        else:
            del hand.points[pointer.id], hand.landings[pointer.id]


def _anchor(world: World, entity: int, hand: _Hand, resized: bool) -> None:
    old, landings = world.find(entity, GestureAnchor), hand.landings
    # A landing counts even if its id was live before: platforms reuse ids at once.
    landed = max(landings.values())[0] == world.tick
    if old is None or resized or landed or len(landings) != len(old.ids):
        ids = tuple(sorted(landings, key=lambda id: (landings[id][0], id)))
        touching = any(kind == "touch" for _, kind in landings.values())
        hand.arm = 0j
        now = _sample(hand, ids, 0.0)
        world.set(entity, GestureAnchor(ids, "touch" if touching else "mouse", now, None, now))
    else:
        now = _sample(hand, old.ids, old.now.turned)
        world.set(entity, GestureAnchor(old.ids, old.kind, old.origin, old.now, now))


def _sample(hand: _Hand, ids: tuple[int, ...], turned: float) -> Contact:
    points = hand.points
    centre = sum(points.values()) / len(points)
    if len(ids) == 1:
        return Contact(centre, centre)
    first, second = points[ids[0]], points[ids[1]]
    arm, previous = second - first, hand.arm
    hand.arm = arm
    if arm != previous and min(abs(arm), abs(previous)) >= _MIN_SPAN:
        turned += math.degrees(cmath.phase(arm / previous))
    return Contact(centre, (first + second) / 2, max(abs(arm), _MIN_SPAN), turned)
