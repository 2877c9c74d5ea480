"""The gate: the one system that sees raw pointers and keys, and hands each to a single owner."""

from dataclasses import dataclass, field

from thumbdrive.components import (
    Blur,
    HeldKeys,
    Hover,
    InputFrame,
    Key,
    Leave,
    Modal,
    Mode,
    PadAxis,
    PadButton,
    PadPlugged,
    Placed,
    PointerCancel,
    PointerDown,
    PointerMove,
    Pointers,
    PointerUp,
    Screen,
    ScreenReport,
    Scroll,
    Turned,
    Widget,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.gate_keys import KeyRouter
from thumbdrive.systems.input.gate_pointers import PointerRouter
from thumbdrive.systems.input.stacking import Stack, stack_widgets


@dataclass(slots=True)
class _Gate:
    routers: dict[int, tuple[PointerRouter, KeyRouter]] = field(default_factory=dict)
    stacks: dict[str, Stack] | None = None  # made when first needed after a change


@system(
    Stage.GATE,
    owns=(InputFrame, Pointers, Hover, HeldKeys),
    on=(InputFrame, Placed, Widget, Modal, Mode),
)
def gate_input(world: World) -> None:
    frames, changed = world.events(InputFrame), world.changes(Placed, Widget, Modal, Mode)
    gate = world.resource(_Gate)

    def stack_of(screen: str) -> Stack:
        if gate.stacks is None:
            gate.stacks = stack_widgets(world)
        return gate.stacks.get(screen) or gate.stacks.setdefault(screen, Stack())

    if changed:
        gate.stacks = None
        for screen, (pointers, _) in list(gate.routers.items()):
            if world.exists(screen):
                pointers.review(changed)
                pointers.publish()
            else:
                del gate.routers[screen]
    for frame in frames:
        if (host := world.named(Screen, frame.screen)) is None:
            continue
        if host not in gate.routers:
            gate.routers[host] = (
                PointerRouter(world, host, stack_of),
                KeyRouter(world, host, stack_of),
            )
        _route(frame, *gate.routers[host])


def _route(frame: InputFrame, pointers: PointerRouter, keys: KeyRouter) -> None:
    resized = False
    for event in frame.events:
        if type(event) is PointerMove:
            pointers.move(event, resized)
            continue
        match event:
            case PointerDown():
                pointers.press(event)
            case PointerUp():
                pointers.release(event)
            case PointerCancel():
                pointers.cancel(event.id)
            case Scroll():
                pointers.scroll(event)
            case Key():
                keys.key("keyboard", event.key, event.pressed)
            case PadButton():
                keys.key(f"pad-{event.pad}", f"PAD_{event.button}", event.pressed)
            case PadAxis():
                keys.axis(event)
            case PadPlugged(connected=False):
                keys.release(f"pad-{event.pad}")
            case ScreenReport():
                resized = True
            case Turned():
                pointers.cancel_all()
            case Blur() | Leave():
                pointers.cancel_all()
                keys.release()
    pointers.publish()
    keys.publish()
