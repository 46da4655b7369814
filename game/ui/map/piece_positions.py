"""Where each ship and craft stands within its hex."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from components.hexes import Hex, turn_to
from components.identity import Craft, Id, Ship
from components.map import Position
from components.turns import Evacuating
from components.victory import Lost
from game.ui.widgets.shapes import Point, polar
from systems.core.view import View

_SHIP, _CRAFT, _HULK = 1.36, 0.56, 1.0  # widths, in hex radii
_SIZES = {"fighter": 0.72, "bomber": 0.8, "dreadnought": 1.12, "station": 1.2}  # by silhouette
_CRAFT_BERTHS = (62, -62, 95, -95, 30, -30, 0)
_LIFT = 0.14  # a ship stands above the centre, to leave room in its hex for its name


class Place(NamedTuple):
    x: float
    y: float
    size: float
    heading: float

    @property
    def point(self) -> Point:
        return self.x, self.y

    def towards(self, goal: "Place", share: float) -> "Place":
        turn = turn_to(self.heading, goal.heading)
        return goal._replace(
            x=self.x + (goal.x - self.x) * share,
            y=self.y + (goal.y - self.y) * share,
            heading=self.heading + turn * min(1.0, 2 * share),
        )


@lru_cache(maxsize=8)
def places(view: View) -> Mapping[Id, Place]:
    """In the order to draw them: hulks, then ships from the bottom of the stack, then craft."""
    ships: dict[Hex, list[Id]] = defaultdict(list)
    craft: dict[Hex, list[Id]] = defaultdict(list)
    found = {}
    positions = dict(sorted(view.each(Position), key=lambda each: each[1].layer))
    for entity, at in positions.items():
        if view.has(entity, Lost):
            found[entity] = Place(*at.hex.centre, _HULK, 60 * at.facing + 25)
        else:
            (ships if view.has(entity, Ship) else craft)[at.hex].append(entity)
    for where, stack in ships.items():
        (x, y), crowded = where.centre, len(stack) > 1
        size = _SHIP / len(stack) ** 0.55
        for n, ship in enumerate(stack):
            dx, dy = polar(0.46 * crowded, 270 + 360 * n / len(stack))
            dy -= _LIFT
            bulk = _SIZES.get(view.get(ship, Ship).silhouette, 1)
            found[ship] = Place(x + dx, y + dy, size * bulk, 60 * positions[ship].facing)
    wrecks = {positions[wreck].hex for wreck in found if view.has(wreck, Lost)}
    for where, swarm in craft.items():
        x, y = where.centre
        for n, one in enumerate(swarm):
            shared = bool(ships[where]) or where in wrecks
            alone = len(swarm) == 1 and not shared
            berth = _CRAFT_BERTHS[n % len(_CRAFT_BERTHS)]
            dx, dy = polar(0 if alone else 0.8 if shared else 0.5, berth)
            size, owner = _CRAFT * (1.3 if alone else 1), view.get(one, Craft).owner
            if ships[where][1:] and owner in ships[where]:
                # In a crowd it keeps to the far side of its own ship.
                outward = 270 + 360 * ships[where].index(owner) / len(ships[where])
                dx, dy = polar(0.85, outward + (berth or 15) / 2)
                size *= 0.75
            found[one] = Place(x + dx, y + dy, size, 60 * positions[one].facing)
    return found


def piece_at(view: View, point: Point) -> Id | None:
    """The topmost ship or craft whose base covers a point."""
    for entity, place in reversed(list(places(view).items())):
        inside = (place.x - point[0]) ** 2 + (place.y - point[1]) ** 2 <= (0.45 * place.size) ** 2
        if inside and (view.has(entity, Evacuating) or not view.has(entity, Lost)):
            return entity
    return None
