"""The HUD's board: place, lap, running time, delta and best lap."""

from thumbdrive import World, lap_time
from thumbdrive.components import Progress, Race, Standing, Tint, Track
from thumbdrive.demo.banners import signed
from thumbdrive.demo.pen import BAD, GOOD, Pen
from thumbdrive.demo.standings import field_size, ordinal
from thumbdrive.demo.timing import Stopwatch, lap_delta


def draw_lap_board(pen: Pen, world: World, race: Race, track: Track, car: int, tint: Tint) -> None:
    progress, skin, right = world.get(car, Progress), pen.skin, pen.width - 12
    lap = f"{min(progress.laps + 1, race.laps)}/{race.laps}"
    pen.plate()
    if field_size(world) > 1:
        pen.text(ordinal(world.get(car, Standing).place), 12, 27, 92, 40, tint)
    else:
        pen.image("ui/flag", 12, 10, 34, 34, skin.accent)
    pen.text("LAP", right - 70, 15, 70, 14, skin.faint, "right")
    pen.text(lap, right - 70, 35, 70, 24, align="right")

    running = 0.0 if race.start is None else world.play_time - progress.lap_start
    time = progress.last_lap if progress.finished else running
    pen.text(lap_time(max(time, 1e-6))[:-1], 12, 63, 100, 23)
    if race.start is not None and (delta := lap_delta(world, car, track)) is not None:
        pen.text(signed(delta), right - 66, 63, 66, 19, BAD if delta > 0 else GOOD, "right")
    watch = world.find(car, Stopwatch)
    best = watch.best.time if watch else progress.best_lap
    pen.text("BEST", 12, 86, 50, 15, skin.faint)
    pen.text(lap_time(best), right - 110, 86, 110, 16, skin.faint, "right")
