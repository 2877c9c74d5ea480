"""What every recogniser needs to tell a movement from a tremor."""

from typing import TypeVar

from thumbdrive.components import GestureRules, PointerKind, Screen
from thumbdrive.systems.world import World

Amount = TypeVar("Amount", float, complex)

_DEFAULT_RULES = GestureRules()


def gesture_rules(world: World, screen: int) -> GestureRules:
    return world.find(screen, GestureRules) or _DEFAULT_RULES


def in_pixels(screen: Screen, kind: PointerKind, touch: float, mouse: float) -> float:
    """A finger is the same size on every screen, and a mouse is as precise as a pixel."""
    return mouse if kind == "mouse" else touch * screen.dp


def excess(total: Amount, dead_zone: float) -> Amount:
    """The part of `total` that lies outside the dead zone: zero while it is within."""
    size = abs(total)
    return total - total / size * dead_zone if size > dead_zone else 0 * total
