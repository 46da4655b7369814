"""The sky behind the map."""

from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.pixels import (
    Field,
    centred_grid,
    fractal_noise,
    opaque_surface,
    seeded,
    smoothstep,
)

SKY_SIZE = 2048
CLOUD_SIZE = 256
GRAIN_SIZE = 256
SPACE = (6, 10, 19)
BLUE_CLOUD = (11, 23, 48)
PURPLE_CLOUD = (38, 15, 56)
STAR_TINTS = ((255, 255, 255), (190, 212, 255), (160, 190, 255), (255, 226, 196))
# Clouds are enlarged at this many times their brightness, and dithered on the way back down.
HEADROOM = 3


@lru_cache(maxsize=2)
def sky(seed: int) -> pygame.Surface:
    """Opaque clouds and stars that tile in both directions."""
    rng = seeded(seed)
    surface = _enlarge_seamlessly(opaque_surface(_clouds(rng) * HEADROOM))
    _dim_with_dither(surface, rng)
    _scatter_stars(surface, rng, count=2400, width=0.5, brightest=0.45)
    _scatter_stars(surface, rng, count=360, width=0.7, brightest=0.9)
    _scatter_stars(surface, rng, count=50, width=1.0, brightest=1.2)
    return surface


def _clouds(rng: np.random.Generator) -> Field:
    blue = smoothstep(-1.3, 2.4, fractal_noise(rng, CLOUD_SIZE, 2.5, 2.5))
    purple = smoothstep(-0.2, 2.8, fractal_noise(rng, CLOUD_SIZE, 2.5, 2.3))
    dust = 0.65 + 0.35 * smoothstep(-2, 1.5, fractal_noise(rng, CLOUD_SIZE, 8, 2.0))
    clouds = blue[..., None] * BLUE_CLOUD + purple[..., None] * PURPLE_CLOUD
    return np.asarray(SPACE + clouds * dust[..., None])


def _enlarge_seamlessly(tile: pygame.Surface) -> pygame.Surface:
    # Smoothscale blends towards the last row and column, so those must repeat the first.
    padded = pygame.Surface((CLOUD_SIZE + 1, CLOUD_SIZE + 1))
    _add_tiles(padded, tile)
    return pygame.transform.smoothscale(padded, (SKY_SIZE, SKY_SIZE))


def _dim_with_dither(surface: pygame.Surface, rng: np.random.Generator) -> None:
    _add_tiles(surface, opaque_surface(rng.uniform(0, HEADROOM + 1, (GRAIN_SIZE, GRAIN_SIZE, 3))))
    dimmer = pygame.Surface((SKY_SIZE, GRAIN_SIZE))
    dimmer.fill([255 // HEADROOM] * 3)
    for top in range(0, SKY_SIZE, GRAIN_SIZE):
        surface.blit(dimmer, (0, top), special_flags=pygame.BLEND_RGB_MULT)


def _add_tiles(surface: pygame.Surface, tile: pygame.Surface) -> None:
    for top in range(0, surface.get_height(), tile.get_height()):
        for left in range(0, surface.get_width(), tile.get_width()):
            surface.blit(tile, (left, top), special_flags=pygame.BLEND_RGB_ADD)


def _scatter_stars(
    surface: pygame.Surface, rng: np.random.Generator, count: int, width: float, brightest: float
) -> None:
    reach = round(8 * width**2)
    offsets = np.arange(-reach, reach + 1)
    distance = np.hypot(*centred_grid(len(offsets))) * (reach + 0.5)
    shape = np.exp(-((distance / width) ** 2) / 1.5) + 0.2 * smoothstep(reach, 0, distance) ** 2
    colours = rng.choice(STAR_TINTS, count) * brightest * (0.2 + 0.8 * rng.random((count, 1)) ** 2)
    x, y = rng.integers(SKY_SIZE, size=(2, count, 1, 1))
    patches = (x + offsets[:, None]) % SKY_SIZE, (y + offsets) % SKY_SIZE
    pixels = pygame.surfarray.pixels3d(surface)
    pixels[patches] = np.minimum(pixels[patches] + shape[..., None] * colours[:, None, None], 255)
