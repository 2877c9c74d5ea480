import gc
from dataclasses import replace

import numpy as np
import PIL.Image
import pytest

from thumbdrive.components import (
    ICE,
    PROP_KINDS,
    Box,
    Camera,
    Car,
    CarModel,
    Decal,
    DisplayList,
    DriveInput,
    LastPose,
    Motion,
    Nitro,
    Pane,
    Patch,
    Paused,
    Prop,
    PropKind,
    Screen,
    Selection,
    Tiles,
    View,
    Wall,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.camera.projection import lean, to_screen
from thumbdrive.systems.driving import spawn_car
from thumbdrive.systems.race import TrackPlan, build_track, spawn_track
from thumbdrive.systems.render import render_systems
from thumbdrive.systems.render.effects import SkidMarks, Smoke

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)


class Studio:
    """A world with one small screen, and ways to look at it."""

    def __init__(self, renderer, *systems, **camera):
        self.renderer, self.world = renderer, World(*render_systems(), *systems)
        self.screen = self.world.spawn(Screen(width=320, height=200), DisplayList())
        self.look(**camera)

    def look(self, x=0, y=0, distance=20, angle=0):
        self.camera = Camera(x, y, distance, angle)
        self.world.set(self.screen, self.camera)

    def pixels(self, alpha=1.0):
        picture = self.renderer.picture(self.world, "window", alpha, (320, 200))
        return np.asarray(picture).astype(int)[::-1].transpose(1, 0, 2)

    def pixel(self, x, y):
        return to_screen(self.camera, self.world.get(self.screen, Screen), x, y)

    def colour(self, x, y):
        return self.pixels()[tuple(map(int, self.pixel(x, y)))].tolist()

    def car(self, x=0, y=0, heading=0, colour=RED, model=None):
        return spawn_car(self.world, model or CarModel(), "car", x, y, heading, colour=colour)


def where(pixels, channel):
    """Where one of red, green and blue stands out."""
    return pixels[..., channel] > np.delete(pixels, channel, 2).max(axis=2) + 90


def middle(mask):
    return [(axis.min() + axis.max() + 1) / 2 for axis in mask.nonzero()]


def solid(tmp_path, tint):
    PIL.Image.new("RGBA", (8, 8), tint).save(path := tmp_path / f"{tint[:3]}.png")
    return str(path)


def square(**plan):
    return build_track(
        TrackPlan(points=[(0, 0), (200, 0), (200, 200), (-200, 200), (-200, 0)], **plan)
    )


def test_a_car_is_drawn_at_its_size_where_the_camera_projects_it(renderer, tmp_path):
    studio = Studio(renderer, x=1000, y=-500, angle=30)
    studio.car(1005, -498, 30, model=CarModel(image=solid(tmp_path, GREEN)))
    seen = where(studio.pixels(), 1)
    assert middle(seen) == pytest.approx(studio.pixel(1005, -498), abs=1)
    assert seen.sum() == pytest.approx(44 * 18, rel=0.06)


def test_a_cars_colour_tints_its_paint_and_leaves_its_stripes(renderer):
    studio = Studio(renderer, distance=8)
    car = studio.car(colour=BLUE)
    assert studio.colour(-0.35, 0.4) == pytest.approx([0, 0, 250], abs=25)
    assert min(studio.colour(-0.35, 0.12)) > 200
    studio.world.update(car, Car, colour=GREEN)
    assert studio.colour(-0.35, 0.4) == pytest.approx([0, 250, 0], abs=25)


def test_cars_keep_their_colours_when_another_is_removed(renderer):
    studio = Studio(renderer)
    first = studio.car(-8, colour=GREEN)
    studio.car(8, colour=BLUE)
    studio.pixels()
    studio.world.despawn(first)
    pixels = studio.pixels()
    assert not where(pixels, 1).any()
    assert middle(where(pixels, 2))[0] == pytest.approx(240, abs=2)


def test_a_car_is_drawn_between_ticks_but_holds_still_in_a_pause(renderer):
    studio = Studio(renderer)
    car = studio.car(colour=BLUE)
    studio.world.get(car, Motion).x, studio.world.get(car, LastPose).x = 4, -4
    assert middle(where(studio.pixels(0.25), 2))[0] == pytest.approx(140, abs=2)
    studio.world.spawn(Paused())
    assert (studio.pixels(0.25) == studio.pixels(0.9)).all()


def test_braking_and_nitro_light_up_behind_the_car(renderer):
    studio = Studio(renderer)
    car = studio.car(colour=GREEN)
    plain = studio.pixels()
    studio.world.set(car, DriveInput(brake=1))
    assert middle(where(studio.pixels() - plain, 0))[0] == pytest.approx(138, abs=4)
    studio.world.set(car, Nitro(burning=1))
    assert 100 < middle(where(studio.pixels(), 2) | (studio.pixels()[..., 2] > 240))[0] < 135


def test_the_sandbox_shows_motion_however_far_out(renderer):
    studio = Studio(renderer, x=20_000, y=-20_000)
    assert min(studio.colour(20_000, -20_000)) > 150
    assert max(studio.colour(20_005, -20_005)) < 130


