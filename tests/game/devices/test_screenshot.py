import json
import sys

import numpy as np
import pytest
from PIL import Image

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11 and Mesa")


@pytest.fixture
def trace(tmp_path):
    lines = [
        {"format": "thumbdrive-trace", "version": 1, "scene": "sandbox", "duration": 0.1},
        {"t": 0, "type": "screen", "width": 800, "height": 360, "dpi": 160},
    ]
    (tmp_path / "trace.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return "trace.jsonl"


def refusal(done):
    assert done.returncode == 2, done.stderr
    assert "Traceback" not in done.stderr
    return " ".join(done.stderr.split())


def test_a_screenshot_is_the_same_with_a_display_and_without(thumbdrive, trace, tmp_path, display):
    pictures = []
    for environment in ({}, {"DISPLAY": display}):
        done = thumbdrive("replay", trace, "--screenshot", "shot.png", **environment)
        assert done.returncode == 0, done.stderr
        pictures.append(np.asarray(Image.open(tmp_path / "shot.png")).astype(int))
    assert pictures[0].shape == (360, 800, 3)
    assert np.ptp(pictures[0][165:195, 392:408], axis=2).max() > 120  # the car's paint
    assert abs(pictures[0] - pictures[1]).max() <= 2


def test_a_screenshot_needs_no_working_display(thumbdrive, trace, tmp_path):
    done = thumbdrive("replay", trace, "--screenshot", "shot.png", DISPLAY=":nonsense")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "shot.png").exists()


def test_a_screenshot_that_cannot_be_written_names_the_file(thumbdrive, trace):
    assert "nowhere/shot.png" in refusal(
        thumbdrive("replay", trace, "--screenshot", "nowhere/shot.png")
    )


@pytest.mark.parametrize("environment", [{}, {"DISPLAY": ":nonsense"}])
def test_with_no_display_playing_says_what_to_do(thumbdrive, environment):
    assert "add --headless" in refusal(thumbdrive("play", "--scene", "sandbox", **environment))


def test_an_old_driver_is_explained(thumbdrive, trace, display):
    old = {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    assert "OpenGL 3.3" in refusal(thumbdrive("play", "--scene", "sandbox", DISPLAY=display, **old))
    assert "OpenGL 3.3" in refusal(thumbdrive("replay", trace, "--screenshot", "a.png", **old))
