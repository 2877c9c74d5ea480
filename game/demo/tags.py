"""Marks over the players' cars, so that each can find their own in the pack."""

from thumbdrive import World, to_screen
from thumbdrive.components import Camera, Car, Image, Motion, Rect, Screen
from thumbdrive.demo.pen import GLASS, Pen
from thumbdrive.demo.standings import driver


def draw_tag(pen: Pen, world: World, view: int, entity: int, named: bool) -> None:
    """The driver's name, or else only a pointer. The pen gives the scale and depth."""
    screen, camera = world.get(view, Screen), world.find(view, Camera) or Camera()
    car, motion, scale = world.get(entity, Car), world.get(entity, Motion), pen.scale
    x, y = to_screen(camera, screen, motion.x, motion.y)
    y += 0.55 * car.model.length * screen.height / camera.distance
    if not named:
        for side, tint in ((22 * scale, GLASS), (14 * scale, pen.skin.text)):
            pen.items.append(Image("ui/play", x, y + 8 * scale, side, side, tint, -90, pen.z))
        return
    width = min(20 + 9 * len(driver(car)), 110)
    rect = Rect(x - width * scale / 2, y, width * scale, 22 * scale)
    pen = Pen(pen.items, rect, scale, pen.z, pen.skin)
    pen.plate(car.colour, 11)
    pen.text(driver(car), 6, 11, width - 12, 15, pen.skin.on_accent, "centre")
