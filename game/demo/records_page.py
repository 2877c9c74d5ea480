"""The table of best laps, by track and car."""

from functools import partial

from thumbdrive import World, lap_time
from thumbdrive.demo.catalogue import Catalogue, record_of
from thumbdrive.demo.choices import caption, choices_of
from thumbdrive.demo.minimap import draw_outline
from thumbdrive.demo.pages import Build, ShowPage, spread
from thumbdrive.demo.pen import Drawing, Pen

_CARS_SHOWN = 4


def records_page(back: Build) -> Build:
    return partial(_build, back)


def _build(back: Build, world: World) -> int:
    """The shipped tracks, which come first. Any other's record is beside its preview."""
    root, first, second = spread(world, "records_page", "Best laps", ShowPage(back))
    choices, catalogue = choices_of(world), world.resource(Catalogue)
    tracks = choices.tracks[:4]
    for rows, track in zip((first, second) * 2, tracks, strict=False):
        rows.add({f"record_{caption(track)}": [Drawing(partial(_draw_card, track))]}, 120)
    catalogue.wanted_tracks, catalogue.wanted_cars = tracks[::-1], choices.cars[:_CARS_SHOWN]
    return root


def _draw_card(name: str, world: World, pen: Pen) -> None:
    pen.plate(pen.skin.groove, pen.skin.radius)
    pen.text(caption(name), 12, 18, 110, 16)
    if not isinstance(track := world.resource(Catalogue).tracks.get(name, ""), str):
        draw_outline(pen.within(6, 32, 112, 82), track, road=3)
    times = {car: record_of(world, name, car) for car in choices_of(world).cars[:_CARS_SHOWN]}
    best = min(filter(None, times.values()), default=None)
    for index, (car, time) in enumerate(times.items()):
        y, ink = 21 + 26 * index, pen.skin.accent if time == best else None
        pen.text(caption(car), 130, y, 52, 13, pen.skin.faint)
        pen.text(lap_time(time), pen.width - 78, y, 66, 14, ink, "right")
