"""What lies on the map besides pieces and terrain: crates, blasts and ships to come."""

from collections import Counter
from functools import lru_cache

import pygame

from components.hull import Hull
from components.identity import BATTLE, Id
from components.map import HexMap
from components.missions import Reinforcement
from game.ui import theme
from game.ui.art.sprites import ghost_sprite, icon
from game.ui.map.beacons import draw_beacon_jumps
from game.ui.map.camera import Camera
from game.ui.map.hexagons import hatching
from game.ui.map.tokens import put, silhouette_of, tag, team_look_of
from game.ui.widgets.typesetting import lettering
from systems.cargo.crates_and_survivors import crates
from systems.core.mechanic import Peril, round_end_perils
from systems.core.view import View


@lru_cache(maxsize=4)
def _blasts(view: View, ship: Id) -> list[Peril]:
    sized = view.has(ship, Hull)
    return [it for it in round_end_perils(view, ship) if it.source != BATTLE] if sized else []


def draw_crates_and_markers(surface: pygame.Surface, camera: Camera, view: View, ship: Id) -> None:
    radius = camera.radius
    for peril in _blasts(view, ship):
        for where in filter(view.one(HexMap).holds, peril.hexes):
            x, y = camera.to_screen(where.centre)
            image, (dx, dy) = hatching(radius, theme.DAMAGE, 0.45 if peril.wear else 0.18)
            surface.blit(image, (x + dx, y + dy))
    draw_beacon_jumps(surface, camera, view)
    draw_crates(surface, camera, view)
    draw_arrivals(surface, camera, view)


def draw_arrivals(surface: pygame.Surface, camera: Camera, view: View) -> None:
    for ship, inbound in view.each(Reinforcement):
        colour, (x, y) = (
            team_look_of(view, ship).colour,
            camera.to_screen(inbound.position.hex.centre),
        )
        ghost = ghost_sprite(
            silhouette_of(view, ship),
            colour,
            round(1.2 * camera.radius),
            60 * inbound.position.facing,
        )
        put(surface, ghost, (x, y))
        put(
            surface,
            tag(
                f"{'Ambush' if inbound.ambush else 'Round'} {inbound.round}",
                colour,
                0.8 * camera.scale,
            ),
            (x, y + round(0.7 * camera.radius)),
        )


def draw_crates(surface: pygame.Surface, camera: Camera, view: View) -> None:
    radius = camera.radius
    for where, number in Counter(crates(view)).items():
        x, y = camera.to_screen((where.centre[0] - 0.55, where.centre[1] + 0.1))
        put(surface, icon("cargo", round(0.5 * radius), theme.OBJECTIVE), (x, y))
        if number > 1:
            count = lettering(f"×{number}", theme.SMALL_STRONG, camera.scale, theme.OBJECTIVE)
            put(surface, count, (x, y + round(0.38 * radius)))
