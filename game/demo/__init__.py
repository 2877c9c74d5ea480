"""The demo game, built on the public API alone."""

from thumbdrive import Game, Session, World
from thumbdrive.demo import scenes
from thumbdrive.demo.catalogue import stock_catalogue
from thumbdrive.demo.choices import Remembered, remember_picks
from thumbdrive.demo.menu import menu
from thumbdrive.demo.pads import watch_pads
from thumbdrive.demo.pages import tuck_pages_away, turn_pages
from thumbdrive.demo.pen import present_drawings
from thumbdrive.demo.records import GhostLoaded, save_records
from thumbdrive.demo.saving_props import save_props


def _attach(session: Session) -> None:
    """Systems do no I/O, so all reading and saving happens here, between ticks."""

    def after_tick(world: World) -> None:
        stock_catalogue(world)
        remember_picks(session, world)
        save_records(session, world)
        save_props(session, world)

    session.listeners.append(after_tick)


GAME = Game(
    start="menu",
    scenes=(menu, scenes.race, scenes.trial, scenes.multiplayer, scenes.sandbox),
    systems=(watch_pads, turn_pages, tuck_pages_away, present_drawings),
    events=(GhostLoaded, Remembered),
    settings={"touch_controls": True, "handbrake": "hold", "look_ahead": 0.4, "speed_zoom": 0.2},
    attach=_attach,
)
