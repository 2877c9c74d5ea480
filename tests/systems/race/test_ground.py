import numpy as np
import pytest

from thumbdrive.components import (
    ASPHALT,
    DIRT,
    GRASS,
    ICE,
    KERB,
    SAND,
    SURFACES,
    CarModel,
    Ground,
    Patch,
    TrackPosition,
)
from thumbdrive.systems.driving import spawn_car


def surface_at(race, spot):
    race.put(spot)
    ground = race.get(Ground)
    surface = SURFACES[ground.surface]
    assert (ground.grip, ground.drag) == (surface.grip, surface.drag)
    return ground.surface


def test_the_road_ends_at_its_own_width_on_each_side(heat, make_oval):
    race = heat(make_oval(left=4, right=8))
    found = [surface_at(race, 20 + 1j * y) for y in (-8.3, -7.7, 3.7, 4.3, 500)]
    assert found == [GRASS, ASPHALT, ASPHALT, GRASS, GRASS]


def test_a_bend_has_a_kerb_on_its_inside(heat, oval):
    race = heat(oval)
    found = [surface_at(race, race.spot(120, offset)) for offset in (5.5, 6.6, 7.8)]
    assert found == [ASPHALT, KERB, GRASS]


def test_a_surface_runs_from_its_point_to_the_next(heat, make_oval):
    race = heat(make_oval(surface=[ASPHALT, ASPHALT, DIRT, ASPHALT, ASPHALT], theme="desert"))
    assert [surface_at(race, spot) for spot in (50, 80j, 90j)] == [ASPHALT, DIRT, SAND]


def test_later_patches_lie_on_earlier_ones_and_on_the_road(heat, make_oval):
    square = np.array([(0, 0), (20, 0), (20, 20), (0, 20)], float)
    race = heat(make_oval(patches=(Patch(SAND, square), Patch(ICE, square + np.array([10, 0])))))
    assert [surface_at(race, spot) for spot in (5 + 2j, 15 + 2j, 15 - 2j)] == [SAND, ICE, ASPHALT]


def test_the_other_road_at_a_junction_is_not_verge(heat, eight):
    race = heat(eight)
    race.cut(-40 - 40j, 0j)
    assert surface_at(race, -5 + 5j) == ASPHALT
    assert race.get(TrackPosition).offset == pytest.approx(7.07, abs=0.1)


def test_a_car_that_is_not_racing_feels_the_ground_too(heat, oval):
    race = heat(oval)
    stray = spawn_car(race.world, CarModel(), "stray", 20, 9, 0)
    race.step()
    assert race.world.get(stray, Ground).surface == GRASS
