"""Screens arrive, change size and leave."""

import itertools
from dataclasses import replace

from thumbdrive.components import (
    MAX_SCREENS,
    WINDOW,
    DefaultSettings,
    DisplayList,
    HeldKeys,
    Join,
    Layout,
    Leave,
    Mode,
    Pane,
    Player,
    Pointers,
    Rect,
    Rejected,
    Screen,
    ScreenReport,
    Seat,
    Settings,
    Tilt,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.input.safe_area import fit_container


def add_screen(
    world: World, screen: Screen, settings: Settings | None = None, *extra: object
) -> int:
    """Spawn a screen with all that one needs. `extra` adds components, or replaces the defaults."""
    settings = settings or world.resource(DefaultSettings).settings
    parts = (
        *(screen, settings, Layout(settings.layout_version), fit_container(screen, settings)),
        *(Mode(), Seat(), Pointers(), HeldKeys(), DisplayList(), *extra),
    )
    return world.spawn(*{type(part): part for part in parts}.values())


def pane_rect(host: Screen, pane: Pane) -> Rect:
    x, y, width, height = pane.area
    return Rect(x * host.width, y * host.height, width * host.width, height * host.height)


@system(Stage.FRAME, owns=(Screen,), on=(ScreenReport, Join, Tilt, Screen, Pane))
def track_screens(world: World) -> None:
    for event in world.events(ScreenReport, Join, Tilt):
        entity = world.named(Screen, event.screen)
        if isinstance(event, Tilt):
            if entity is not None:
                world.update(entity, Screen, no_tilt="")
        elif entity is None and len(world.each(Screen)) >= MAX_SCREENS:
            world.emit(Rejected(event, f"more than the limit of {MAX_SCREENS} screens"))
        elif isinstance(event, ScreenReport):
            _resize(world, entity or add_screen(world, Screen(event.screen)), event)
        elif entity is None:
            taken = {player.number for _, player in world.each(Player)}
            player = Player(event.name, next(n for n in itertools.count(1) if n not in taken))
            add_screen(world, Screen(event.screen), event.settings, event.layout, player)
        elif world.has(entity, Player):
            world.update(entity, Player, name=event.name)
    if world.each(Pane) and world.changes(Screen, Pane):
        _fit_panes(world)


@system(Stage.CAMERA, on=(Leave,))
def drop_screens(world: World) -> None:
    """Runs late, so that the tick's other systems can first wind the screen up."""
    last = {event.screen: event for event in world.events(Leave, Join)}
    for name, event in last.items():
        entity = world.named(Screen, name)
        if isinstance(event, Leave) and entity is not None and name != WINDOW:
            world.despawn(entity)


def _resize(world: World, entity: int, report: ScreenReport) -> None:
    if report.no_tilt is not None:
        world.update(entity, Screen, no_tilt=report.no_tilt)
    if report.width >= 1 and report.height >= 1:
        size = {"width": report.width, "height": report.height, "dpi": report.dpi}
        world.update(entity, Screen, safe=report.safe, **size)


def _fit_panes(world: World) -> None:
    for entity, (screen, pane) in world.each(Screen, Pane):
        if host := world.find(world.named(Screen, pane.host), Screen):
            x, y, width, height = pane_rect(host, pane)
            safe = host.safe and (host.safe[0] - x, host.safe[1] - y, *host.safe[2:])
            fitted = replace(host, name=screen.name, width=width, height=height, safe=safe)
            if fitted != screen:
                world.set(entity, fitted)
