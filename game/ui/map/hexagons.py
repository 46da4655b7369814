"""Hex-shaped stamps. Each is centred on its hex."""

import math
from functools import lru_cache

import pygame

from game.ui.theme import Colour
from game.ui.widgets.shapes import drawing, outline, paint, points, polar

Stamp = tuple[pygame.Surface, tuple[int, int]]  # an image, and its top left from the hex's centre


def centred(image: pygame.Surface, dx: float = 0, dy: float = 0) -> Stamp:
    return image, (round(dx - image.get_width() / 2), round(dy - image.get_height() / 2))


def _stamp(radius: int, body: str) -> Stamp:
    image, (x, y) = centred(drawing(2 * radius + 8, 2 * radius + 8, body))
    used = image.get_bounding_rect()
    return image.subsurface(used).copy(), (x + used.x, y + used.y)


@lru_cache(maxsize=96)
def hexagon(
    radius: int, colour: Colour, fill: float, edge: float, line: float = 1, inset: float = 0
) -> Stamp:
    """`fill` and `edge` are opacities."""
    ink = paint(colour)
    style = (
        f'fill="{ink}" fill-opacity="{fill}" '
        f'stroke="{ink}" stroke-opacity="{edge}" stroke-width="{line}"'
    )
    return _stamp(radius, outline(6, radius - inset, 30, style))


@lru_cache(maxsize=16)
def hatching(radius: int, colour: Colour, opacity: float) -> Stamp:
    """Lines parallel to one pair of sides, so that they run on from hex to hex."""
    apothem, lines = radius * math.sqrt(3) / 2, []
    for n in range(-5, 5):
        offset = apothem * (n + 0.5) / 5
        half = radius - abs(offset) / math.sqrt(3)
        (x, y), (dx, dy) = polar(offset, 120), polar(half, 30)
        lines.append(f"M{x - dx:.2f},{y - dy:.2f}L{x + dx:.2f},{y + dy:.2f}")
    style = f'stroke="{paint(colour)}" stroke-opacity="{opacity}" stroke-width="{radius / 45}"'
    return _stamp(radius, f'<path d="{"".join(lines)}" {style}/>')


@lru_cache(maxsize=192)
def border(
    radius: int, facing: int, colour: Colour, opacity: float, dashed: bool, weight: float = 1
) -> Stamp:
    ends = points(polar(radius, 60 * facing + turn) for turn in (-30, 30))
    dashes = f'stroke-dasharray="{radius / 7:.2f}"' if dashed else 'stroke-linecap="round"'
    line = weight * max(1.2, radius / (36 if dashed else 24))
    style = f'stroke="{paint(colour)}" stroke-opacity="{opacity}" stroke-width="{line}" {dashes}'
    return _stamp(radius, f'<polyline points="{ends}" fill="none" {style}/>')
