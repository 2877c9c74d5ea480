"""Brings scenery in a few chunks a tick, and widens the camera's bounds to match."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from thumbdrive.components import Camera, CameraBounds, LoadedArea, Loading, Prop, Scenery, Track
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

_Box = tuple[float, float, float, float]  # left, bottom, right, top

_MARGIN = 60.0  # m past the last thing, so that it can be brought to the middle of the screen


@dataclass(slots=True)
class _Queue:
    chunks: list[list[Prop]]  # the next is last
    total: int


@system(Stage.CAMERA, owns=(Loading, LoadedArea), on=(Scenery,))
def stream_scenery(world: World) -> None:
    """Spawns each `Scenery`'s props, nearest to the first camera first, paused or not."""
    for entity in world.changes(Scenery):
        if scenery := world.find(entity, Scenery):
            chunks = _chunks(scenery, world.single(Camera) or Camera())
            world.set(entity, _Queue(chunks, len(chunks)))
        else:
            world.remove(entity, Loading)
    for entity, (scenery, queue) in world.each(Scenery, _Queue):
        for _ in range(min(scenery.chunks_per_tick, len(queue.chunks))):
            _load(world, entity, queue.chunks.pop())
        if queue.chunks:
            world.set(entity, Loading(1 - len(queue.chunks) / queue.total))
            world.stay_awake()
        else:
            world.remove(entity, Loading)
            world.remove(entity, _Queue)


@system(Stage.CAMERA, owns=(CameraBounds,), on=(Track, LoadedArea))
def widen_bounds(world: World) -> None:
    """Grows the `CameraBounds` to hold the track and all the scenery that has loaded."""
    for entity in world.changes(Track, LoadedArea):
        for area in (world.find(entity, Track), world.find(entity, LoadedArea)):
            if area is None:
                continue
            left, bottom, right, top = area.bounds
            box = (left - _MARGIN, bottom - _MARGIN, right + _MARGIN, top + _MARGIN)
            if known := world.each(CameraBounds):
                holder, bounds = known[0]
                world.set(holder, CameraBounds(*_union((box, astuple(bounds)))))
            else:
                world.spawn(CameraBounds(*box))


def _chunks(scenery: Scenery, camera: Camera) -> list[list[Prop]]:
    size = scenery.chunk_size
    cells: defaultdict[complex, list[Prop]] = defaultdict(list)
    for prop in scenery.props:
        cells[complex(prop.x // size + 0.5, prop.y // size + 0.5)].append(prop)
    here = complex(camera.x, camera.y) / size
    return [cells[cell] for cell in sorted(cells, key=lambda cell: -abs(cell - here))]


def _load(world: World, entity: int, props: list[Prop]) -> None:
    for prop in props:
        world.spawn(prop)
    boxes = [(prop.x, prop.y, prop.x, prop.y) for prop in props]
    if loaded := world.find(entity, LoadedArea):
        boxes.append(loaded.bounds)
    world.set(entity, LoadedArea(_union(boxes)))


def _union(boxes: Iterable[_Box]) -> _Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)
