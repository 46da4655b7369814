"""What a ship that cannot be seen, or has yet to arrive, is taken to be."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from components.hexes import Hex
from components.hull import Hull
from components.identity import Id, Ship
from components.missions import Reinforcement
from game.ai.lookahead.damage import stamina_of
from systems.attacks.exposure import Contact
from systems.core.beacon_places import beacons
from systems.core.view import View
from systems.sensors.sight import markers

_MOST_PLACES = 12


class Guess(NamedTuple):
    like: Contact  # the ship in sight that is nearest to it in cost
    strength: float
    stamina: float
    places: list[Hex]


def guess_at(view: View, ship: Id, seen: Collection[Contact], places: Sequence[Hex]) -> Guess:
    """`places` are all those in which it could be."""
    cost = view.get(ship, Ship).cost
    like = min(seen, key=lambda it: abs(view.get(it.id, Ship).cost - cost))
    strength = (cost / max(1, view.get(like.id, Ship).cost)) ** 0.5
    unhurt = stamina_of(view, like) + _hull_lost(view.get(like.id, Hull))
    marker = next((it for it in markers(view) if it.ship == ship), None)
    stamina = max(2, unhurt * strength - (_hull_lost(marker.hull) if marker else 0))
    if inbound := view.find(ship, Reinforcement):
        return Guess(like, strength, stamina, [inbound.position.hex])
    around = marker.position.hex if marker else like.position.hex.turned(3)
    goals = [it.hex for it in beacons(view) if marker]  # which it has been making for since

    def unlikeliness(where: Hex) -> tuple[int, Hex]:
        return 2 * around.distance(where) + min(map(where.distance, goals), default=0), where

    return Guess(like, strength, stamina, sorted(places, key=unlikeliness)[:_MOST_PLACES])


def _hull_lost(hull: Hull) -> int:
    return hull.maximum - hull.points
