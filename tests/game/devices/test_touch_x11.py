"""Fingers from Xorg's inputtest driver, through the server and the window, into the game."""

import socket
import struct
import subprocess
import time

import pytest

pytest.importorskip("xcffib", reason="these tests drive an X11 window")

WIDTH, HEIGHT = 1024, 768
CONFIGURATION = """
Section "ServerFlags"
  Option "AutoAddDevices" "off"
EndSection
Section "Device"
  Identifier "video"
  Driver "dummy"
  VideoRam 16384
EndSection
Section "Monitor"
  Identifier "monitor"
  HorizSync 30-100
  VertRefresh 50-80
EndSection
Section "Screen"
  Identifier "screen"
  Device "video"
  Monitor "monitor"
  DefaultDepth 24
  SubSection "Display"
    Depth 24
    Modes "1024x768"
    Virtual 1024 768
  EndSubSection
EndSection
Section "InputDevice"
  Identifier "glass"
  Driver "inputtest"
  Option "DeviceType" "Touch"
  Option "TouchCount" "10"
  Option "SocketPath" "{socket}"
EndSection
Section "ServerLayout"
  Identifier "layout"
  Screen "screen"
  InputDevice "glass"
EndSection
"""
BEGIN, UPDATE, END = 18, 19, 20


class Glass:
    """Speaks the driver's protocol, from xf86-input-inputtest-protocol.h."""

    def __init__(self, connection):
        self._connection = connection
        connection.sendall(struct.pack("IIHH", 12, 0, 1, 1))
        connection.recv(12)

    def touch(self, phase, finger, x, y):
        """In the desktop's pixels, from its top left."""
        axes = [x * 65535 / WIDTH, y * 65535 / HEIGHT, *[0] * 126]
        body = struct.pack("III8s4x128d", finger, phase, 0, b"\3", *axes)
        self._connection.sendall(struct.pack("II", 8 + len(body), 6) + body)


@pytest.fixture(scope="module")
def touchscreen(need, tmp_path_factory):
    xorg = need("Xorg", "xserver-xorg-core xserver-xorg-video-dummy")
    folder = tmp_path_factory.mktemp("xorg")
    path = str(folder / "touch")
    (folder / "xorg.conf").write_text(CONFIGURATION.format(socket=path))
    # Relative paths, which are all that Xorg takes from a user who is not root.
    options = "-config xorg.conf -logfile log -displayfd 1 -nolisten tcp -noreset"
    with (
        subprocess.Popen(
            [xorg, *options.split(), "-novtswitch", "-sharevts"],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as server,
        socket.socket(socket.AF_UNIX) as connection,
    ):
        try:
            # The server does not finish starting until its driver has a client.
            while connection.connect_ex(path):
                if server.poll() is not None:
                    need("/nonexistent", "xserver-xorg-video-dummy, and an Xorg that may start")
                time.sleep(0.05)
            connection.settimeout(60)
            glass = Glass(connection)
            glass.display = f":{int(server.stdout.readline())}"
            yield glass
        finally:
            server.terminate()


def pointers(game):
    return game.events("down", "move", "up", "cancel")


def test_two_fingers_steer_and_accelerate_and_neither_is_also_a_click(touchscreen, play):
    game = play(display=touchscreen.display)
    game.wait_for("end")  # touch is loaded after the first frame
    controls = game.state()["screens"]["window"]["controls"]
    spots = [(controls[name]["x"], 480 - controls[name]["y"]) for name in ("throttle", "left")]
    for finger, spot in enumerate(spots, 1):
        touchscreen.touch(BEGIN, finger, *spot)
    game.until(lambda: game.state()["screens"]["window"]["drive"]["steer"] == -1)
    assert game.state()["screens"]["window"]["drive"]["throttle"] == 1
    touchscreen.touch(UPDATE, 1, 700, 400)
    touchscreen.touch(END, 2, *spots[1])
    touchscreen.touch(END, 1, 700, 400)
    game.wait_for("up", 2)
    game.close()
    fingers = [event for event in pointers(game) if "kind" not in event]
    first, second = fingers[0]["id"], fingers[1]["id"]
    assert [(event["type"], event["id"]) for event in fingers] == [
        *[("down", first), ("down", second), ("move", first), ("up", second), ("up", first)]
    ]
    assert (fingers[2]["x"], fingers[2]["y"]) == pytest.approx((700, 80), abs=1)
    assert {event["type"] for event in pointers(game) if "kind" in event} <= {"move"}


def test_ten_fingers_arrive_in_full_screen_too(touchscreen, play):
    game = play(display=touchscreen.display)
    game.wait_for("end")  # touch is loaded after the first frame
    game.xdotool("key F11")
    game.wait_for("screen", 2)
    game.focus()
    for phase in BEGIN, END:
        for finger in range(1, 11):
            touchscreen.touch(phase, finger, 90 * finger, 100)
    game.wait_for("up", 10)
    downs = game.events("down")
    assert [event.get("kind") for event in downs] == [None] * 10
    assert [event["x"] for event in downs] == pytest.approx(range(90, 901, 90), abs=1)
    assert downs[0]["y"] == pytest.approx(HEIGHT - 100, abs=1)
