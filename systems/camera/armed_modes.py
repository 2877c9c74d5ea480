"""Build and demolish, and the way out of any armed mode."""

from dataclasses import dataclass

from thumbdrive.components import (
    BUILD,
    DEMOLISH,
    PROP_KINDS,
    Arm,
    ArmedMode,
    Built,
    ChooseProp,
    ChosenProp,
    LongPress,
    Prop,
    Rejected,
    Screen,
    Tap,
)
from thumbdrive.systems.camera.picking import pick
from thumbdrive.systems.camera.subjects import camera_of
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World


@dataclass(slots=True)
class _Tally:
    built: int = 0


def add_build_modes(world: World) -> None:
    """Lets any screen arm `build` and `demolish`. A second call does nothing."""
    for name in (BUILD, DEMOLISH):
        if world.named(ArmedMode, name) is None:
            world.spawn(ArmedMode(name))


# In GESTURE, so that the mode is switched in the same tick.
@system(Stage.GESTURE, on=(LongPress,))
def disarm_modes(world: World) -> None:
    """A long press or right click leaves whichever mode owns it."""
    for press in world.events(LongPress):
        if world.has(press.owner, ArmedMode):
            world.emit(Arm(screen=press.screen))


@system(Stage.UI, owns=(ChosenProp,), on=(ChooseProp, Tap))
def build_props(world: World) -> None:
    """A tap places the screen's chosen prop in build mode, and removes a prop in demolish mode."""
    for event in world.events(ChooseProp, Tap):
        if (screen := world.named(Screen, event.screen)) is None:
            continue
        if isinstance(event, ChooseProp):
            _choose(world, screen, event)
        elif event.owner == world.named(ArmedMode, BUILD):
            _build(world, screen, event)
        elif event.owner == world.named(ArmedMode, DEMOLISH):
            prop = pick(world, screen, event.x, event.y, event.kind, cars=False)
            if prop is not None:
                world.despawn(prop)


def _choose(world: World, screen: int, command: ChooseProp) -> None:
    if command.value in PROP_KINDS:
        world.set(screen, ChosenProp(command.value))
    else:
        reason = f"there is no prop {command.value!r}; choose from {', '.join(PROP_KINDS)}"
        world.emit(Rejected(command, reason))


def _build(world: World, screen: int, tap: Tap) -> None:
    kind = PROP_KINDS[(world.find(screen, ChosenProp) or ChosenProp()).kind]
    tally = world.resource(_Tally)
    tally.built += 1
    # It lies across the screen, so twisting the view is how a barrier is aimed.
    heading = camera_of(world, screen).angle
    name = f"built-{kind.name}-{tally.built}"
    world.spawn(Prop(name, kind, tap.world_x, tap.world_y, heading), Built())
