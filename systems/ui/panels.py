"""Shows and hides widgets by name."""

from thumbdrive.components import Modal, Rejected, ShowPanel, Widget
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.modes import is_editing


def find_widget(world: World, screen: str, name: str) -> int | None:
    for entity, widget in world.each(Widget):
        if widget.name == name and screen_of(world, widget) == screen:
            return entity
    return None


def screen_of(world: World, widget: Widget) -> str:
    parent = world.find(widget.parent, Widget)
    return screen_of(world, parent) if parent else widget.screen


@system(Stage.FRAME, on=(ShowPanel,))
def show_panels(world: World) -> None:
    for event in world.events(ShowPanel):
        entity = find_widget(world, event.screen, event.value)
        if entity is None:
            if event.visible:
                world.emit(Rejected(event, f"there is no widget named {event.value!r}"))
        elif not (event.visible and world.has(entity, Modal) and is_editing(world, event.screen)):
            world.update(entity, Widget, visible=event.visible)
