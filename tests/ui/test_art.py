import os
from collections.abc import Callable
from importlib.resources import files
from itertools import combinations

import numpy as np
import pygame
import pytest
from numpy.typing import NDArray
from pygame.surfarray import array3d, array_alpha

from game.catalog.designs import silhouettes
from game.ui.art.asteroids import asteroid_cluster
from game.ui.art.explosions import FIREBALL_FRAMES, fireball
from game.ui.art.nebulae import nebula_cloud
from game.ui.art.planets import planet
from game.ui.art.sprites import ghost_sprite, glow, icon, ship_sprite
from game.ui.art.starfield import sky

RED = (255, 0, 0)
GREEN = (0, 255, 0)
ICONS = sorted(entry.name.removesuffix(".svg") for entry in (files("assets") / "icons").iterdir())
TERRAIN = [nebula_cloud, planet, asteroid_cluster]
Terrain = Callable[[int, int], pygame.Surface]


@pytest.fixture(autouse=True)
def display() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    if pygame.display.get_surface() is None:
        pygame.display.set_mode((64, 64))


def border(pixels: NDArray[np.generic]) -> NDArray[np.int_]:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]).astype(int)


def on_black(picture: pygame.Surface, size: int = 40) -> NDArray[np.int_]:
    backdrop = pygame.Surface(picture.get_size())
    backdrop.blit(picture, (0, 0))
    return array3d(pygame.transform.smoothscale(backdrop, (size, size))).astype(int)


def test_silhouettes_differ_at_map_size() -> None:
    shapes = {name: array_alpha(ship_sprite(name, RED, 36, 0)) > 127 for name in silhouettes()}
    assert len(shapes) >= 12
    for (first, one), (second, other) in combinations(shapes.items(), 2):
        assert (one & other).sum() / (one | other).sum() < 0.8, (first, second)


@pytest.mark.parametrize("silhouette", silhouettes())
def test_a_ship_fills_its_square_and_no_heading_clips_it(silhouette: str) -> None:
    assert ship_sprite(silhouette, RED, 130, 0).get_bounding_rect(128).height > 0.8 * 130
    for heading in range(0, 90, 3):
        assert border(array_alpha(ship_sprite(silhouette, RED, 130, heading))).max() < 16


def test_heading_runs_clockwise_from_up() -> None:
    nose_right = array_alpha(ship_sprite("interceptor", RED, 80, 90))
    assert nose_right[40:].sum() < nose_right[:40].sum()


@pytest.mark.parametrize("silhouette", silhouettes())
def test_ships_wear_team_colours_and_wrecks_are_dark(silhouette: str) -> None:
    ship = on_black(ship_sprite(silhouette, RED, 60, 0))
    assert (ship[..., 0] - ship[..., 1]).max() > 150
    assert (ship[..., 1] - ship[..., 0]).max() < 30
    assert on_black(ship_sprite(silhouette, RED, 60, 0, wrecked=True)).sum() < 0.6 * ship.sum()


def test_a_ghost_is_translucent_team_colour() -> None:
    ghost = ghost_sprite("frigate", GREEN, 60, 60)
    assert (array3d(ghost) == GREEN).all()
    assert 128 < array_alpha(ghost).max() < 255


@pytest.mark.parametrize("name", ICONS)
def test_every_icon_draws_and_only_the_logo_keeps_its_colours(name: str) -> None:
    picture = icon(name, 18, GREEN)
    assert picture.get_size() == (18, 18)
    ink = array3d(picture)[array_alpha(picture) > 127]
    assert len(ink) > 10
    assert (ink[:, 0].max() > 0) == (name == "logo")


def test_the_sky_has_no_seam() -> None:
    pixels = array3d(sky(1)).astype(np.int16)
    for lines in (pixels, pixels.swapaxes(0, 1)):
        assert np.abs(lines[0] - lines[-1]).mean() < 2 * np.abs(lines[1] - lines[0]).mean()


def test_the_same_seed_gives_the_same_sky() -> None:
    assert np.array_equal(array3d(sky(1)), array3d(sky.__wrapped__(1)))


@pytest.mark.parametrize("draw", TERRAIN)
def test_terrain_depends_on_its_seed_and_not_its_size(draw: Terrain) -> None:
    picture = on_black(draw(120, 1))
    resized = np.abs(on_black(draw(200, 1)) - picture).mean()
    reseeded = np.abs(on_black(draw(120, -2)) - picture).mean()
    assert resized < reseeded / 3


@pytest.mark.parametrize("draw", TERRAIN)
def test_terrain_fades_out_before_its_edge(draw: Terrain) -> None:
    assert border(array_alpha(draw(100, 1))).max() == 0


def test_rocks_find_room_whatever_the_seed() -> None:
    for seed in range(100):
        assert asteroid_cluster(16, seed).get_bounding_rect().width > 0


def test_added_light_shows_no_square_edge() -> None:
    for light in [glow(40, RED), *(fireball(120, frame) for frame in range(FIREBALL_FRAMES))]:
        assert array3d(light).max() > 0
        assert border(array3d(light)).max() == 0
