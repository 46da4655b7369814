"""Clusters of rocks, laid out as SVG so that they are crisp at any size.

Points are complex numbers, measured from the centre of the cluster.
"""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.pixels import seeded
from game.ui.art.svg import draw_svg, hex_code

SPAN = 100
REACH = 48
GAP = 2.5
ROCK_RADII = (19, 14, 11.5, 9, 7, 5, 4, 3.5)
TOWARDS_SUN = cmath.rect(1, math.radians(-135))
SHADOW = np.array((30, 30, 40))
SUNLIT = np.array((196, 186, 176))


@dataclass(frozen=True)
class Rock:
    centre: complex
    radius: float


@lru_cache(maxsize=128)
def asteroid_cluster(size: int, seed: int) -> pygame.Surface:
    """Five to eight rocks inside a circle of diameter `size`."""
    return draw_svg(_cluster(seed), SPAN, size)


@lru_cache(maxsize=256)
def _cluster(seed: int) -> str:
    rng = seeded(seed)
    rocks: list[Rock] = []
    for radius in ROCK_RADII[: rng.integers(6, 9)]:
        rocks.append(_place(rng, radius * rng.uniform(0.85, 1.05), rocks))
    shapes = "".join(_facets(rng, rock) + _craters(rng, rock) for rock in rocks)
    return f'<g transform="translate(50 50)" stroke-linejoin="bevel">{shapes}</g>'


def _place(rng: np.random.Generator, radius: float, others: list[Rock]) -> Rock:
    """The roomiest of a few random spots, shrinking the rock until one is clear."""

    def clearance(spot: complex) -> float:
        gaps = (abs(spot - other.centre) - other.radius - radius for other in others)
        return min(gaps, default=math.inf)

    while True:
        spots = [
            cmath.rect((REACH - radius) * math.sqrt(outwards), math.tau * around)
            for outwards, around in rng.uniform(0, (0.9, 1), (4, 2))
        ]
        best = max(spots, key=clearance)
        if clearance(best) >= GAP:
            return Rock(best, radius)
        radius *= 0.98


def _facets(rng: np.random.Generator, rock: Rock) -> str:
    sides = 9 if rock.radius > 7 else 7
    angles = (np.arange(sides) + rng.uniform(-0.3, 0.3, sides) + rng.random()) * math.tau / sides
    rim = [rock.centre + cmath.rect(rock.radius * rng.uniform(0.76, 1), a) for a in angles]
    summit = rock.centre + TOWARDS_SUN * 0.14 * rock.radius
    crown = [summit + (corner - rock.centre) * rng.uniform(0.48, 0.7) for corner in rim]
    shapes = [_polygon(rim, _stone(0.35), 'stroke="#0a0d16" stroke-width="1.4"')]
    for side in range(sides):
        for face in (
            (rim[side - 1], rim[side], crown[side]),
            (rim[side - 1], crown[side], crown[side - 1]),
        ):
            light = 0.46 + 0.42 * _sunward(sum(face) / 3 - summit) + rng.uniform(-0.07, 0.07)
            shapes.append(_polygon(face, _stone(light)))
    shapes.append(_polygon(crown, _stone(0.56)))
    shapes.append(_polygon([summit, *crown[sides // 2 : sides - 1]], _stone(0.63)))
    return "".join(shapes)


def _craters(rng: np.random.Generator, rock: Rock) -> str:
    shapes = []
    bearing = rng.uniform(0, math.tau)
    for index in range(min(3, int(rock.radius / 4.5))):
        centre = rock.centre + cmath.rect(0.34 * rock.radius, bearing + 2.2 * index)
        radius = rock.radius * (0.19 - 0.045 * index)
        away = -TOWARDS_SUN * radius
        shapes.append(_circle(centre + 0.22 * away, radius, _stone(0.8)))
        shapes.append(_circle(centre, radius, _stone(0.16)))
        shapes.append(_circle(centre + 0.28 * away, 0.7 * radius, _stone(0.38)))
    return "".join(shapes)


def _sunward(direction: complex) -> float:
    return math.cos(cmath.phase(direction / TOWARDS_SUN))


def _stone(light: float) -> str:
    red, green, blue = (SHADOW + (SUNLIT - SHADOW) * max(0, light)).astype(int)
    return hex_code((red, green, blue))


def _polygon(corners: Iterable[complex], fill: str, outline: str = "") -> str:
    points = " ".join(f"{corner.real:.1f},{corner.imag:.1f}" for corner in corners)
    return f'<polygon points="{points}" fill="{fill}" {outline}/>'


def _circle(centre: complex, radius: float, fill: str) -> str:
    return f'<circle cx="{centre.real:.1f}" cy="{centre.imag:.1f}" r="{radius:.1f}" fill="{fill}"/>'
