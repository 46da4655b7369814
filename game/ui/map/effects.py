"""Beams, flashes, explosions and rising figures. Each is drawn from its age alone."""

import random
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.ui import theme
from game.ui.art.explosions import FIREBALL_FRAMES, fireball
from game.ui.art.sprites import glow
from game.ui.map.camera import Camera
from game.ui.map.lines import line
from game.ui.map.tokens import put, shield_arc
from game.ui.theme import Colour, mix
from game.ui.widgets.shapes import Point, polar
from game.ui.widgets.typesetting import lettering

_WHITE = (255, 255, 255)
_BLACK = (0, 0, 0)
_FADES = 6  # a fading glow reuses this many drawings

Painter = Callable[[pygame.Surface, Camera, float], None]  # the last is its age, from 0 to 1


class Effect(NamedTuple):
    seconds: float
    paint: Painter


def shine(
    surface: pygame.Surface,
    centre: Vector2 | tuple[int, int],
    size: float,
    colour: Colour,
    fade: float = 0,
) -> None:
    light = glow(max(2, round(size)), mix(colour, _BLACK, round(fade * _FADES) / _FADES))
    surface.blit(light, light.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)


def _ends(camera: Camera, start: Point, end: Point) -> tuple[Vector2, Vector2]:
    return Vector2(camera.to_screen(start)), Vector2(camera.to_screen(end))


def bolts(start: Point, end: Point, colour: Colour, seconds: float) -> Effect:
    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        muzzle, mark = _ends(camera, start, end)
        shine(surface, muzzle, 0.5 * camera.radius, colour, age)
        for lag in (0, 0.16, 0.32):
            if 0 < (along := age * 1.32 - lag) < 1:
                head = muzzle.lerp(mark, along)
                tail = head.move_towards(muzzle, 0.55 * camera.radius)
                shine(surface, head, 0.35 * camera.radius, colour)
                line(surface, colour, tail, head, camera.radius / 10)
                line(surface, _WHITE, tail, head, camera.radius / 30)

    return Effect(seconds, paint)


def beam(start: Point, end: Point, colour: Colour, seconds: float) -> Effect:
    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        muzzle, mark = _ends(camera, start, end)
        sweep = (mark - muzzle).rotate(90)
        if sweep:
            mark += sweep.normalize() * (age - 0.6) * 0.4 * camera.radius
        tip, swell = muzzle.lerp(mark, min(1.0, 3 * age)), 1 - abs(2 * age - 1) ** 3
        for shade, width in ((mix(colour, _BLACK, 0.55), 5), (colour, 9), (_WHITE, 26)):
            line(surface, shade, muzzle, tip, swell * camera.radius / width)
        for end_point in (muzzle, tip):
            shine(surface, end_point, 0.55 * camera.radius, colour, 1 - swell)

    return Effect(seconds, paint)


def flak(start: Point, end: Point, colour: Colour, seconds: float) -> Effect:
    scatter = random.Random(hash(end))
    bursts = [
        (polar(scatter.uniform(0.1, 0.65), scatter.uniform(0, 360)), n / 14) for n in range(9)
    ]

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        muzzle = Vector2(camera.to_screen(start))
        for (dx, dy), delay in bursts:
            centre, life = (
                Vector2(camera.to_screen((end[0] + dx, end[1] + dy))),
                (age - delay) / 0.42,
            )
            if 0 < life < 0.4:
                head = muzzle.lerp(centre, life / 0.4)
                line(surface, colour, head.move_towards(muzzle, 0.3 * camera.radius), head, 1)
            elif 0.4 <= life < 1:
                shine(surface, centre, 0.4 * camera.radius, theme.OBJECTIVE, life - 0.4)

    return Effect(seconds * 1.4, paint)


def ray(start: Point, end: Point, colour: Colour, seconds: float) -> Effect:
    """A hair-thin line that pulses along its length."""

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        muzzle, mark = _ends(camera, start, end)
        line(surface, mix(colour, _BLACK, age**3), muzzle, mark, camera.radius / 26)
        for n in range(5):
            shine(
                surface, muzzle.lerp(mark, (n / 5 + 2 * age) % 1), 0.16 * camera.radius, _WHITE, age
            )
        shine(surface, mark, 0.4 * camera.radius, colour, 1 - age)

    return Effect(seconds, paint)


