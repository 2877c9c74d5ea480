"""A picture of a session, with no window."""

from pathlib import Path
from typing import TYPE_CHECKING

from thumbdrive.components import WINDOW, Screen
from thumbdrive.devices.opengl import offscreen_context
from thumbdrive.errors import BadInput
from thumbdrive.files.pictures import save_png

if TYPE_CHECKING:
    from thumbdrive.session import Session


def screenshot(session: "Session", path: Path | str, screen: str = WINDOW) -> None:
    """Save what a screen shows, at its own size, as a PNG. The session needs `render_systems()`."""
    ctx = offscreen_context()
    from thumbdrive.systems.render import ImageError, Renderer

    session.present()
    world = session.world
    if (shown := world.find(world.named(Screen, screen), Screen)) is None:
        raise BadInput(f"there is no screen named {screen!r}")
    try:
        picture = Renderer(ctx).picture(
            world, screen, 1.0, (round(shown.width), round(shown.height))
        )
    except ImageError as error:
        raise BadInput(str(error)) from error
    save_png(picture, path)
