"""What taps, long presses and hovering mean on the world, with no mode armed."""

from thumbdrive.components import (
    Car,
    Deselect,
    DoubleTap,
    Hover,
    LongPress,
    Order,
    Prop,
    ReturnCamera,
    Screen,
    Seated,
    Selection,
    Tap,
)
from thumbdrive.systems.camera.picking import pick
from thumbdrive.systems.camera.subjects import is_racing
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World

# Things also move under a mouse that is still, and looking this often is enough to notice.
_HOVER_LOOKS_PER_SECOND = 12


@system(Stage.UI, owns=(Selection,), on=(Screen, Hover, Tap, DoubleTap, Deselect, Car, Prop))
def select_things(world: World) -> None:
    """Keeps each screen's `Selection`. A double tap on empty ground returns the camera."""
    for entity in world.changes(Screen, Hover):
        if world.has(entity, Screen):
            if not world.has(entity, Selection):
                world.set(entity, Selection())
            _look_under_mouse(world, entity)
    for event in world.events(Tap, DoubleTap, Deselect):
        if not isinstance(event, Deselect):
            _tapped(world, event)
        elif (screen := world.named(Screen, event.screen)) is not None:
            world.update(screen, Selection, selected=None)
    for entity, selection in world.each(Selection):
        if selection.selected is not None and not world.exists(selection.selected):
            world.update(entity, Selection, selected=None)
        if selection.hovered is not None and not world.exists(selection.hovered):
            _look_under_mouse(world, entity)
    for entity, _ in world.each(Hover):
        world.stay_awake()
        due = world.tick % max(world.tick_rate // _HOVER_LOOKS_PER_SECOND, 1) == 0
        if due and world.has(entity, Selection):
            _look_under_mouse(world, entity)


def _tapped(world: World, tap: Tap | DoubleTap) -> None:
    if (selection := world.find(tap.owner, Selection)) is None:
        return
    thing = pick(world, tap.owner, tap.x, tap.y, tap.kind)
    if isinstance(tap, Tap):
        world.update(tap.owner, Selection, selected=None if thing == selection.selected else thing)
    elif thing is None:
        world.emit(ReturnCamera(screen=tap.screen))


def _look_under_mouse(world: World, screen: int) -> None:
    hover = world.find(screen, Hover)
    thing = None
    # A driver's mouse is only lying there, and would light up all that passed beneath it.
    if hover is not None and hover.owner == screen and not is_racing(world, screen):
        thing = pick(world, screen, hover.x, hover.y, "mouse")
    world.update(screen, Selection, hovered=thing)


@system(Stage.UI, on=(LongPress,))
def order_rivals(world: World) -> None:
    """A long press or right click sends the selected car to that spot, if nobody drives it."""
    for press in world.events(LongPress):
        selection = world.find(press.owner, Selection)
        car = selection.selected if selection else None
        if car is not None and world.has(car, Car) and not world.has(car, Seated):
            world.emit(Order(car, press.world_x, press.world_y))
