"""Getting an OpenGL context, with or without a window, or saying why there is none."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from thumbdrive.errors import BadInput

if TYPE_CHECKING:
    import arcade

_HEADLESS = "ARCADE_HEADLESS"
_NO_DISPLAY = (
    "There is no display to open a window on: run this from a desktop session, "
    "or add --headless to play, or --json or --screenshot to replay."
)
_NO_OPENGL = (
    "OpenGL 3.3 is not available: update your graphics driver, "
    "or on Debian or Ubuntu install libgl1, libglu1-mesa and libgl1-mesa-dri."
)
_NO_EGL = (
    "Drawing with no display needs OpenGL 3.3 through EGL: "
    "on Debian or Ubuntu install libegl1, libgl1, libglu1-mesa and libgl1-mesa-dri."
)


def load_arcade(*, window: bool = True) -> None:
    """Import Arcade. Call this before any module that does, as it reads its options only once."""
    if "arcade" in sys.modules:
        return
    asked = bool(os.environ.get(_HEADLESS))
    headless = asked or not _has_display(check=not window)
    if headless and window and not asked:
        raise BadInput(_NO_DISPLAY)
    import pyglet

    # It would ask the driver for errors after every call.
    pyglet.options.debug_gl = False
    if headless:
        os.environ[_HEADLESS] = "1"
    try:
        import arcade  # noqa: F401
    except ImportError as error:
        # pyglet reports a missing system library so; a missing Python package has a name.
        if error.name:
            raise
        raise BadInput(_NO_EGL if headless else _NO_OPENGL) from error
    finally:
        if not asked:
            os.environ.pop(_HEADLESS, None)  # or a child process would have no window either


def open_window(size: tuple[int, int], title: str, *, visible: bool = True) -> "arcade.Window":
    """A resizable window. It has no MSAA: the renderer smooths its own edges for far less."""
    load_arcade()
    import arcade
    import pyglet

    try:
        pyglet.display.get_display()
    except Exception as error:  # each platform has its own class for this
        raise BadInput(_NO_EGL if arcade.headless else _NO_DISPLAY) from error
    try:
        return arcade.Window(
            *size, title, resizable=True, antialiasing=False, vsync=True, visible=visible
        )
    except (
        arcade.application.NoOpenGLException,
        pyglet.gl.ContextException,
        pyglet.gl.ConfigException,
        pyglet.gl.lib.MissingFunctionException,
    ) as error:
        raise BadInput(_NO_EGL if arcade.headless else _NO_OPENGL) from error


def offscreen_context() -> "arcade.ArcadeContext":
    """The open window's context, or else that of a hidden one. With no display it uses EGL."""
    load_arcade(window=False)
    import arcade

    with suppress(RuntimeError):
        return arcade.get_window().ctx
    return open_window((64, 64), "Thumbdrive", visible=False).ctx


def _has_display(check: bool) -> bool:
    """`check` asks the X server, as DISPLAY may be left over from a session that has ended."""
    if sys.platform != "linux":
        return True
    if check and os.environ.get("DISPLAY"):
        import xcffib.xproto  # connecting needs the core protocol loaded

        try:
            xcffib.connect().disconnect()  # type: ignore[no-untyped-call]
        except xcffib.ConnectionException:
            return False
    return bool(os.environ.get("DISPLAY"))
