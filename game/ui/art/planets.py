"""Banded planets with an atmosphere."""

from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.pixels import (
    Field,
    centred_grid,
    fractal_noise,
    gradient,
    sample,
    seeded,
    smoothstep,
    translucent_surface,
)
from game.ui.theme import Colour

MASTER_SIZE = 448
SURFACE_PER_DIAMETER = 1.4
SUN = (-0.62, -0.56, 0.55)
NIGHT = (4, 8, 18)
# The colour of the air, then of the bands from dark to light.
CLIMATES: tuple[tuple[Colour, tuple[Colour, ...]], ...] = (
    ((96, 168, 255), ((30, 70, 130), (62, 122, 184), (120, 176, 214), (216, 234, 238))),
    ((255, 178, 120), ((112, 58, 44), (182, 112, 70), (222, 176, 124), (246, 230, 200))),
    ((104, 226, 214), ((20, 78, 92), (46, 136, 138), (122, 194, 178), (218, 240, 220))),
)


@lru_cache(maxsize=8)
def planet(diameter: int, seed: int) -> pygame.Surface:
    """A globe lit from the upper left, centred on a surface 1.4 diameters square."""
    side = round(SURFACE_PER_DIAMETER * diameter)
    return pygame.transform.smoothscale(_master(seed), (side, side))


@lru_cache(maxsize=16)
def _master(seed: int) -> pygame.Surface:
    air, bands = CLIMATES[seed % len(CLIMATES)]
    x, y = (axis * SURFACE_PER_DIAMETER for axis in centred_grid(MASTER_SIZE))
    distance = np.hypot(x, y)
    z = np.sqrt(np.maximum(0, 1 - distance**2))
    sunlight = x * SUN[0] + y * SUN[1] + z * SUN[2]
    ground = gradient(_weather(seeded(seed), x, y, z), bands)
    globe = _mix(np.array(NIGHT), ground, 0.05 + smoothstep(-0.3, 1, sunlight))
    daylight = smoothstep(-0.9, 0.7, sunlight)
    globe = _mix(globe, np.array(air), (1 - z) ** 2.5 * (0.16 + 0.8 * daylight))
    pixel = 2 * SURFACE_PER_DIAMETER / MASTER_SIZE
    solid = smoothstep(1 + pixel, 1 - pixel, distance)
    halo = _halo(distance) * (0.3 + 0.7 * daylight)
    opacity = solid + (1 - solid) * halo
    colours = _mix(np.array(air), globe, solid / np.maximum(opacity, 1e-6))
    return translucent_surface(colours, opacity)


def _weather(rng: np.random.Generator, x: Field, y: Field, z: Field) -> Field:
    """How light the cloud is, from 0 to 1, at each point of a tilted globe."""
    tilt = float(rng.uniform(-0.5, 0.1))
    cos, sin = float(np.cos(tilt)), float(np.sin(tilt))
    longitude = np.arctan2(x * cos + y * sin, z + 0.2) / np.pi
    latitude = np.arcsin(np.clip(0.94 * (y * cos - x * sin) - 0.26 * z, -1, 1)) / np.pi
    eddies = sample(fractal_noise(rng, 256, 9, 2.6), longitude * 0.7, latitude * 1.4)
    stripes = sample(fractal_noise(rng, 256, 9, 2.1), longitude * 0.04, latitude + 0.008 * eddies)
    return np.asarray(0.52 + 0.23 * stripes + 0.03 * eddies)


def _halo(distance: Field) -> Field:
    height = np.maximum(0, distance - 1)
    haze = 0.4 * np.exp(-30 * height) + 0.42 * np.exp(-6 * height)
    return np.asarray(haze * smoothstep(SURFACE_PER_DIAMETER, 1.05, distance))


def _mix(start: Field, end: Field, amount: Field) -> Field:
    origin = start.astype(np.float32)
    return np.asarray(origin + (end.astype(np.float32) - origin) * amount[..., None])
