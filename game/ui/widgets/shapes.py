"""Smooth shapes, drawn once and kept."""

import math
from collections.abc import Iterable
from functools import lru_cache

import pygame

from game.ui.art.svg import hex_code, render_svg
from game.ui.theme import Colour, TeamLook

Point = tuple[float, float]
Pixel = tuple[int, int]


def paint(colour: Colour | None) -> str:
    return "none" if colour is None else hex_code(colour)


def drawing(width: int, height: int, body: str) -> pygame.Surface:
    """Renders SVG whose origin is the centre of the surface."""
    return render_svg(body, (width, height), f"{-width / 2} {-height / 2} {width} {height}")


def polar(radius: float, heading: float) -> Point:
    """`heading` is in degrees clockwise from up."""
    return radius * math.sin(math.radians(heading)), -radius * math.cos(math.radians(heading))


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in corners)


def outline(corners: int, radius: float, tilt: float, attributes: str) -> str:
    """A regular polygon with a corner at `tilt`, or a circle if it has no corners."""
    if not corners:
        return f'<circle r="{radius:.2f}" {attributes}/>'
    around = (polar(radius, tilt + 360 * n / corners) for n in range(corners))
    return f'<polygon points="{points(around)}" stroke-linejoin="round" {attributes}/>'


@lru_cache(maxsize=256)
def badge(
    corners: int,
    size: int,
    tilt: float,
    fill: Colour | None,
    edge: Colour | None,
    line: float = 1.3,
) -> pygame.Surface:
    style = f'fill="{paint(fill)}" stroke="{paint(edge)}" stroke-width="{line}"'
    return drawing(size, size, outline(corners, size / 2 - line, tilt, style))


def team_mark(team_look: TeamLook, size: int) -> pygame.Surface:
    return badge(
        team_look.corners,
        size,
        team_look.tilt,
        team_look.colour,
        None,
        0 if team_look.corners else 1,
    )


@lru_cache(maxsize=256)
def _corners(radius: int, fill: Colour | None, edge: Colour | None, line: int) -> pygame.Surface:
    style = f'fill="{paint(fill)}" stroke="{paint(edge)}" stroke-width="{line}"'
    inset = line / 2 if edge else 0
    return drawing(2 * radius, 2 * radius, f'<circle r="{radius - inset}" {style}/>')


def plate(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour | None,
    edge: Colour | None,
    radius: int,
    line: int = 1,
) -> None:
    """A rounded box: plain fills, and the quarters of one smooth circle for its corners."""
    r = max(1, min(radius, rect.width // 2, rect.height // 2))
    x, y, w, h = rect
    if fill:
        _fill(surface, fill, (x + r, y, w - 2 * r, h))
        _fill(surface, fill, (x, y + r, r, h - 2 * r))
        _fill(surface, fill, (x + w - r, y + r, r, h - 2 * r))
    if edge:
        _fill(surface, edge, (x + r, y, w - 2 * r, line))
        _fill(surface, edge, (x + r, y + h - line, w - 2 * r, line))
        _fill(surface, edge, (x, y + r, line, h - 2 * r))
        _fill(surface, edge, (x + w - line, y + r, line, h - 2 * r))
    circle = _corners(r, fill, edge, line)
    for right in (0, 1):
        for low in (0, 1):
            surface.blit(
                circle, (x + right * (w - r), y + low * (h - r)), (right * r, low * r, r, r)
            )


def _fill(surface: pygame.Surface, colour: Colour, box: tuple[int, int, int, int]) -> None:
    # Surface.fill moves a box that starts off the surface instead of cutting it.
    surface.fill(colour, pygame.Rect(box).clip(surface.get_clip()))
