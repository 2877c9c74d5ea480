"""Touch in a plain Arcade view, with no car: steer a ball, tap to drop a mark, pinch to resize.

python examples/plain_view.py
"""

import arcade

from thumbdrive import TouchOverlay
from thumbdrive.components import Pinch, Tap

SPEED = 400  # pixels a second


class BallView(arcade.View):
    def __init__(self) -> None:
        super().__init__(background_color=arcade.color.DARK_SLATE_GRAY)
        self.touch = TouchOverlay(self, controller="joystick")
        self.x, self.y, self.radius = self.center_x, self.center_y, 30.0
        self.marks: list[tuple[float, float]] = []

    def on_update(self, delta_time: float) -> None:
        for gesture in self.touch.update(delta_time):
            if isinstance(gesture, Tap):
                self.marks.append((gesture.x, gesture.y))
            elif isinstance(gesture, Pinch):
                self.radius *= gesture.ratio
        across, up = self.touch.stick
        self.x += across * SPEED * delta_time
        self.y += up * SPEED * delta_time

    def on_draw(self) -> None:
        self.clear()
        arcade.draw_points(self.marks, arcade.color.WHITE, 10)
        arcade.draw_circle_filled(self.x, self.y, self.radius, arcade.color.AMBER)
        self.touch.draw()


if __name__ == "__main__":
    arcade.Window(960, 540, "Touch in a plain view").run(BallView())
