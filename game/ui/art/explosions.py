"""The frames of an explosion: a flash, a shock ring, rolling flame and sparks."""

from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.pixels import (
    Field,
    centred_grid,
    fractal_noise,
    gradient,
    opaque_surface,
    sample,
    seeded,
    smoothstep,
)

FIREBALL_FRAMES = 20
MASTER_SIZE = 192
SPARKS = 34
FLAME = ((0, 0, 0), (96, 16, 10), (214, 66, 14), (255, 150, 40), (255, 222, 130), (255, 255, 244))
FLASH = (255, 170, 90)
SHOCK = (130, 160, 210)


@lru_cache(maxsize=FIREBALL_FRAMES)
def fireball(diameter: int, frame: int) -> pygame.Surface:
    """One frame on black, for `BLEND_RGB_ADD`. Frames out of range give the nearest one."""
    master = _master(min(max(frame, 0), FIREBALL_FRAMES - 1))
    return pygame.transform.smoothscale(master, (diameter, diameter))


@lru_cache(maxsize=FIREBALL_FRAMES)
def _master(frame: int) -> pygame.Surface:
    age = (frame + 1) / (FIREBALL_FRAMES + 1)
    x, y = centred_grid(MASTER_SIZE)
    distance = np.hypot(x, y)
    light = gradient(_heat(x, y, age), FLAME)
    flash = (1 - age) ** 3 * np.exp(-6 * distance**2)
    light += flash[..., None] * np.array(FLASH, dtype=np.float32)
    light += _shock_ring(distance, age)[..., None] * np.array(SHOCK, dtype=np.float32)
    surface = opaque_surface(light * smoothstep(0.98, 0.85, distance)[..., None])
    surface.blit(_sparks(age), (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return surface


@lru_cache(maxsize=1)
def _turbulence() -> Field:
    return fractal_noise(seeded(3), 128, 7, 2.4)


def _heat(x: Field, y: Field, age: float) -> Field:
    radius = 0.14 + 0.58 * (1 - (1 - age) ** 3.5)
    distance = np.hypot(x, y)
    # The noise grows with the ball, so that each tongue of flame travels outwards.
    scale = (0.2 + 0.08 * distance / radius) / radius
    billows = sample(_turbulence(), x * scale, y * scale + 0.05 * age)
    ball = smoothstep(1.15, 0.35, distance / radius - 0.11 * billows)
    hollow = 1 - age * smoothstep(0.8, 0, distance / radius)
    flame = ball * hollow * (1.15 * (1 - age) ** 1.3 + 0.3 * age * (1 - age) ** 0.4 * billows)
    flame *= 1 + 0.1 * billows
    return np.asarray(flame)


def _shock_ring(distance: Field, age: float) -> Field:
    behind = 0.2 + 0.76 * (1 - (1 - age) ** 4) - distance
    wave = smoothstep(-0.02, 0, behind) * np.exp(-22 * np.maximum(behind, 0))
    return np.asarray(wave * (1 - age) ** 3)


def _sparks(age: float) -> pygame.Surface:
    surface = pygame.Surface((MASTER_SIZE, MASTER_SIZE))
    centre = pygame.Vector2(surface.get_rect().center)
    colour = pygame.Color(255, 220, 150).lerp((0, 0, 0), age**1.2)
    travelled = (1 - (1 - age) ** 2.5) * MASTER_SIZE / 2
    for bearing, speed in seeded(5).uniform((0, 0.5), (360, 0.95), (SPARKS, 2)):
        flight = pygame.Vector2(travelled * speed, 0).rotate(bearing)
        pygame.draw.aaline(surface, colour, centre + flight * (0.75 + 0.23 * age), centre + flight)
    return surface
