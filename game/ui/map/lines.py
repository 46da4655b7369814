"""Lines, arrows and brackets drawn over the map."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Vector2

from components.hexes import Hex
from game.ui import theme
from game.ui.map.camera import Camera
from game.ui.map.tokens import put, tag
from game.ui.theme import Colour
from game.ui.widgets.shapes import Pixel


def line(
    surface: pygame.Surface, colour: Colour, start: Vector2, end: Vector2, width: float
) -> None:
    pygame.draw.aaline(surface, colour, start, end, max(1, round(width)))


def arrow(
    surface: pygame.Surface,
    colour: Colour,
    through: Sequence[Pixel],
    scale: float,
    clearance: float,
    dashed: bool = False,
) -> None:
    """Keeps `clearance` pixels from the first point and from the last."""
    corners = [Vector2(point) for point in through]
    if len(corners) < 2 or corners[0].distance_to(corners[-1]) <= 2 * clearance + 2:
        return
    corners[0] = corners[0].move_towards(corners[1], clearance)
    corners[-1] = corners[-1].move_towards(corners[-2], clearance)
    for start, end in pairwise(corners):
        length = start.distance_to(end)
        dash = 7 * scale if dashed else length
        for offset in range(0, round(length), max(1, round(2 * dash))):
            ends = start.move_towards(end, offset), start.move_towards(end, offset + dash)
            line(surface, colour, *ends, 2 * scale)
    if back := corners[-2] - corners[-1]:
        back.scale_to_length(12 * scale)
        head = [corners[-1], corners[-1] + back.rotate(26), corners[-1] + back.rotate(-26)]
        pygame.draw.polygon(surface, colour, head)
        pygame.draw.aalines(surface, colour, True, head)


def brackets(
    surface: pygame.Surface, colour: Colour, centre: Pixel, half: float, scale: float
) -> None:
    for sx in (-1, 1):
        for sy in (-1, 1):
            x, y = centre[0] + sx * half, centre[1] + sy * half
            corner = [(x - sx * half / 3, y), (x, y), (x, y - sy * half / 3)]
            pygame.draw.lines(surface, colour, False, corner, max(2, round(2.5 * scale)))


def ruler(surface: pygame.Surface, camera: Camera, start: Hex, end: Hex, colour: Colour) -> None:
    """It has a tick for each AU."""
    away = start.distance(end)
    if not away:
        return
    first, last = (Vector2(camera.to_screen(where.centre)) for where in (start, end))
    across = (last - first).normalize().rotate(90) * 6 * camera.scale
    for ink, width in ((theme.SPACE, 6), (colour, 2.5)):
        line(surface, ink, first, last, width * camera.scale)
        for n in range(away + 1):
            tick = first.lerp(last, n / away)
            line(surface, ink, tick - across, tick + across, width * camera.scale)
    x, y = first.lerp(last, 0.5)
    put(
        surface,
        tag(f"{away} AU", colour, camera.scale, solid=True),
        (round(x), round(y - 20 * camera.scale)),
    )
