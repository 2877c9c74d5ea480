"""Thumbdrive: an ECS runtime for 2D driving games that are played with fingers.

Names load on first use, so that importing this costs nothing and needs no display.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thumbdrive.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # `from thumbdrive import assets` asks here before it imports that submodule.
        if find_spec(f"{__name__}.{name}") or (name.startswith("_") and name != "__all__"):
            raise AttributeError(name)
        try:
            return getattr(import_module("thumbdrive.api"), name)
        except AttributeError:
            raise AttributeError(f"module 'thumbdrive' has no attribute {name!r}") from None
