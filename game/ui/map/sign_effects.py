"""Effects that say what a ship is doing: signs, links, jumps and the Destruction Roll."""

import math
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Vector2

from game.ui import theme
from game.ui.map.camera import Camera
from game.ui.map.effects import Effect
from game.ui.map.lines import line
from game.ui.map.tokens import put, tag
from game.ui.theme import Colour
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.shapes import Point, badge, polar
from game.ui.widgets.typesetting import lettering, measure

_TUMBLES = (3, 6, 2, 5, 1, 4, 6, 3, 5, 2, 4, 1)


@lru_cache(maxsize=64)
def _placard(icon: str, caption: str, colour: Colour, scale: float) -> pygame.Surface:
    width = 34 + (min(180, measure(caption, theme.STRONG, scale)) + 8) * bool(caption)
    plate = Canvas(Box(0, 0, width, 30), scale)
    plate.plate(Box(0, 0, width, 30), theme.SPACE, colour)
    plate.icon(icon, 17, 15, 20, colour)
    plate.text(caption, 32, 15, theme.STRONG, colour, room=181)
    return plate.surface


def sign(icon: str, caption: str, centre: Point, colour: Colour) -> Effect:
    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        image = _placard(icon, caption, colour, camera.scale).copy()
        image.set_alpha(round(255 * min(1.0, 3 * (1 - age))))
        put(surface, image, camera.to_screen((centre[0], centre[1] - 0.7 - 0.9 * age**0.6)))

    return Effect(1.2, paint)


def link(start: Point, end: Point, colour: Colour, seconds: float) -> Effect:
    """A wave that runs from one piece to another."""

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        first, last = Vector2(camera.to_screen(start)), Vector2(camera.to_screen(end))
        if first == last:
            return
        across = (last - first).rotate(90).normalize() * 0.12 * camera.radius
        knots, shade = 8 + int(first.distance_to(last) / 6), theme.mix(colour, theme.SPACE, age**3)
        shares = (n / knots * min(1.0, 2.5 * age) for n in range(knots + 1))
        wave = [first.lerp(last, s) + across * math.sin(0.8 * s * knots - 25 * age) for s in shares]
        for here, there in pairwise(wave):
            line(surface, shade, here, there, 2 * camera.scale)

    return Effect(seconds, paint)


def streak(centre: Point, heading: float, colour: Colour) -> Effect:
    """A ship stretching away into a jump."""

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        start, way = Vector2(camera.to_screen(centre)), Vector2(polar(14 * camera.radius, heading))
        tail, head = start + way * age**3, start + way * age**0.7
        for shade, width in ((colour, 5), (theme.TEXT, 14)):
            line(surface, shade, tail, head, (1 - age) * camera.radius / width)

    return Effect(0.8, paint)


def _die(
    surface: pygame.Surface,
    camera: Camera,
    at: Point,
    face: int,
    tilt: int,
    words: str,
    ink: Colour,
) -> None:
    x, y = camera.to_screen(at)
    y = max(
        y - round(camera.radius + 40 * camera.scale),
        camera.viewport.top + round(120 * camera.scale),
    )
    put(surface, badge(4, round(104 * camera.scale), 45 + tilt, theme.PANEL, ink), (x, y))
    put(surface, lettering(str(face), theme.HEADLINE, camera.scale, ink), (x, y))
    put(surface, tag(words, ink, 1.15 * camera.scale), (x, y - round(66 * camera.scale)))


def tumbling_die(at: Point, words: str, seconds: float) -> Effect:
    """It slows as it rolls, inside a ring that closes on the ship."""

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        turn = int((1 - (1 - age) ** 2) * (len(_TUMBLES) - 1))
        reach = camera.radius * (2.6 - 1.8 * age)
        pygame.draw.aacircle(
            surface, theme.DAMAGE, camera.to_screen(at), reach, round(2 * camera.scale)
        )
        _die(surface, camera, at, _TUMBLES[turn], 15 * (turn % 3 - 1), words, theme.OBJECTIVE)

    return Effect(seconds, paint)


def fallen_die(at: Point, face: int, words: str, colour: Colour, seconds: float) -> Effect:
    return Effect(
        seconds, lambda surface, camera, _: _die(surface, camera, at, face, 0, words, colour)
    )
