"""How a game starts. A trace's header holds the same fields."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from thumbdrive.components import Layout

MAX_RIVALS = 10_000
MAX_DURATION = 24 * 3600  # s


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    scene: str = "sandbox"
    duration: Annotated[float, Meta(ge=0, le=MAX_DURATION)] | None = None  # s
    tick_rate: Annotated[int, Meta(ge=20, le=1000)] = 120
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] = 0
    car: str = "sport"  # a shipped name or a file
    track: str = "harbour"
    rivals: Annotated[int, Meta(ge=0, le=MAX_RIVALS)] = 7
    laps: Annotated[int, Meta(ge=1, le=10_000)] = 3
    skill: Literal["easy", "medium", "hard"] = "medium"
    autopilot: bool = False
    settings: dict[str, Any] = field(default_factory=dict)  # the window's; they beat saved ones
    layout: Layout | None = None  # the window's; None takes the saved one
    extra: dict[str, Any] = field(default_factory=dict)  # a game's own options, as JSON data