def shells(start: Point, end: Point, colour: Colour, seconds: float) -> Effect:
    """Two heavy rounds, side by side, each with a flash and a hot wake."""

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        muzzle, mark = _ends(camera, start, end)
        for side, lag in ((-1, 0.0), (1, 0.25)):
            if 0 < (along := age * 1.25 - lag) < 1:
                offset = Vector2().move_towards(
                    (mark - muzzle).rotate(90 * side), 0.12 * camera.radius
                )
                head = muzzle.lerp(mark, along) + offset
                shine(surface, muzzle + offset, 0.6 * camera.radius, theme.FLAME, min(1, 3 * along))
                line(surface, theme.FLAME, head.move_towards(muzzle, camera.radius), head, 1)
                shine(surface, head, 0.25 * camera.radius, colour)
                pygame.draw.aacircle(surface, _WHITE, head, camera.radius / 14)

    return Effect(seconds, paint)


SHOTS = {"halberd": beam, "laser": ray, "flak": flak, "guns": shells}


def shield_flash(centre: Point, size: float, heading: float | None) -> Effect:
    facing = None if heading is None else round(heading / 10) * 10

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        image = shield_arc(round(size * camera.radius), facing, theme.ACCENT).copy()
        image.set_alpha(round(255 * (1 - age**2)))
        put(surface, image, camera.to_screen(centre))

    return Effect(0.6, paint)


def explosion(centre: Point, size: float) -> Effect:
    scatter = random.Random(hash(centre))
    sparks = [polar(scatter.uniform(0.3, 0.8) * size, scatter.uniform(0, 360)) for _ in range(12)]

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        x, y = camera.to_screen(centre)
        ball = fireball(round(size * camera.radius), int(age * FIREBALL_FRAMES))
        surface.blit(ball, ball.get_rect(center=(x, y)), special_flags=pygame.BLEND_RGB_ADD)
        flown = (1 - (1 - age) ** 3) * camera.radius
        for dx, dy in sparks:
            head = Vector2(x + dx * flown, y + dy * flown)
            tail = head.move_towards((x, y), 0.2 * camera.radius * (1 - age))
            line(surface, mix(theme.FLAME, theme.SPACE, age), tail, head, 1)

    return Effect(0.35 + 0.25 * size, paint)


def trail(start: Point, end: Point, colour: Colour, seconds: float) -> Effect:
    """Exhaust that lingers behind a piece which takes `seconds` to cross."""
    life, puffs = 0.5, 7

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        first, last = _ends(camera, start, end)
        for n in range(puffs):
            fade = (age * (seconds + life) - seconds * (n + 1.5) / puffs) / life
            if 0 <= fade < 1:
                shine(
                    surface,
                    first.lerp(last, n / puffs),
                    0.22 * camera.radius,
                    colour,
                    0.3 + 0.7 * fade,
                )

    return Effect(seconds + life, paint)


def pulse(centre: Point, colour: Colour, reach: float) -> Effect:
    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        radius = reach * camera.radius * (0.4 + 0.6 * age)
        shade = mix(colour, theme.SPACE, age**2)
        pygame.draw.aacircle(
            surface, shade, camera.to_screen(centre), radius, round(2 * camera.scale)
        )

    return Effect(0.6, paint)


def figure(text: str, centre: Point, colour: Colour, big: bool = False) -> Effect:
    style = theme.FIGURE._replace(size=28) if big else theme.STRONG

    def paint(surface: pygame.Surface, camera: Camera, age: float) -> None:
        x, y = camera.to_screen((centre[0], centre[1] - 0.6 - 0.7 * age**0.6))
        for ink, drop in ((_BLACK, 2), (colour, 0)):
            image = lettering(text, style, camera.scale, ink).copy()
            image.set_alpha(round(255 * min(1.0, 3 * (1 - age))))
            put(surface, image, (x + drop // 2, y + drop))

    return Effect(1.3, paint)
