"""Hurt ships vent gas, crippled ones burn, and wrecks smoulder."""

import math
from collections.abc import Mapping
from functools import lru_cache

import pygame

from components.hull import Hull
from components.identity import Aboard, Id
from components.map import Position
from components.modules.parts import Condition
from components.solar.ship import Destruction, Harm
from components.victory import Fate, Lost
from game.ui import theme
from game.ui.map.camera import Camera
from game.ui.map.effects import shine
from game.ui.map.piece_positions import Place
from game.ui.widgets.shapes import polar
from systems.core.view import View

_GAS = (120, 150, 175)
_PUFFS = 6


@lru_cache(maxsize=4)
def plumes(view: View) -> Mapping[Id, tuple[theme.Colour, ...]]:
    """The colour of each plume, for the ships that have any."""
    burning = {view.get(part, Aboard).ship for part, it in view.each(Condition) if it.burning}
    burning |= {ship for ship, it in view.each(Destruction) if Harm.FIRE in it.harms}
    found = {}
    for ship, hull in view.each(Hull):
        lost = view.find(ship, Lost)
        venting = not lost and 2 * hull.points <= hull.maximum
        ablaze = (
            lost.fate is Fate.OUT if lost else ship in burning or 4 * hull.points <= hull.maximum
        )
        if view.has(ship, Position) and (venting or ablaze):
            found[ship] = (_GAS,) * venting + (theme.FLAME,) * ablaze
    return found


def draw_smoke_and_fire(
    surface: pygame.Surface, camera: Camera, view: View, placed: Mapping[Id, Place], clock: float
) -> None:
    for ship, colours in plumes(view).items():
        place = placed[ship]
        for number, colour in enumerate(colours):
            heading = place.heading + (125, 225)[number]
            for puff in range(_PUFFS):
                age = (0.7 * clock + puff / _PUFFS) % 1
                dx, dy = polar(
                    place.size * (0.12 + 0.45 * age), heading + 14 * math.sin(2.4 * puff)
                )
                size = camera.radius * place.size * (0.1 + 0.02 * round(4 * age))
                shine(surface, camera.to_screen((place.x + dx, place.y + dy)), size, colour, age)
