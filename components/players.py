"""Who is playing on a screen of their own."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, field

from thumbdrive.components.display import Tint
from thumbdrive.components.events import Event
from thumbdrive.components.settings import Layout, Settings

__all__ = ["PLAYER_COLOURS", "Join", "Player"]

# The window's player has the first.
PLAYER_COLOURS: tuple[Tint, ...] = (
    (240, 64, 56, 255),
    (56, 148, 255, 255),
    (255, 206, 48, 255),
    (64, 208, 104, 255),
    (255, 140, 40, 255),
    (186, 104, 255, 255),
    (48, 220, 220, 255),
    (255, 116, 186, 255),
    (236, 238, 244, 255),
)


class Join(Event, tag="join", frozen=True):
    """A guest arrives on a new screen, with their saved settings and layout."""

    name: Annotated[str, Meta(max_length=64)]
    settings: Settings = field(default_factory=lambda: Settings(touch_controls=True))
    layout: Layout = field(default_factory=Layout)


@dataclass(frozen=True, slots=True)
class Player:
    """On a guest's screen. A guest cannot pause, change scene or quit."""

    name: str
    number: int  # from 1

    @property
    def colour(self) -> Tint:
        return PLAYER_COLOURS[self.number % len(PLAYER_COLOURS)]
