"""The one message across the top of a view: countdown, wrong way, lap or finish."""

import math
from collections.abc import Callable

from thumbdrive import World, lap_time
from thumbdrive.components import Countdown, Progress, Race, Standing, Tint
from thumbdrive.demo.pen import BAD, GOOD, TRACE, Pen
from thumbdrive.demo.standings import field_size, ordinal
from thumbdrive.demo.timing import Stopwatch

_GO_SHOWN, _LAP_SHOWN = 0.9, 2.5  # s


def signed(seconds: float) -> str:
    return f"{seconds:+.2f}"


def draw_banner(
    pen: Pen, world: World, race: Race, car: int, reset_hint: Callable[[], str]
) -> None:
    progress, standing = world.get(car, Progress), world.get(car, Standing)
    just_crossed = progress.laps and world.play_time - progress.lap_start < _LAP_SHOWN
    if countdown := world.single(Countdown):
        number = math.ceil(countdown.remaining)
        _lights(pen, str(number), 4 - number, BAD)
    elif world.play_time - (race.start or 0) < _GO_SHOWN:
        _lights(pen, "GO", 3, GOOD)
    elif progress.finished:
        if just_crossed:
            alone = field_size(world) == 1
            title = "FINISH" if alone else f"{ordinal(standing.place)} PLACE"
            _message(pen, title, lap_time(progress.finish_time), pen.skin.accent)
    elif standing.wrong_way:
        title = "OFF COURSE" if progress.astray else "WRONG WAY"
        _message(pen, title, f"{reset_hint()} to get back on track", BAD)
    elif just_crossed:
        _lap(pen, race, progress, world.find(car, Stopwatch))


def _lights(pen: Pen, text: str, lit: int, tint: Tint) -> None:
    pen.plate(pen.skin.panel, 38)
    for index in range(3):
        pen.dot(40 + 54 * index, 38, 22, tint if index < lit else TRACE)
    pen.text(text, 178, 38, 68, 48, align="centre")


def _lap(pen: Pen, race: Race, progress: Progress, watch: Stopwatch | None) -> None:
    time = lap_time(progress.last_lap)
    if watch and watch.gain is not None:
        time += f"   {signed(watch.gain)}"
    if progress.laps + 1 == race.laps:
        _message(pen, "FINAL LAP", time, pen.skin.accent)
    elif watch and watch.new_record == progress.laps:
        _message(pen, "NEW RECORD", time, GOOD)
    else:
        _message(pen, f"LAP {progress.laps + 1}", time, pen.skin.text)


def _message(pen: Pen, title: str, detail: str, tint: Tint) -> None:
    pen.plate(pen.skin.panel)
    pen.text(title, 12, 27, pen.width - 24, 34, tint, "centre")
    pen.text(detail, 12, 58, pen.width - 24, 17, align="centre")