@pytest.mark.parametrize(("distance", "angle"), [(30, 0), (70, 140)])
def test_a_tall_props_top_is_where_picking_expects_it(renderer, tmp_path, distance, angle):
    studio = Studio(renderer, x=1, y=2, distance=distance, angle=angle)
    mast = PropKind("mast", radius=0.3, height=12, crown=1.5, image=solid(tmp_path, GREEN))
    studio.world.spawn(Prop("mast", mast, 9, 6))
    slant = lean(studio.camera, 12)
    top = studio.pixel(9 + 8 * slant, 6 + 4 * slant)
    assert middle(where(studio.pixels(), 1)) == pytest.approx(top, abs=1)


def test_a_building_shows_the_wall_that_faces_the_camera(renderer):
    studio = Studio(renderer, distance=40)
    studio.world.spawn(Prop("house", PROP_KINDS["house"], 20, 0))
    red, green, blue = studio.colour(15.5, 1.3)
    assert red > green > blue > 150


def test_props_come_move_and_go_for_every_renderer_of_a_world(renderer, tmp_path):
    studio, other = Studio(renderer), type(renderer)(renderer.ctx)
    kind = PropKind("crate", radius=1, image=solid(tmp_path, GREEN))
    empty = studio.pixels()
    props = [studio.world.spawn(Prop(f"crate-{x}", kind, x, 0)) for x in range(0, 4000, 40)]
    assert middle(where(studio.pixels(), 1)) == [160, 100]
    studio.world.update(props[0], Prop, y=5)
    studio.pixels()
    studio.renderer = other
    assert middle(where(studio.pixels(), 1)) == [160, 150]
    studio.world.despawn(props[0])
    assert (studio.pixels() == empty).all()
    studio.world.spawn(Prop("again", kind, -5, 0))
    assert middle(where(studio.pixels(), 1)) == [110, 100]


def test_a_free_standing_wall_comes_and_goes(renderer):
    studio = Studio(renderer)
    empty = studio.pixels()
    wall = studio.world.spawn(Wall(((-8, 5), (8, 5), (8, 5), (8, -5))))
    post = studio.world.spawn(Wall(((-5, -5),)))
    for spot in ((-8.2, 5), (3, 5), (8, -3), (-5.2, -5)):
        assert studio.colour(*spot)[0] > 200
    studio.world.despawn(wall)
    studio.world.despawn(post)
    assert (studio.pixels() == empty).all()


def test_the_selected_thing_is_outlined(renderer):
    studio = Studio(renderer)
    things = {
        (-8, 4): studio.car(-8, 4),
        (7, -6): studio.world.spawn(Prop("c", PROP_KINDS["cone"], 7, -6)),
    }
    plain = studio.pixels()
    for spot, thing in things.items():
        for selection in (Selection(selected=thing), Selection(hovered=thing)):
            studio.world.set(studio.screen, selection)
            lit = (studio.pixels() - plain)[..., 0] > 80
            assert middle(lit) == pytest.approx(studio.pixel(*spot), abs=1)
    studio.world.despawn(thing)
    assert studio.colour(7, -5) == plain[230, 50].tolist()


def test_a_decal_is_drawn_between_ticks(renderer, tmp_path):
    studio = Studio(renderer)
    studio.world.spawn(Decal(solid(tmp_path, GREEN), 4, 0, 4, 1, heading=-179, last=(0, 0, 179)))
    seen = where(studio.pixels(0.5), 1)
    assert middle(seen) == [180, 100]
    assert seen.any(axis=1).sum() == 40


def test_marks_and_smoke_show_and_then_fade(renderer):
    studio = Studio(renderer)
    empty = studio.pixels()
    studio.world.resource(SkidMarks).add(2 + 5j, 6 + 5j, 1, BLUE, now=0)
    studio.world.resource(Smoke).add(-5 - 5j, 0j, (3, 3), GREEN, now=0, life=1)
    assert studio.colour(4, 5) == [0, 0, 255]
    assert studio.colour(-5, -5) == [0, 255, 0]
    studio.world.played_ticks += 120 * 60
    assert (studio.pixels() == empty).all()


@pytest.mark.parametrize(
    ("theme", "verge"),
    [("meadow", (100, 170, 75)), ("desert", (225, 185, 125)), ("snow", (225, 235, 248))],
)
def test_a_track_has_road_verge_walls_and_a_start_line(renderer, theme, verge):
    studio, track = Studio(renderer, distance=40), square(theme=theme)
    spawn_track(studio.world, track)
    start = studio.pixels()[154:166, 80:120]
    assert start.min() < 40
    assert start.max() > 230
    node = len(track.centre) // 2
    (x, y), edge, wall = track.centre[node], track.left.width[node], track.left.wall[node]
    studio.look(x, y, distance=40)
    assert studio.colour(x, y + 3) == pytest.approx([88, 94, 108], abs=22)
    assert studio.colour(x, y - (edge + wall) / 2) == pytest.approx(verge, abs=35)
    barrier = studio.pixels()[:, int(studio.pixel(x, y - wall)[1])]
    assert np.ptp(barrier[:, 2]) > 100


