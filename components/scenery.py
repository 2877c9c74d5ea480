"""Scenery that no car can reach, and how much of it has streamed in."""

from collections.abc import Sequence
from dataclasses import dataclass

from thumbdrive.components.props import Prop

__all__ = ["LoadedArea", "Loading", "Scenery"]


@dataclass(frozen=True, slots=True)
class Scenery:
    """Spawn one, and `stream_scenery` spawns its props a few chunks a tick, nearest first."""

    props: Sequence[Prop]
    chunk_size: float = 128.0  # m
    chunks_per_tick: int = 2


@dataclass(frozen=True, slots=True)
class Loading:
    """On a `Scenery`'s entity until all of it is in. Written by `stream_scenery`."""

    progress: float = 0.0  # 0 to 1


@dataclass(frozen=True, slots=True)
class LoadedArea:
    """On a `Scenery`'s entity: the box around what is in so far. Written by `stream_scenery`."""

    bounds: tuple[float, float, float, float]  # left, bottom, right, top in metres
