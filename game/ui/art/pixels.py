"""Noise, gradients and the step from arrays to surfaces. Arrays are indexed [y, x]."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.theme import Colour

Field = NDArray[np.floating]


def seeded(seed: int) -> np.random.Generator:
    """A generator for any integer; numpy itself refuses negative seeds."""
    return np.random.default_rng(seed % 2**64)


def fractal_noise(
    rng: np.random.Generator, size: int, features: float, smoothness: float = 1.6
) -> Field:
    """Tiling noise of mean 0 and deviation 1, with about `features` large shapes across."""
    frequency = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size)) * size
    amplitude = (frequency**2 + features**2) ** (-smoothness / 2)
    amplitude[0, 0] = 0
    real, imaginary = rng.standard_normal((2, *amplitude.shape), dtype=np.float32)
    noise = np.fft.irfft2(amplitude * (real + 1j * imaginary), (size, size))
    return np.asarray(noise / noise.std(), dtype=np.float32)


def sample(texture: Field, x: Field, y: Field) -> Field:
    """Read a square tiling texture between its pixels. It repeats at every whole x and y."""
    size = len(texture)
    column, row = np.floor(x * size), np.floor(y * size)
    across, down = x * size - column, y * size - row
    left, top = column.astype(np.intp) % size, row.astype(np.intp) % size
    right, bottom = (left + 1) % size, (top + 1) % size
    upper = texture[top, left] * (1 - across) + texture[top, right] * across
    lower = texture[bottom, left] * (1 - across) + texture[bottom, right] * across
    return np.asarray(upper * (1 - down) + lower * down)


def centred_grid(size: int) -> tuple[Field, Field]:
    """The x and y of each pixel's centre, in a square that runs from -1 to 1."""
    axis = (np.arange(size, dtype=np.float32) + 0.5) * (2 / size) - 1
    x, y = np.meshgrid(axis, axis)
    return x, y


def smoothstep(start: float, end: float, values: Field) -> Field:
    """Ease from 0 at `start` to 1 at `end`, which may be the lower of the two."""
    progress = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(progress * progress * (3 - 2 * progress))


def gradient(values: Field, colours: Sequence[Colour]) -> Field:
    """Colour values from 0 to 1 with evenly spaced stops."""
    stops, steps = np.linspace(0, 1, len(colours)), np.linspace(0, 1, 1024)
    table = np.stack([np.interp(steps, stops, channel) for channel in np.transpose(colours)], -1)
    return table.astype(np.float32).take((np.clip(values, 0, 1) * 1023).astype(np.intp), axis=0)


def opaque_surface(rgb: Field) -> pygame.Surface:
    height, width = rgb.shape[:2]
    levels = np.clip(rgb, 0, 255).astype(np.uint8)
    return pygame.image.frombytes(levels.tobytes(), (width, height), "RGB").convert()


def translucent_surface(rgb: Field, opacity: Field) -> pygame.Surface:
    """Colours run from 0 to 255 and opacity from 0 to 1."""
    height, width = opacity.shape
    levels = np.clip(np.dstack([rgb, opacity * 255]), 0, 255).astype(np.uint8)
    return pygame.image.frombytes(levels.tobytes(), (width, height), "RGBA").convert_alpha()
