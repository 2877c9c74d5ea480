import math

import numpy as np
import PIL.Image
import pytest

from thumbdrive.components import PROP_KINDS, Box, DisplayList, Image, Line, Screen, Text
from thumbdrive.systems import World
from thumbdrive.systems.render import ImageError

BLACK, RED, BLUE = (0, 0, 0, 255), (255, 0, 0, 255), (0, 0, 255, 255)


def drawn(renderer, *items, density=1):
    """Indexed [x, y] from the bottom left, on black, for a 200 x 100 screen."""
    with World() as world:
        world.spawn(
            Screen(width=200, height=100),
            DisplayList([Box(100, 50, 200, 100, BLACK, z=-9), *items]),
        )
        picture = renderer.picture(world, "window", 1, (200 * density, 100 * density))
    return np.asarray(picture).astype(int)[::-1].transpose(1, 0, 2)


def extent(pixels):
    xs, ys = (pixels.max(axis=2) > 127).nonzero()
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


def greys(pixels):
    return ((pixels[..., 0] > 20) & (pixels[..., 0] < 235)).sum()


def test_a_box_has_sharp_edges_even_off_the_pixel_grid(renderer):
    pixels = drawn(renderer, Box(50.3, 30.3, 40, 20))
    assert extent(pixels) == (30, 20, 70, 40)
    assert set(np.unique(pixels)) == {0, 255}


@pytest.mark.parametrize("density", [1, 3])
def test_a_circle_has_its_true_area_and_a_rim_one_pixel_soft(renderer, density):
    pixels, radius = drawn(renderer, Box(100, 50, 60, 60, radius=30), density=density), 30 * density
    assert pixels[..., 0].sum() / 255 == pytest.approx(math.pi * radius**2, rel=0.002)
    assert 0.6 < greys(pixels) / (2 * math.pi * radius) < 1.1


def test_an_outline_lies_just_inside_the_edge(renderer):
    pixels = drawn(renderer, Box(100, 50, 40, 20, outline=2))
    assert pixels[78:84, 50, 0].tolist() == [0, 0, 255, 255, 0, 0]


def test_angles_are_counter_clockwise(renderer):
    pixels = drawn(renderer, Box(100, 50, 80, 6, angle=45))
    assert (pixels[120, 70, 0], pixels[120, 30, 0]) == (255, 0)


def test_items_are_drawn_by_z_and_then_in_order(renderer):
    assert drawn(renderer, Box(9, 9, 9, 9, RED, z=1), Box(9, 9, 9, 9, BLUE))[9, 9, 0] == 255
    assert drawn(renderer, Box(9, 9, 9, 9, RED), Box(9, 9, 900, 900, BLUE))[9, 9, 0] == 0


def test_a_translucent_line_is_no_darker_at_its_joints(renderer):
    points = ((20, 20), (100, 80), (180, 20), (100, 30), (20, 20))
    pixels = drawn(renderer, Line(points[:3], 12, (255, 255, 255, 128)))[..., 0]
    assert pixels.max() == 128
    assert (pixels[96:104, 77:82] == 128).all()
    assert pixels[16, 17] == 128  # the round end


def test_a_line_of_one_point_is_a_dot_and_of_none_is_nothing(renderer):
    assert extent(drawn(renderer, Line(((50, 50), (50, 50)), 10))) == (45, 45, 55, 55)
    assert not drawn(renderer, Line((), 10)).any()


@pytest.mark.parametrize(("align", "left"), [("left", 40), ("centre", 86), ("right", 131)])
def test_text_is_aligned_and_its_capitals_are_centred(renderer, align, left):
    x0, y0, _, y1 = extent(drawn(renderer, Text("H", 100, 50, 120, 60, 40, align=align)))
    assert x0 == pytest.approx(left, abs=1.5)
    assert (y0, y1) == (pytest.approx(36, abs=1), pytest.approx(64, abs=1))


