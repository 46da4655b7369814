"""Name plates and tags, each placed so that it covers no ship and no other."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame

from components.hull import Hull
from components.identity import Id, Ship
from components.shields import ShieldPool
from components.turns import Activated
from components.victory import Fate, Lost
from components.void.ship import Countdown, GoingNova
from game.ui import theme
from game.ui.map.camera import Camera
from game.ui.map.lines import line
from game.ui.map.piece_positions import Place
from game.ui.map.tokens import tag, team_look_of
from game.ui.theme import Colour
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import gauge, meter
from game.ui.widgets.shapes import Point
from game.ui.widgets.typesetting import measure
from systems.attacks.gunnery import gunnery_of
from systems.core.mechanic import Notice, readout_of
from systems.core.view import View
from systems.hazards.void.nova import core_of
from systems.sensors.sight import markers

_BODY = 0.4  # half of what a piece's hull fills, as a share of its size
_RINGS = 9  # of places to try round a piece


class Label(NamedTuple):
    image: pygame.Surface
    point: Point
    half: float  # of what it names, in hex radii
    colour: theme.Colour
    ship: Id | None = None  # that a click on it is for


class Plate(NamedTuple):
    label: Label
    rect: pygame.Rect


@lru_cache(maxsize=128)
def _name_plate(
    name: str,
    colour: Colour,
    hull: Hull,
    shields: ShieldPool | None,
    icons: tuple[str, ...],
    ruin: float,
    chosen: bool,
    spent: bool,
    scale: float,
) -> pygame.Surface:
    """At 0 hull the bar turns red, and drains again as the ship nears its end."""
    lettered = min(measure(name, theme.SMALL_STRONG, scale), 96)
    width = max(62, lettered + 16 + 15 * len(icons))
    plate = Canvas(Box(0, 0, width, 34 if shields else 30), scale)
    edge = colour if chosen else theme.BORDER
    plate.plate(Box(0, 0, width, plate.height), theme.SPACE, edge, radius=4)
    x = (width - lettered - 15 * len(icons)) / 2
    ink = theme.TEXT if chosen else theme.mix(colour, theme.SPACE, 0.35 * spent)
    x += plate.text(name, x, 11, theme.SMALL_STRONG, ink, room=97)
    for n, icon in enumerate(icons):
        plate.icon(icon, x + 9 + 15 * n, 11, 13, theme.OBJECTIVE)
    bar = Box(6, 21, width - 12, 4.5)
    if hull.points:
        meter(plate, bar, gauge(hull.points, hull.maximum, colour))
    else:
        plate.plate(bar, None, theme.DAMAGE, radius=1)
        plate.block(bar._replace(w=bar.w * (1 - ruin)), theme.DAMAGE)
    if shields:
        meter(plate, Box(6, 27, width - 12, 3), gauge(shields.points, shields.maximum, theme.TEXT))
    return plate.surface


@lru_cache(maxsize=64)
def warnings_of(view: View, ship: Id) -> tuple[tuple[str, ...], float]:
    """The icons on its plate, and how near its end it is once its hull has gone."""
    notices = (line for line in readout_of(view, ship) if isinstance(line, Notice))
    ruin = 0 if view.get(ship, Hull).points else gunnery_of(view).whole(view, ship).ruin
    icons = sorted(dict.fromkeys(notice.icon for notice in notices), key=lambda it: it != "fire")
    return tuple(icons[:3]), ruin


def piece_labels(
    camera: Camera, view: View, placed: Mapping[Id, Place], chosen: Id | None
) -> Iterator[Label]:
    scale = min(camera.scale, max(0.8 * camera.scale, camera.radius / 46))
    for ship, place in placed.items():
        if not (view.has(ship, Ship) and camera.is_near(place.point)):
            continue
        colour, lost = team_look_of(view, ship).colour, view.find(ship, Lost)
        label = partial(Label, point=place.point, half=_BODY * place.size, colour=colour)
        if view.has(ship, GoingNova):
            countdown = view.find(core_of(ship), Countdown)
            words = f"Nova: {countdown.rounds if countdown else '?'}"
            yield label(tag(words, theme.DAMAGE, 0.9 * camera.scale, solid=True))
        elif lost and lost.fate is not Fate.OUT:
            yield label(tag(lost.fate.label.capitalize(), theme.SECONDARY, 0.8 * camera.scale))
        elif not lost:
            figures = view.get(ship, Hull), view.find(ship, ShieldPool), *warnings_of(view, ship)
            states = ship == chosen, view.has(ship, Activated)
            draw = partial(_name_plate, view.name(ship), colour, *figures, *states, scale)
            yield label(camera.stand_ins.picture(ship, scale, draw), ship=ship)
    for marker in markers(view):
        colour = team_look_of(view, marker.ship).colour
        note = tag(f"{view.name(marker.ship)}: last seen", colour, 0.85 * scale)
        yield Label(note, marker.position.hex.centre, 0.55, colour)


def _square(camera: Camera, point: Point, half: float) -> pygame.Rect:
    side = round(2 * half * camera.radius)
    return pygame.Rect(0, 0, side, side).move_to(center=camera.to_screen(point))


def piece_bodies(camera: Camera, view: View, placed: Mapping[Id, Place]) -> list[pygame.Rect]:
    pieces = (at for it, at in placed.items() if not view.has(it, Lost))
    return [_square(camera, at.point, _BODY * at.size) for at in pieces]


def _places_round(body: pygame.Rect, size: tuple[int, int]) -> Iterator[pygame.Rect]:
    """Beneath it for choice, and then further and further off."""
    rect = pygame.Rect((0, 0), size)
    for ring in range(_RINGS):
        out = body.inflate(ring * size[1], ring * size[1])
        yield rect.move_to(midtop=out.midbottom)
        yield rect.move_to(midbottom=out.midtop)
        yield rect.move_to(topleft=(out.centerx, out.bottom))
        yield rect.move_to(topright=(out.centerx, out.bottom))
        yield rect.move_to(midleft=out.midright)
        yield rect.move_to(midright=out.midleft)
        yield rect.move_to(bottomleft=(out.centerx, out.top))
        yield rect.move_to(bottomright=(out.centerx, out.top))
        yield rect.move_to(topleft=out.bottomright)
        yield rect.move_to(topright=out.bottomleft)
        yield rect.move_to(bottomleft=out.topright)
        yield rect.move_to(bottomright=out.topleft)


def arrange(
    camera: Camera, labels: Sequence[Label], taken: Sequence[pygame.Rect], area: pygame.Rect
) -> list[Plate]:
    """Those with room beneath their pieces go there first, so that few are moved."""
    taken, rects = list(taken), dict[int, pygame.Rect]()
    bodies = [_square(camera, it.point, it.half) for it in labels]
    for first_choice in (True, False):
        for number, (label, body) in enumerate(zip(labels, bodies, strict=True)):
            if number in rects or (first_choice and not label.ship):
                continue
            options, shown = _places_round(body, label.image.size), area.colliderect(body)
            usual = next(options)
            free = (
                it
                for it in ((usual,) if first_choice else itertools.chain([usual], options))
                if it.collidelist(taken) < 0 and (area.contains(it) or not shown)
            )
            if found := next(free, None if first_choice else usual):
                rects[number] = found
                taken.append(found)
    return [Plate(label, rects[number]) for number, label in enumerate(labels)]


def draw_plates(surface: pygame.Surface, camera: Camera, plates: Sequence[Plate]) -> None:
    """One that is not just beneath its piece is tied to it by a line."""
    for label, rect in plates:
        body = _square(camera, label.point, label.half)
        if rect.midtop != body.midbottom:
            start, end = pygame.Vector2(body.center), pygame.Vector2(rect.center)
            start.move_towards_ip(end, body.width / 2)
            line(surface, label.colour, start, end, camera.scale)
    surface.fblits([(label.image, rect) for label, rect in plates])
