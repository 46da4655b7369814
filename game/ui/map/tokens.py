"""Ships and craft on their bases, with their name plates."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

import pygame

from components.hull import Hull
from components.identity import Allegiance, Craft, Id, Ship
from components.map import Arc
from components.modules.shields import Deflector
from components.shields import ShieldPool
from components.sight import Cloaked, Revealed
from components.turns import Activated
from components.victory import Fate, Lost
from components.void.ship import Countdown, GoingNova
from game.ui import theme
from game.ui.art.sprites import ghost_sprite, ship_sprite
from game.ui.map.camera import Camera
from game.ui.map.piece_positions import Place
from game.ui.theme import Colour, TeamLook
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import gauge, meter
from game.ui.widgets.shapes import drawing, outline, paint, points, polar
from game.ui.widgets.typesetting import measure
from systems.attacks.gunnery import gunnery_of
from systems.core.mechanic import Notice, readout_of
from systems.core.view import View
from systems.hazards.void.nova import core_of
from systems.sensors.sight import markers
from systems.shields.modules import shield_state

ARC_HEADINGS = {Arc.FORE: 0, Arc.STARBOARD: 90, Arc.AFT: 180, Arc.PORT: 270}
_HEADING_STEP = 10  # degrees; a turning ship reuses these few drawings


def team_look_of(view: View, entity: Id) -> TeamLook:
    return theme.TEAMS[view.get(entity, Allegiance).team]


def silhouette_of(view: View, entity: Id) -> str:
    ship = view.find(entity, Ship)
    return ship.silhouette if ship else view.get(entity, Craft).silhouette


@lru_cache(maxsize=256)
def token(
    silhouette: str, team_look: TeamLook, size: int, heading: int, bow: bool
) -> pygame.Surface:
    ink, reach = paint(team_look.colour), size * (0.52 if team_look.corners in (3, 4) else 0.43)
    fill = paint(theme.mix(theme.SPACE, team_look.colour, 0.16))
    base = f'fill="{fill}" fill-opacity="0.85" stroke="{ink}" stroke-width="{max(1.2, size / 40)}"'
    halo = f'fill="none" stroke="{ink}" stroke-opacity="0.16" stroke-width="{size / 10}"'
    body = "".join(
        outline(team_look.corners, reach, team_look.tilt, style) for style in (halo, base)
    )
    if bow:
        corners = ((0.66, 0), (0.51, -8), (0.55, 0), (0.51, 8))
        tip = points(polar(size * out, heading + turn) for out, turn in corners)
        body += f'<polygon points="{tip}" fill="{ink}"/>'
    side = round(size * 1.32)
    image = drawing(side, side, body)
    sprite = ship_sprite(silhouette, team_look.colour, round(size * 0.98), heading)
    image.blit(sprite, sprite.get_rect(center=image.get_rect().center))
    return image


@lru_cache(maxsize=64)
def shield_arc(size: int, heading: int | None, colour: Colour) -> pygame.Surface:
    """A quarter circle towards a heading, or a whole one."""
    reach, ink = size * 0.58, paint(colour)
    turns = range(0, 361, 6) if heading is None else range(heading - 45, heading + 46, 5)
    curve = f'<polyline points="{points(polar(reach, turn) for turn in turns)}" fill="none"'
    strokes = ((size / 8, 0.25), (size / 22, 1))
    body = "".join(
        f'{curve} stroke="{ink}" stroke-width="{line}" stroke-opacity="{opacity}" '
        'stroke-linecap="round"/>'
        for line, opacity in strokes
    )
    return drawing(round(size * 1.4), round(size * 1.4), body)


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
    """At 0 hull the bar fills with red as the ship nears its end."""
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
        plate.block(bar._replace(w=bar.w * ruin), theme.DAMAGE)
    if shields:
        meter(plate, Box(6, 27, width - 12, 3), gauge(shields.points, shields.maximum, theme.TEXT))
    return plate.surface


@lru_cache(maxsize=256)
def tag(text: str, colour: Colour, scale: float, solid: bool = False) -> pygame.Surface:
    width = min(measure(text, theme.SMALL_STRONG, scale), 360) + 16
    plate = Canvas(Box(0, 0, width, 22), scale)
    edge = colour if solid else theme.mix(theme.SPACE, colour, 0.55)
    plate.plate(Box(0, 0, width, 22), colour if solid else theme.SPACE, edge, radius=4)
    plate.text(
        text, width / 2, 11, theme.SMALL_STRONG, theme.SPACE if solid else colour, "centre", 361
    )
    return plate.surface


def put(surface: pygame.Surface, image: pygame.Surface, centre: tuple[int, int]) -> None:
    surface.blit(image, image.get_rect(center=centre))


@lru_cache(maxsize=64)
def _warnings(view: View, ship: Id) -> tuple[tuple[str, ...], float]:
    notices = (line for line in readout_of(view, ship) if isinstance(line, Notice))
    ruin = 0 if view.get(ship, Hull).points else gunnery_of(view).whole(view, ship).ruin
    return tuple(dict.fromkeys(notice.icon for notice in notices))[:3], ruin


def draw_pieces(
    surface: pygame.Surface,
    camera: Camera,
    view: View,
    placed: Mapping[Id, Place],
    chosen: Id | None,
) -> None:
    camera.stand_ins.next_frame()
    label_scale = min(camera.scale, max(0.8 * camera.scale, camera.radius / 46))
    for marker in markers(view):
        colour, centre = (
            team_look_of(view, marker.ship).colour,
            camera.to_screen(marker.position.hex.centre),
        )
        size, heading = round(1.2 * camera.radius), 60 * marker.position.facing
        put(surface, ghost_sprite(silhouette_of(view, marker.ship), colour, size, heading), centre)
        note = tag(f"{view.name(marker.ship)}: last seen", colour, 0.85 * label_scale)
        put(surface, note, (centre[0], centre[1] + round(0.75 * camera.radius)))
    area = camera.viewport.inflate(4 * camera.radius, 4 * camera.radius)
    shown = [
        (e, p, at) for e, p in placed.items() if area.collidepoint(at := camera.to_screen(p.point))
    ]
    for entity, place, centre in shown:
        _draw_piece(surface, view, entity, place, centre, camera)
    plates, wanted = [], []
    for ship, place, (x, _) in shown:
        if view.has(ship, Ship) and not view.has(ship, Lost):
            draw = partial(
                _name_plate,
                view.name(ship),
                team_look_of(view, ship).colour,
                view.get(ship, Hull),
                view.find(ship, ShieldPool),
                *_warnings(view, ship),
                ship == chosen,
                view.has(ship, Activated),
                label_scale,
            )
            plate = camera.stand_ins.picture(ship, label_scale, draw)
            top = camera.to_screen((0, place.y + place.label_y))[1]
            plates.append(plate)
            wanted.append(plate.get_rect(midtop=(x + round(place.label_x * camera.radius), top)))
    surface.fblits(zip(plates, spread_downwards(wanted), strict=True))


def spread_downwards(wanted: Sequence[pygame.Rect]) -> list[pygame.Rect]:
    """Each goes where it wants to, or else just below those that are in its way."""
    given: dict[int, pygame.Rect] = {}
    for number in sorted(range(len(wanted)), key=lambda it: wanted[it].top):
        rect, taken = wanted[number].copy(), [*given.values()]
        while (clash := rect.collidelist(taken)) >= 0:
            rect.top = taken[clash].bottom
        given[number] = rect
    return [given[number] for number in range(len(wanted))]


def _draw_piece(
    surface: pygame.Surface,
    view: View,
    entity: Id,
    place: Place,
    centre: tuple[int, int],
    camera: Camera,
) -> None:
    size = round(place.size * camera.radius)
    heading = round(place.heading / _HEADING_STEP) * _HEADING_STEP % 360
    silhouette, team_look = silhouette_of(view, entity), team_look_of(view, entity)
    if lost := view.find(entity, Lost):
        wrecked = lost.fate is Fate.OUT
        draw = partial(ship_sprite, silhouette, theme.DISABLED, size, heading, wrecked=wrecked)
        put(surface, camera.stand_ins.picture((entity, heading), size, draw), centre)
        if view.has(entity, GoingNova):
            countdown = view.find(core_of(entity), Countdown)
            words = f"Nova: {countdown.rounds if countdown else '?'}"
            note = tag(words, theme.DAMAGE, 0.9 * camera.scale, solid=True)
            put(surface, note, (centre[0], centre[1] + size // 2))
        elif not wrecked:
            note = tag(lost.fate.label.capitalize(), theme.SECONDARY, 0.8 * camera.scale)
            put(surface, note, (centre[0], centre[1] + size // 2))
        return
    draw = partial(token, silhouette, team_look, size, heading, view.has(entity, Ship))
    image = camera.stand_ins.picture((silhouette, team_look, heading), size, draw)
    if view.has(entity, Cloaked) and not view.has(entity, Revealed):
        image = image.copy()
        image.set_alpha(110)
    put(surface, image, centre)
    shield = view.find(entity, Deflector)
    if shield and shield.arc and shield_state(view, entity).strength:
        if shield.arc in ARC_HEADINGS:
            put(surface, shield_arc(size, heading + ARC_HEADINGS[shield.arc], theme.TEXT), centre)
        else:
            note = tag(f"Shield {shield.arc.label}", theme.TEXT, 0.75 * camera.scale)
            put(surface, note, (centre[0], centre[1] - size // 2))
