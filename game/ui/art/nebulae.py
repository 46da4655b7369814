"""Nebula clouds, one to a hex."""

from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.pixels import (
    centred_grid,
    fractal_noise,
    gradient,
    sample,
    seeded,
    smoothstep,
    translucent_surface,
)

MASTER_SIZE = 160
GAS = ((44, 26, 104), (78, 42, 146), (122, 66, 188), (170, 104, 222), (220, 164, 244))


@lru_cache(maxsize=64)
def nebula_cloud(size: int, seed: int) -> pygame.Surface:
    """Wisps that fade to nothing at the edge. At 1.7 hex widths, neighbours merge."""
    return pygame.transform.smoothscale(_master(seed), (size, size))


@lru_cache(maxsize=128)
def _master(seed: int) -> pygame.Surface:
    rng = seeded(seed)
    x, y = centred_grid(MASTER_SIZE)
    swirled_x = x + 0.04 * fractal_noise(rng, MASTER_SIZE, 3, 3.2)
    swirled_y = y + 0.04 * fractal_noise(rng, MASTER_SIZE, 3, 3.2)
    billows = sample(fractal_noise(rng, MASTER_SIZE, 3, 2.1), swirled_x / 2, swirled_y / 2)
    threads = sample(fractal_noise(rng, MASTER_SIZE, 3, 2.7), swirled_x / 2, swirled_y / 2)
    density = 0.26 + 0.54 * smoothstep(-2, 2.4, billows) + 0.12 * np.exp(-5 * threads**2)
    body = smoothstep(0.98, 0.15, np.hypot(swirled_x, swirled_y) - 0.04 * billows)
    opacity = 0.85 * density * body * smoothstep(0.98, 0.75, np.hypot(x, y))
    return translucent_surface(gradient(density * (0.45 + 0.55 * body), GAS), opacity)
