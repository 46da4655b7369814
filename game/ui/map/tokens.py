"""Ships and craft on their bases."""

from collections.abc import Mapping
from functools import lru_cache, partial

import pygame

from components.identity import Allegiance, Craft, Id, Ship
from components.map import Arc
from components.modules.shields import Deflector
from components.sight import Cloaked, Revealed
from components.victory import Fate, Lost
from game.ui import theme
from game.ui.art.sprites import ghost_sprite, ship_sprite
from game.ui.map.camera import Camera
from game.ui.map.piece_positions import Place
from game.ui.theme import Colour, TeamLook
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.shapes import drawing, outline, paint, points, polar
from game.ui.widgets.typesetting import measure
from systems.core.view import View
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


def put(surface: pygame.Surface, image: pygame.Surface, centre: tuple[int, int]) -> pygame.Rect:
    return surface.blit(image, image.get_rect(center=centre))


def draw_pieces(
    surface: pygame.Surface, camera: Camera, view: View, placed: Mapping[Id, Place]
) -> None:
    camera.stand_ins.next_frame()
    for marker in markers(view):
        colour, heading = team_look_of(view, marker.ship).colour, 60 * marker.position.facing
        size, centre = round(1.2 * camera.radius), camera.to_screen(marker.position.hex.centre)
        put(surface, ghost_sprite(silhouette_of(view, marker.ship), colour, size, heading), centre)
    for entity, place in placed.items():
        if camera.is_near(place.point):
            _draw_piece(surface, view, entity, place, camera.to_screen(place.point), camera)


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
