"""The page on which a race is set up: track, car, rivals, skill and laps."""

import textwrap
from dataclasses import dataclass
from functools import partial

from thumbdrive import Stage, World, lap_time, system
from thumbdrive.components import (
    PLAYER_COLOURS,
    SKILLS,
    CarModel,
    ChangeScene,
    Chooser,
    Clicked,
    Track,
    ValueChanged,
)
from thumbdrive.demo.catalogue import Catalogue, record_of
from thumbdrive.demo.choices import Picks, caption, choices_of
from thumbdrive.demo.minimap import draw_outline
from thumbdrive.demo.pages import Build, ShowPage, button, spread
from thumbdrive.demo.pen import BAD, NITRO, TRACE, Drawing, Pen

_TITLES = {"race": "Quick race", "trial": "Time trial", "multiplayer": "Multiplayer"}
_RIVALS = (0, 1, 3, 5, 7, 11, 15, 23, 49, 99)
_LAPS = (1, 2, 3, 5, 10, 20)


@dataclass(frozen=True, slots=True)
class _Starts:
    scene: str


def race_page(scene: str, back: Build) -> Build:
    return partial(_build, scene, back)


def _build(scene: str, back: Build, world: World) -> int:
    choices = choices_of(world)
    picks = choices.picks
    root, course, field = spread(world, "race_setup", _TITLES[scene], ShowPage(back))
    course.add({"track": [_files(choices.tracks, picks.track)]}, 42)
    course.add({"track_preview": [Drawing(_draw_track)]}, 198)

    laps, rivals = _counts(_LAPS, picks.laps, "lap"), _counts(_RIVALS, picks.rivals, "rival")
    skill = Chooser("", {name: name.title() for name in SKILLS}, picks.skill, segmented=True)
    if scene == "multiplayer":
        split = choices.extra.view == "split"
        field.add({"view_about": [Drawing(partial(_draw_view, split))]}, 56)
        field.add({"rivals": [rivals]}, 42)
    else:
        field.add({"car": [_files(choices.cars, picks.car)]}, 42)
        field.add({"car_preview": [Drawing(_draw_car)]}, 102 if scene == "trial" else 56)
    field.add({"rivals": [rivals], "laps": [laps]} if scene == "race" else {"laps": [laps]}, 42)
    if scene != "trial":
        field.add({"skill": [skill]}, 42)
    field.add({"start": [*button("Start", "flag", None, lit=True), _Starts(scene)]}, 46)
    _want_previews(world)
    return root


@system(Stage.UI, on=(ValueChanged, Clicked))
def set_up_race(world: World) -> None:
    for event in world.events(ValueChanged, Clicked):
        if isinstance(event, Clicked):
            if starts := world.find(event.widget, _Starts):
                world.emit(ChangeScene(starts.scene, choices_of(world).options()))
        elif event.name in Picks.__struct_fields__:
            choices_of(world).pick(**{event.name: event.value})
            _want_previews(world)


def _files(names: list[str], chosen: str) -> Chooser:
    return Chooser("", {name: caption(name) for name in names}, chosen)


def _counts(usual: tuple[int, ...], chosen: int, noun: str) -> Chooser:
    counts = sorted({*usual, chosen})
    return Chooser("", {n: f"{n or 'No'} {noun}{'s' * (n != 1)}" for n in counts}, chosen)


def _want_previews(world: World) -> None:
    catalogue, picks = world.resource(Catalogue), choices_of(world).picks
    catalogue.wanted_tracks, catalogue.wanted_cars = [picks.track], [picks.car]


def _paragraph(pen: Pen, text: str, y: float, lines: int, bad: bool = False) -> None:
    text = "\n".join(textwrap.wrap(text, 44, max_lines=lines, placeholder="..."))
    pen.text(text, 10, y, pen.width - 20, 12, BAD if bad else pen.skin.faint, "centre")


def _draw_track(world: World, pen: Pen) -> None:
    picks = choices_of(world).picks
    track = world.resource(Catalogue).tracks.get(picks.track, "")
    pen.plate(pen.skin.groove, pen.skin.radius)
    if not isinstance(track, Track):
        _paragraph(pen, track, pen.height / 2, 10, bad=True)
        return
    draw_outline(pen.within(12, 6, pen.width - 24, 128), track, road=5)
    _paragraph(pen, track.about, 151, 2)
    pen.text(f"{track.length / 1000:.2f} km", 12, 182, 90, 14)
    if record := record_of(world, picks.track, picks.car):
        pen.image("ui/trophy", pen.width - 94, 174, 16, 16, pen.skin.accent)
        pen.text(lap_time(record), pen.width - 74, 182, 62, 14, pen.skin.accent, "right")
    else:
        pen.text("No record yet", pen.width - 132, 182, 120, 12, pen.skin.faint, "right")


def _draw_car(world: World, pen: Pen) -> None:
    model = world.resource(Catalogue).cars.get(choices_of(world).picks.car, "")
    pen.plate(pen.skin.groove, pen.skin.radius)
    if not isinstance(model, CarModel):
        _paragraph(pen, model, pen.height / 2, 3, bad=True)
        return
    if pen.height > 90:
        _paragraph(pen, model.description, 80, 2)
        pen = pen.within(0, 5, pen.width, 56)
    fit = min(19, 100 / model.length, 44 / model.width)
    length, width = model.length * fit, model.width * fit
    pen.image(model.image, 60 - length / 2, 28 - width / 2, length, width, PLAYER_COLOURS[0])
    nitro = model.nitro.push * model.nitro.burn_time / 32 if model.nitro else 0
    bars = {
        "Speed": model.max_speed / 42,
        "Pull": model.acceleration / 14,
        "Turn": model.turn_rate / 105,
        "Nitro": nitro,
    }
    for index, (title, share) in enumerate(bars.items()):
        y, room = 10 + 12 * index, pen.width - 170
        pen.text(title, 120, y, 36, 11, pen.skin.faint)
        pen.box(158, y - 2.5, room, 5, TRACE, 2.5)
        tint = NITRO if title == "Nitro" else pen.skin.accent
        pen.box(158, y - 2.5, room * min(share, 1), 5, tint, 2.5)


def _draw_view(split: bool, _: World, pen: Pen) -> None:
    pen.plate(pen.skin.groove, pen.skin.radius)
    shared = "Everyone shares one camera. Drop off its edge and you rejoin behind the leader."
    _paragraph(pen, "Each player has a view of their own." if split else shared, 28, 3)