def test_the_road_is_there_all_the_way_round(renderer):
    studio, track = Studio(renderer), square()
    spawn_track(studio.world, track)
    for node in range(8, len(track.centre) - 2, 7):
        studio.look(*track.centre[node], distance=8, angle=node * 37)
        assert not (studio.pixels()[100:220, 40:160] @ [0, 1, -1] > 30).any()


def test_patches_water_and_tiles_are_drawn_in_their_layers(renderer, tmp_path):
    tileset = PIL.Image.new("RGB", (16, 8), "red")
    tileset.paste("blue", (8, 0, 16, 4))
    tileset.paste("lime", (8, 4, 16, 8))
    tileset.save(tmp_path / "tiles.png")
    corners = np.array([[(60, 30), (80, 30), (80, -30), (60, -30)]], float)
    bay = np.array([(20, -4), (40, -4), (40, 4), (34, 4), (30, -2), (26, 4), (20, 4)], float)
    track = replace(
        square(),
        patches=(Patch(ICE, bay),),
        water=(np.array([(20, 20), (50, 20), (50, 40), (20, 40)], float),),
        tiles=(Tiles(tmp_path / "tiles.png", np.array([[8, 0, 8, 8]]), corners),),
    )
    studio = Studio(renderer, x=50, distance=80)
    studio.world.spawn(track)
    assert studio.colour(23, 0)[2] > 200
    assert studio.colour(30, 3)[2] < 130  # the patch's notch
    assert studio.colour(35, 30) == pytest.approx([45, 138, 185], abs=45)
    assert [studio.colour(60.5, y) for y in (22, -22)] == [[0, 0, 255], [0, 255, 0]]
    assert studio.colour(70, 3) == pytest.approx([88, 94, 108], abs=22)


def test_a_users_system_draws_in_metres_under_or_over_the_cars(renderer):
    import arcade

    views = []

    @system(Stage.RENDER, before="draw_cars")
    def under(world):
        with arcade.Camera2D().activate():
            views.append((world.resource(View).screen, world.resource(View).alpha))
        arcade.draw_lrbt_rectangle_filled(100, 108, 50, 54, GREEN)

    @system(Stage.RENDER)
    def over(world):
        arcade.draw_circle_filled(103, 52, 0.5, BLUE, num_segments=24)

    studio = Studio(renderer, under, over, x=100, y=50, angle=25)
    studio.car(104, 52)
    pixels = studio.pixels(0.5)
    assert views == [("window", 0.5)]
    assert middle(where(pixels, 1)) == pytest.approx(studio.pixel(104, 52), abs=1)
    assert middle(where(pixels, 2)) == pytest.approx(studio.pixel(103, 52), abs=1)
    assert studio.colour(103.65, 52.4)[1] < 60


def test_each_pane_has_its_own_view_and_interface_under_its_hosts(renderer):
    studio = Studio(renderer)
    studio.car(500, 0, colour=BLUE)
    for number, x in enumerate((0, 500)):
        studio.world.spawn(
            Screen(f"pane-{number}", 160, 200),
            Pane((number / 2, 0, 0.5, 1)),
            Camera(x, 0, 20),
            DisplayList([Box(0, 20, 80, 20, GREEN)] * number),
        )
    studio.world.get(studio.screen, DisplayList).items.append(Box(190, 20, 20, 40, RED))
    pixels = studio.pixels()
    assert middle(where(pixels, 2)) == pytest.approx([240, 100], abs=2)
    assert middle(where(pixels, 1)) == [170, 20]


def test_drawing_keeps_to_its_viewport_and_leaves_arcade_as_it_was(renderer):
    ctx, studio = renderer.ctx, Studio(renderer)
    target = ctx.framebuffer(color_attachments=[ctx.texture((100, 100))])
    with target.activate():
        target.clear(color=RED)
        before = ctx.viewport, ctx.projection_matrix, ctx.view_matrix, ctx.current_camera
        renderer.draw(studio.world, "window", 1, (10, 20, 48, 30))
        assert (ctx.viewport, ctx.projection_matrix, ctx.view_matrix, ctx.current_camera) == before
    covered = np.frombuffer(target.read(), np.uint8).reshape(100, 100, 3)[..., 1].T > 0
    assert covered.sum() == covered[10:58, 20:50].sum() == 48 * 30


def test_gl_objects_stay_flat_across_scenes_and_picture_sizes(renderer, tmp_path):
    corners = np.array([[(0, 9), (9, 9), (9, 0), (0, 0)]], float)
    tiles = (Tiles(solid(tmp_path, RED), np.array([[0, 0, 8, 8]]), corners),)
    track, counts = square(), []
    for number in range(36):
        studio = Studio(renderer)
        if number % 3:
            spawn_track(studio.world, replace(track, tiles=tiles, scenery=()))
        renderer.picture(studio.world, "window", 1, (100 + number, 80))
        studio.world.close()
        gc.collect(0)
        stats = renderer.ctx.stats
        kinds = stats.buffer, stats.texture, stats.framebuffer, stats.vertex_array, stats.program
        counts.append([made - freed for made, freed in kinds])
    assert counts[-1] == counts[17]
