"""A ratio means something only if the peers do the same work."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.cars import circling, drifting, piled_up, plain_loop, sandbox
from benchmarks.peers import Controls
from thumbdrive.components import Car, Collision, Motion
from thumbdrive.files.cars import load_car

REVERSING = [(load_car("truck"), 200, 0, 45, Controls(steer=-0.5, brake=1))]


@pytest.mark.parametrize("cars", [circling(2), drifting(2), REVERSING])
def test_the_plain_loop_drives_the_same_paths(cars):
    with sandbox(cars) as session, closing(plain_loop(cars)) as loop:
        motion = session.world.get(session.world.named(Car, "car-0"), Motion)
        for _ in range(480):
            session.step()
            loop.step()
            # It moves at each tick's last velocity, not its mean, so it runs half a tick ahead.
            assert loop.space.bodies[0].position.get_distance((motion.x, motion.y)) < 0.4
        assert loop.space.bodies[0].position.get_distance(cars[0][1:3]) > 10


def test_the_plain_loop_reports_the_same_hit():
    cars = [(model, x + (x - 500) / 2, *rest) for model, x, *rest in piled_up(2)]
    ours, theirs = [], []
    with sandbox(cars) as session, closing(plain_loop(cars)) as loop:
        for _ in range(120):
            session.step()
            loop.step()
            ours += [hit.speed for hit in session.world.events(Collision)]
            theirs += [speed for _, _, speed in loop.hits]
    assert len(ours) == 2 and ours == pytest.approx(theirs, rel=0.05)


ARCADE = """
from benchmarks.cars import drifting, plain_loop
from benchmarks.peers_arcade import ArcadeLoop
(car,) = drifting(1)
plain, engine = plain_loop([car]), ArcadeLoop()
body = engine.add_car(*car)
for _ in range(480):
    plain.step()
    engine.step()
(sprite,) = engine.engine.sprites
print(plain.space.bodies[0].position.get_distance(sprite.position), body.velocity.length)
"""


def test_arcades_engine_drives_the_same_path_as_the_plain_loop():
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", ARCADE], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    gap, speed = map(float, done.stdout.split())
    assert gap < 1e-6 and speed > 10
