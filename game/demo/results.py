"""The results, which open once everyone who is playing has finished."""

from collections.abc import Container
from dataclasses import dataclass

from thumbdrive import Stage, World, lap_time, system
from thumbdrive.components import (
    Car,
    CarFinished,
    ChangeScene,
    PhonesStatus,
    Progress,
    Screen,
    Seat,
    Standing,
    Track,
)
from thumbdrive.demo.banners import signed
from thumbdrive.demo.choices import choices_of
from thumbdrive.demo.pages import ShowPage, button, spread
from thumbdrive.demo.pen import GOOD, TRACE, Drawing, Pen
from thumbdrive.demo.standings import contenders, driver, field_size, ordinal
from thumbdrive.demo.timing import Stopwatch

RESULTS_AFTER = 2.0  # s, in which a key still held for driving is let go

_ROWS = 8


@dataclass(frozen=True, slots=True)
class _ResultsDue:
    time: float | None  # in `world.play_time`; None once they have been opened


@system(Stage.RULES, on=(CarFinished, Seat, PhonesStatus))
def call_results(world: World) -> None:
    if due := world.each(_ResultsDue):
        entity, results = due[0]
        if results.time is not None and world.play_time < results.time:
            world.stay_awake()
        elif results.time is not None:
            world.set(entity, _ResultsDue(None))
            world.emit(ShowPage(results_page))
    else:
        away = (world.single(PhonesStatus) or PhonesStatus()).away
        players = [world.get(car, Progress) for car in _players(world, but=away)]
        # A car that never left the grid has nobody behind it: the host of a game on phones.
        if any(p.finished for p in players) and all(p.finished or p.furthest < 0 for p in players):
            world.spawn(_ResultsDue(world.play_time + RESULTS_AFTER))
            world.stay_awake()


def results_are_in(world: World) -> bool:
    due = world.single(_ResultsDue)
    return due is not None and due.time is None


def results_page(world: World) -> int:
    root, table, actions = spread(world, "results", _headline(world), ShowPage())
    alone = field_size(world) == 1
    table.add({"table": [Drawing(_draw_laps if alone else _draw_field)]}, 244)
    choices = choices_of(world)
    following = choices.tracks[
        (choices.tracks.index(choices.picks.track) + 1) % len(choices.tracks)
    ]
    onward = ChangeScene(options={"track": following, "extra": choices.options()["extra"]})
    actions.add({"summary": [Drawing(_draw_summary)]}, 94)
    actions.add({"restart": button("Race again", "reset", ChangeScene(), lit=True)}, 50)
    actions.add({"next_track": button("Next track", "right", onward)})
    actions.add({"main_menu": button("Main menu", "left", ChangeScene("menu"))})
    return root


def _players(world: World, but: Container[str] = ()) -> list[int]:
    """The cars that people sit in, but for those of some screens; the best placed first."""
    seats = (seat for _, (screen, seat) in world.each(Screen, Seat) if screen.name not in but)
    cars = [seat.car for seat in seats if seat.car and world.has(seat.car, Standing)]
    return sorted(cars, key=lambda car: world.get(car, Standing).place)


def _headline(world: World) -> str:
    players = _players(world)
    if field_size(world) == 1 or not players:
        return "Finished"
    place = world.get(players[0], Standing).place
    if len(players) > 1 and (name := driver(world.get(players[0], Car))) != "You":
        return f"{name} wins!" if place == 1 else f"{name} comes {ordinal(place)}"
    return "You win!" if place == 1 else f"{ordinal(place)} place"


def _row(pen: Pen, index: int, marked: bool) -> float:
    """Gives the row's middle."""
    step = (pen.height - 30) / _ROWS
    if marked:
        pen.box(4, 25 + index * step, pen.width - 8, step, TRACE, 7)
    return 25 + (index + 0.5) * step


def _columns(pen: Pen, y: float, first: str, second: str, size: float = 13) -> None:
    for text, x in ((first, pen.width - 136), (second, pen.width - 72)):
        pen.text(text, x, y, 62, size, pen.skin.faint if size < 13 else None, "right")


def _draw_field(world: World, pen: Pen) -> None:
    pen.plate(pen.skin.groove, pen.skin.radius)
    _columns(pen, 14, "BEST LAP", "TIME", 11)
    players = _players(world)
    rows = contenders(world, players, _ROWS)
    winner = world.get(rows[0][1], Progress).finish_time if rows and rows[0][0] == 1 else 0
    for index, (place, entity) in enumerate(rows):
        car, progress = world.get(entity, Car), world.get(entity, Progress)
        y, time = _row(pen, index, entity in players), progress.finish_time
        pen.text(str(place), 6, y, 22, 13, align="centre")
        pen.box(30, y - 7, 4, 14, car.colour, 2)
        pen.text(driver(car), 41, y, pen.width - 178, 13)
        gap = signed(time - winner) if time and winner and place > 1 else lap_time(time)
        _columns(pen, y, lap_time(progress.best_lap), gap)


def _draw_laps(world: World, pen: Pen) -> None:
    pen.plate(pen.skin.groove, pen.skin.radius)
    _columns(pen, 14, "TIME", "TO BEST", 11)
    watch = world.single(Stopwatch)
    if watch is None or not watch.laps:
        return
    best = min(watch.laps)
    for index, (lap, time) in enumerate(list(enumerate(watch.laps, 1))[-_ROWS:]):
        y = _row(pen, index, time == best)
        pen.text(f"Lap {lap}", 12, y, 100, 13)
        _columns(pen, y, lap_time(time), signed(time - best) if time > best else "-")


def _draw_summary(world: World, pen: Pen) -> None:
    pen.plate(pen.skin.groove, pen.skin.radius)
    skin, track = pen.skin, world.single(Track)
    watches = [(car, watch) for _, (car, watch) in world.each(Car, Stopwatch)]
    pen.text(track.title or track.name if track else "", 76, 20, pen.width - 86, 15)
    if not watches:
        pen.image("ui/flag", 14, 22, 50, 50, skin.accent)
        return
    car, watch = min(watches, key=lambda pair: (not pair[1].new_record, pair[1].record))
    pen.image("ui/trophy", 14, 22, 50, 50, skin.accent if watch.new_record else skin.faint)
    title = f"{'New record' if watch.new_record else 'Record'}, {car.model.name}"
    pen.text(title, 76, 43, pen.width - 86, 13, GOOD if watch.new_record else skin.faint)
    time, size = (lap_time(watch.record), 25) if watch.record else ("None yet", 18)
    pen.text(time, 76, 69, pen.width - 86, size)
