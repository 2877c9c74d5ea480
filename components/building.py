"""Build and demolish."""

from dataclasses import dataclass

from thumbdrive.components.commands import Command
from thumbdrive.components.events import Name

__all__ = ["BUILD", "DEMOLISH", "Built", "ChooseProp", "ChosenProp"]

BUILD = "build"
DEMOLISH = "demolish"


class ChooseProp(Command, tag="choose_prop", frozen=True):
    """Sets what the screen's build mode places."""

    value: Name  # a key of PROP_KINDS


@dataclass(frozen=True, slots=True)
class ChosenProp:
    """On a screen once it has made a choice. Written by `build_props`."""

    kind: str = "cone"


@dataclass(frozen=True, slots=True)
class Built:
    """On a prop that a player placed."""
