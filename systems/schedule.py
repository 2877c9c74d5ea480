"""What a system is, and the order in which systems run."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, is_dataclass, replace
from enum import IntEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thumbdrive.systems.world import World


class Stage(IntEnum):
    """FRAME to CAMERA run once a tick; PRESENT and RENDER once per displayed frame."""

    FRAME = auto()
    GATE = auto()
    GESTURE = auto()
    UI = auto()
    INTENT = auto()
    DRIVE = auto()
    PHYSICS = auto()
    RULES = auto()
    CAMERA = auto()
    PRESENT = auto()
    RENDER = auto()


class ScheduleError(Exception):
    """The systems cannot be put in the order that they ask for."""


class OwnershipError(Exception):
    """A type has two owners, or a system touched what another owns."""


@dataclass(frozen=True, slots=True)
class System:
    run: "Callable[[World], None]"
    name: str
    stage: Stage
    owns: tuple[type, ...] = ()
    before: str | None = None
    after: str | None = None
    replaces: str | None = None
    on: tuple[type, ...] = ()

    def at(self, stage: Stage) -> "System":
        """The same system, to be listed a second time in another stage."""
        return replace(self, stage=stage)


def system(
    stage: Stage,
    *,
    owns: Iterable[type] = (),
    on: Iterable[type] = (),
    before: str | None = None,
    after: str | None = None,
    replaces: str | None = None,
) -> "Callable[[Callable[[World], None]], System]":
    """Make a function a system. Nothing is registered: pass it to `World` or list it in `SYSTEMS`.

    `owns` names the component types that it alone writes, and the event types that it alone
    reads. `before`, `after` and `replaces` each take the name of a system in the same stage; a
    replacement also takes over what the original owned.

    With `on`, the system sleeps after its first tick, at no cost, until an event of one of those
    types is sent or a component of one is added, replaced or removed. See `World.stay_awake`.
    """
    if not isinstance(stage, Stage):
        raise TypeError("@system needs a stage, as in @system(Stage.RULES)")
    if sum(name is not None for name in (before, after, replaces)) > 1:
        raise TypeError("@system takes only one of before, after and replaces")
    return lambda run: System(
        run, run.__name__, stage, tuple(owns), before, after, replaces, tuple(on)
    )


def arrange(systems: Iterable[System], known: Container[str] | None = None) -> list[System]:
    """Sort by stage, then by position, then as `before`, `after` and `replaces` ask.

    A name that matches none of them is ignored, so that a system can be tested alone. If `known`
    is given, such a name must be in it.
    """
    order = list(systems)
    for item in order:
        if not isinstance(item, System):
            raise ScheduleError(f"{item!r} is not a system: decorate it with @system(Stage...)")
    order.sort(key=lambda item: item.stage)
    waiting = [item for item in order if item.before or item.after or item.replaces]
    replacements: dict[str, str] = {}
    while waiting:
        # A system is placed once the one that it refers to has been.
        unplaced = {item.name for item in waiting}
        ready = [item for item in waiting if _target(item) not in unplaced - {item.name}]
        if not ready:
            raise ScheduleError(f"These systems wait for each other: {', '.join(sorted(unplaced))}")
        waiting.remove(ready[0])
        if known is not None and _target(ready[0]) not in known:
            name, target = ready[0].name, _target(ready[0])
            raise ScheduleError(f"{name} refers to {target!r}, but no system has that name")
        _place(order, ready[0], replacements)
    return order


def _target(item: System) -> str:
    return item.before or item.after or item.replaces or ""


def _place(order: list[System], item: System, replacements: dict[str, str]) -> None:
    name = replacements.get(_target(item), _target(item))
    matches = [other for other in order if other.name == name and other is not item]
    if not matches:
        return
    target = next((other for other in matches if other.stage == item.stage), None)
    if target is None:
        raise ScheduleError(
            f"{item.name} is in {item.stage.name} but refers to {name}, "
            f"which is in {matches[0].stage.name}"
        )
    order.remove(item)
    if item.replaces:
        heir = replace(item, owns=tuple(dict.fromkeys(target.owns + item.owns)))
        order[:] = [heir.at(other.stage) if other in matches else other for other in order]
        replacements[name] = item.name
        return
    index = order.index(target)
    if item.after:
        index += 1
        while index < len(order) and order[index].after == item.after:
            index += 1
    order.insert(index, item)


def find_owners(systems: Iterable[System]) -> dict[type, System]:
    owners: dict[type, System] = {}
    for item in systems:
        for kind in item.owns:
            if (other := owners.setdefault(kind, item)).run is not item.run:
                raise OwnershipError(f"{other.name} and {item.name} both own {kind.__name__}")
            if is_dataclass(kind) and not vars(kind)["__dataclass_params__"].frozen:
                raise OwnershipError(
                    f"{item.name} owns {kind.__name__}, which anyone could change in place: "
                    "declare it with @dataclass(frozen=True)"
                )
    return owners
