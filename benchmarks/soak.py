"""Two simulated hours of the demo, drawn now and then: memory and every kind of object stay flat.

Each two-minute round changes scene four times, has phones join, drive and leave, and builds and
demolishes. It is measured at the same point of each round, once the caches have filled.
"""

import gc
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import esper
import pymunk

from benchmarks.harness import Result
from thumbdrive import shipped
from thumbdrive.components import Arm, ChangeScene, Leave
from thumbdrive.demo import GAME
from thumbdrive.devices.opengl import offscreen_context
from thumbdrive.systems.render import render_systems
from thumbdrive.testing import Rig

ROUNDS, WARM_UP = 60, 8


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20


class Soak:
    def __init__(self, rig: Rig) -> None:
        self.rig, self.chance = rig, random.Random(0)
        self.context = offscreen_context()
        # Only now, as Arcade decides when it is imported whether it needs a display.
        from thumbdrive.systems.render import Renderer

        self.renderer = Renderer(self.context)

    def play(self, seconds: int) -> None:
        for _ in range(seconds // 2):
            self.rig.wait(2)
            self.rig.session.present()
            self.renderer.picture(self.rig.world, "window", 0, (320, 180))
            self.rig.forget()

    def round(self, number: int) -> None:
        rig, tracks = self.rig, shipped("tracks")
        rig.send(ChangeScene("menu"))
        self.play(10)
        rig.send(ChangeScene("sandbox"))
        for guest in range(1, 5):
            rig.session.join(f"phone-{guest}", f"Guest {number}", f"device-{guest}")
        self.play(2)
        phones = [rig.on(f"phone-{guest}") for guest in range(1, 5)]
        for phone in phones:
            phone.touch("throttle")
        spots = [(self.chance.uniform(300, 980), self.chance.uniform(200, 560)) for _ in range(40)]
        for mode in ("build", "demolish"):
            rig.send(Arm(mode))
            for spot in spots:
                rig.tap(*spot)
            self.play(8)
        race = {"track": tracks[number % len(tracks)], "autopilot": True}
        rig.send(ChangeScene("race", race))
        self.play(60)
        for phone in phones:
            phone.send(Leave())
        self.play(20)
        rig.send(ChangeScene("race", {"track": tracks[0]}))
        self.play(10)

    def census(self) -> dict[str, float]:
        gc.collect()
        self.context.gc()
        objects, stats = gc.get_objects(), self.context.stats
        kinds = ("buffer", "texture", "framebuffer", "vertex_array", "program")
        self.rig.world.exists(1)  # Makes this world esper's current one.
        return {
            "Resident memory, MB": resident_mb(),
            "Python objects": len(objects),
            "Worlds": len(esper.list_worlds()),
            "Entities": len(list(esper.get_entities())),
            "Bodies and shapes": sum(type(o) in _PHYSICAL for o in objects),
            "GL objects": sum(made - freed for made, freed in (getattr(stats, k) for k in kinds)),
        }


_PHYSICAL = (pymunk.Body, pymunk.Segment, pymunk.Poly, pymunk.Circle)


def run() -> Iterator[Result]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Rig(
            *render_systems(), game=GAME, data_dir=Path(folder), record=Path(folder, "soak.jsonl")
        ) as rig,
    ):
        soak = Soak(rig)
        for number in range(ROUNDS):
            soak.round(number)
            if number == WARM_UP - 1:
                before = soak.census()
        yield Result("Simulated time", rig.session.state()["t"] / 3600, "h")
        for name, after in soak.census().items():
            note = f"{before[name]:,.0f}, then {after:,.0f}"
            yield Result(
                f"{name}: end against warm", after / before[name], "x", at_most=1.05, note=note
            )
