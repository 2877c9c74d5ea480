"""The controls and gestures in a plain Arcade view, in a real window."""

PROGRAM = """
import arcade, json
from thumbdrive.devices.overlay import TouchOverlay

class Level(arcade.View):
    def __init__(self, name):
        super().__init__()
        self.name, self.touch = name, TouchOverlay(self, controller="joystick")

    def on_update(self, seconds):
        for gesture in self.touch.update(seconds):
            print(json.dumps([self.name, type(gesture).__name__, gesture.x, gesture.y]))
        print(json.dumps([self.name, "steer", self.touch.drive.steer]))
        print(json.dumps([self.name, "stick", *self.touch.stick]))

    def on_draw(self):
        self.clear()
        self.touch.draw()
        print(json.dumps([self.name, "drawn", max(arcade.get_pixel(84, 84)[:3]) > 0]))

    def on_key_press(self, symbol, _):
        if symbol == arcade.key.N:
            self.window.show_view(levels[self is levels[0]])

window = arcade.Window(640, 400, antialiasing=False)
levels = [Level("first"), Level("second")]
window.run(levels[0])
"""


def last(program, what):
    return next((line for line in reversed(program.output) if line[1] == what), None)


def test_the_stick_steers_and_only_presses_beside_it_are_gestures(launch):
    view = launch("-c", PROGRAM)
    view.until(lambda: last(view, "drawn") == ["first", "drawn", True])
    view.xdotool("mousemove 84 315 mousedown 1 mousemove 120 315")
    view.until(lambda: last(view, "steer") == ["first", "steer", 0.5])
    view.xdotool("mousemove 84 200")
    view.until(lambda: last(view, "stick") == ["first", "stick", 0, 1])
    view.xdotool("mouseup 1 mousemove 300 99 click 1")
    view.until(lambda: last(view, "Tap"))
    gestures = [line for line in view.output if line[1] not in ("steer", "stick", "drawn")]
    assert gestures == [["first", "Tap", 300, 300]]


def test_a_hidden_view_lets_go_and_hears_nothing(launch):
    view = launch("-c", PROGRAM)
    view.until(lambda: last(view, "drawn"))
    view.xdotool("keydown d")
    view.until(lambda: last(view, "steer") == ["first", "steer", 1])
    view.xdotool("key n")
    view.until(lambda: last(view, "steer") == ["second", "steer", 0])
    view.xdotool("keyup d mousemove 300 99 click 1")
    view.until(lambda: last(view, "Tap"))
    view.xdotool("key n")
    view.until(lambda: last(view, "steer") == ["first", "steer", 0])
    assert [line[0] for line in view.output if line[1] == "Tap"] == ["second"]
