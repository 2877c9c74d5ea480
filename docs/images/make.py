"""Makes the pictures beside this file: `uv run python docs/images/make.py`. It needs OpenGL.

Pilots drive. Each race is run twice: once to find its liveliest moment, and once to picture it.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from thumbdrive import load_device
from thumbdrive.components import Handling, Motion, Nitro, Pilot, Screen, Seat, SetCamera
from thumbdrive.demo import GAME
from thumbdrive.demo.records import Records
from thumbdrive.devices.opengl import offscreen_context
from thumbdrive.systems import render
from thumbdrive.testing import Rig

FOLDER = Path(__file__).parent
SEARCHED = (10, 30)  # s into the race
FPS, SECONDS = 20, 3.5  # of the animation

context = offscreen_context()  # first, as it chooses how Arcade starts
renderer = render.Renderer(context)


def start(**options: Any) -> Rig:
    rig = Rig(*render.render_systems(), game=GAME, skill="hard", **options)
    for entity, _ in rig.world.each(Records):
        rig.world.set(entity, Records(raced=True))  # so that no hint for beginners is shown
    # Not by the `autopilot` option, which would bring the spectator's tools out.
    for _, seat in rig.world.each(Seat):
        if seat.car is not None:
            rig.world.get(seat.car, Pilot).autopilot = True
    return rig


def liveliness(rig: Rig) -> float:
    """Cars close to the player's count for more if they are sliding or burning nitro."""
    world = rig.world
    motion, own = world.columns(Motion), next(seat.car for _, seat in world.each(Seat) if seat.car)
    row = world.row(own, Motion)
    gaps = np.hypot(motion.x - motion.x[row], motion.y - motion.y[row])
    show = 1 + 2 * world.columns(Handling).skid + world.columns(Nitro).burning
    return float((show / (1 + (gaps / 22) ** 4)).sum())


def at_liveliest(lead: float, **options: Any) -> Rig:
    """A race that stands `lead` seconds before its best moment."""
    with start(**options) as rig:
        rig.wait(SEARCHED[0])
        scores = {}
        while rig.world.time < SEARCHED[1]:
            rig.wait(0.1)
            scores[rig.world.time] = liveliness(rig)
    rig = start(**options)
    rig.wait(max(scores, key=scores.__getitem__) - lead - rig.world.time)
    return rig


def picture(rig: Rig, scale: float = 1) -> Image.Image:
    rig.session.present()
    screen = rig.world.get(rig.screen, Screen)
    size = round(screen.width * scale), round(screen.height * scale)
    return renderer.picture(rig.world, screen.name, 1.0, size)


def race() -> Image.Image:
    with at_liveliest(0, scene="race", track="harbour") as rig:
        return picture(rig)


def split() -> Image.Image:
    cars = {"wasd": "sport", "arrows": "rally", "pad-0": "truck", "pad-1": "sport"}
    players = [{"device": device, "car": car} for device, car in cars.items()]
    options = {"track": "glacier", "rivals": 4, "extra": {"players": players}}
    with at_liveliest(1, scene="multiplayer", **options) as rig:
        rig.send(*(SetCamera("chase", screen=pane) for pane in ("pane-2", "pane-3")))
        rig.wait(1)
        return picture(rig).quantize(kmeans=2)


def phone() -> Image.Image:
    """Two thumbs on the wheel and the throttle, in the outline of a phone."""
    device, scale, bezel = load_device("notch").report(), 0.5, 16
    with at_liveliest(0.2, scene="race", track="canyon", device=device, controller="wheel") as rig:
        x, y, width, height = rig.placed("wheel").rect
        thumbs = [rig.touch(x + width * 0.9, y + height * 0.6), rig.touch("throttle")]
        rig.wait(0.15)
        thumbs[0].move_by(0, -height * 0.2)
        rig.wait(0.05)
        view = picture(rig, scale)
    pen = ImageDraw.Draw(view, "RGBA")
    for thumb in thumbs:
        at = thumb.x * scale, view.height - thumb.y * scale
        pen.circle(at, 28, (255, 255, 255, 110), (255, 255, 255, 230), 3)

    size = view.width + 2 * bezel, view.height + 2 * bezel
    body = Image.new("RGB", size, (12, 13, 18))
    body.paste(view, (bezel, bezel), rounded(view.size, 46))
    notch = (0, size[1] / 2 - 80, bezel + 40, size[1] / 2 + 80)
    ImageDraw.Draw(body).rounded_rectangle(notch, 22, (12, 13, 18))
    # A palette takes a third of the room. Its last entry is for the corners.
    body = body.quantize(255, kmeans=2)
    body.putpalette([*(body.getpalette() or ()), 0, 0, 0])
    body.paste(255, mask=rounded(size, 46 + bezel).point(lambda cover: 255 * (cover < 128)))
    body.info["transparency"] = 255
    return body


def rounded(size: tuple[int, int], radius: int) -> Image.Image:
    """A smooth mask."""
    mask = Image.new("L", (4 * size[0], 4 * size[1]))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 4 * radius, 255)
    return mask.reduce(4)


def animation() -> list[Image.Image]:
    frames = []
    with at_liveliest(SECONDS - 1, scene="race", track="harbour") as rig:
        for _ in range(round(FPS * SECONDS)):
            rig.wait(1 / FPS)
            frames.append(picture(rig, 0.5))
    return frames


if __name__ == "__main__":
    stills: tuple[Callable[[], Image.Image], ...] = (race, split, phone)
    for make in stills:
        make().save(FOLDER / f"{make.__name__}.png", optimize=True)
    first, *rest = animation()
    first.save(
        FOLDER / "race.webp",
        save_all=True,
        append_images=rest,
        duration=1000 // FPS,
        quality=20,
        method=6,
    )
