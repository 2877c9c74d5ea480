"""Where the card and the build toolbar go: in a row at the top left, clear of the HUD's buttons."""

from thumbdrive.components import Container, Screen, Widget
from thumbdrive.systems.world import World

HEIGHT = 48  # dp, as are the rest
PITCH = 52  # from one button to the next
Z = 20

_EDGE = 8
_ROW = 54
_ONE_ROW_WIDTH = 540  # the least that holds this row and four HUD buttons side by side


def add_holder(world: World, name: str, screen: str, size: tuple[float, float]) -> int:
    """An empty parent for `dock` to place. Only its children keep presses from the world."""
    holder = Widget(
        name,
        size,
        "top_left",
        screen=screen,
        z=Z,
        see_through=True,
        fit=True,
        hide_while_editing=True,
    )
    return world.spawn(holder)


def dock(world: World, widget: int, screen: int, slot: int, offset: tuple[float, float]) -> None:
    """Put a widget's left edge `slot` buttons along the row, and then move it by `offset`."""
    container, dp = world.find(screen, Container), world.get(screen, Screen).dp
    narrow = container is not None and container.rect.width < _ONE_ROW_WIDTH * dp
    x = _EDGE + slot * PITCH + world.get(widget, Widget).size[0] / 2
    y = _EDGE + HEIGHT / 2 + _ROW * narrow
    world.update(widget, Widget, offset=(x + offset[0], offset[1] - y))
