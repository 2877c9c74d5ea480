import cmath
import math

import pytest

from thumbdrive.components import Motion, PadAxis, Progress
from thumbdrive.demo import GAME

RADIUS = 32


@pytest.fixture
def demo(make_rig):
    return lambda *systems, **options: make_rig(*systems, game=GAME, **options)


@pytest.fixture
def ring(tmp_path):
    """A track that takes a few seconds to lap."""
    points = (cmath.rect(RADIUS, math.tau * index / 24) for index in range(24))
    centre = ", ".join(f"[{point.real:.2f}, {point.imag:.2f}]" for point in points)
    path = tmp_path / "ring.toml"
    path.write_text(f"# Mine.\nwidth = 14\ncentre = [{centre}]\n")
    return path


@pytest.fixture
def on_ring(demo, ring, tmp_path):
    """A time trial with saved data, at a low tick rate so that laps are quick to run."""
    usual = {"scene": "trial", "laps": 1, "tick_rate": 30, "data_dir": tmp_path / "data"}
    return lambda *systems, **options: demo(*systems, **usual | {"track": str(ring)} | options)


@pytest.fixture
def drive_lap():
    """Drives on round the ring with a gamepad, as a player would, until a lap is done."""

    def drive(rig, speed=18, car=None, pad=0):
        car = car or rig.car
        motion, progress = rig.world.get(car, Motion), rig.world.get(car, Progress)
        laps = progress.laps
        for _ in range(rig.session.ticks_in(40)):
            here = complex(motion.x, motion.y)
            aim = cmath.rect(RADIUS, cmath.phase(here) + 0.45) - here
            error = cmath.phase(aim / cmath.rect(1, math.radians(motion.heading)))
            rig.send(
                PadAxis(pad, "left_x", min(max(-3 * error, -1), 1)),
                PadAxis(pad, "right_trigger", float(math.hypot(motion.vx, motion.vy) < speed)),
            )
            rig.step()
            if progress.laps > laps:
                return progress.last_lap
        raise AssertionError("the lap was never finished")

    return drive