def test_text_shrinks_to_fit(renderer):
    x0, _, x1, _ = extent(drawn(renderer, Text("Much too long", 100, 50, 100, 60, 50)))
    assert (x0, x1) == (pytest.approx(50, abs=2), pytest.approx(150, abs=2))
    _, y0, _, y1 = extent(drawn(renderer, Text("A\nB\nC", 100, 50, 100, 40, 50)))
    assert 30 <= y0 < 34
    assert 66 < y1 <= 70


def test_large_text_is_as_sharp_as_small(renderer):
    for density in (1, 8):
        pixels = drawn(renderer, Text("I", 100, 50, 90, 90, 80), density=density)
        _, y0, _, y1 = extent(pixels)
        assert 1 < greys(pixels[:, y0 + 4 : y1 - 4]) / (y1 - y0 - 8) < 2.4


@pytest.mark.parametrize(
    "name", ["世界", "🏎️💨", "مرحبا", "Z\u0351\u036b\u0343", "a\x00\t\u202e\ud800b"]
)
def test_any_name_shows_something(renderer, name):
    assert drawn(renderer, Text(name, 100, 50, 180, 40, 30)).max() > 200


def test_an_accent_is_the_same_joined_or_apart(renderer):
    joined, apart = (
        drawn(renderer, Text(name, 99, 50, 99, 50, 40)) for name in ("\xe9", "e\u0301")
    )
    assert (joined == apart).all()


def test_items_with_no_size_or_no_place_draw_nothing(renderer):
    nothing = [
        Box(9, 9, 0, 9),
        Box(math.nan, 9, 9, 9),
        Text("", 9, 9, 9, 9),
        Text("a", 9, 9, 9, 9, 0),
    ]
    assert not drawn(renderer, *nothing, Image("ui/play", 9, 9, -1, math.inf)).any()


def test_a_games_own_png_is_upright_tinted_and_has_no_fringe(renderer, tmp_path):
    image = PIL.Image.new("RGBA", (4, 4), (0, 255, 0, 0))
    image.paste((255, 0, 255, 255), (0, 0, 2, 2))
    image.save(path := tmp_path / "corner.png")
    pixels = drawn(renderer, Image(str(path), 100, 50, 80, 80, (255, 255, 128, 255)))
    assert pixels[70, 80].tolist() == [255, 0, 128]
    assert not pixels[70, 20].any()
    assert not pixels[..., 1].any()


def test_a_missing_or_broken_image_is_named(renderer, tmp_path):
    (broken := tmp_path / "broken.png").write_text("not a picture")
    for name in ("ui/no-such-icon", str(broken), str(tmp_path / "gone.png")):
        with pytest.raises(ImageError, match=name):
            drawn(renderer, Image(name, 9, 9, 9, 9))


def test_every_kind_of_prop_has_an_icon(renderer):
    for name in PROP_KINDS:
        assert drawn(renderer, Image(f"props/{name}", 100, 50, 64, 64)).max() > 100


def test_what_is_drawn_survives_the_atlas_growing_and_starting_afresh(renderer):
    renderer = type(renderer)(renderer.ctx)
    items = Text("Lap 1", 60, 50, 99, 50, 30), Image("ui/flag", 150, 50, 50, 50)
    before = drawn(renderer, *items)
    for name in ("left", "right", "play", "pause", "plus", "minus", "check", "close", "save"):
        drawn(renderer, *(Image(f"ui/{name}", 9, 9, 1.3**n, 1.3**n) for n in range(8, 24)))
        drawn(
            renderer,
            *(Image("ui/logo", 9, 9, 1.3**n, 9) for n in range(8, 30)),
            Image("ui/wheel", 9, 9, 500, 9),
        )
        assert abs(drawn(renderer, *items) - before).max() <= 1
    assert renderer._painter.atlas.generation > 0


def test_a_malformed_item_is_named(renderer):
    for item in (Box(9, 9, 9, 9, (255, 0, 0)), Line([(0, 0), (9, 9)]), Text(7, 9, 9, 9, 9)):
        with pytest.raises(TypeError, match=f"Cannot draw {type(item).__name__}"):
            drawn(renderer, item)
