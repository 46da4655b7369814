"""Crossfire: an attack on a ship that has one of the attacker's allies on its far side."""

from typing import NamedTuple

from components.hexes import Hex
from components.identity import BATTLE, Id, Ship
from components.map import Position
from components.numbers import CrossfireNumbers
from systems.core.fleets import fleet, team_of
from systems.core.state import State, derived
from systems.sensors.sight import in_plain_view


class Flankers(NamedTuple):
    """The places of an attacker's allies."""

    hexes: tuple[Hex, ...] = ()
    within: int = 0

    def facing(self, attacker: Hex, target: Hex) -> list[Hex]:
        """Those that are near enough, and at least 120° round the target from the attacker."""
        if not 0 < attacker.distance(target) <= self.within:
            return []
        q, r = attacker.q - target.q, attacker.r - target.r
        found = []
        for ally in self.hexes:
            s, t = ally.q - target.q, ally.r - target.r
            twice_dot = 2 * (q * s + r * t) + q * t + r * s
            spans = (q * q + q * r + r * r) * (s * s + s * t + t * t)
            if twice_dot < 0 and twice_dot**2 >= spans and ally.distance(target) <= self.within:
                found.append(ally)
        return found


NO_FLANKERS = Flankers()


@derived
def flankers_of(state: State, attacker: Id) -> Flankers:
    """An ally that may be hidden gives none, or the attack would give it away."""
    numbers = state.find(BATTLE, CrossfireNumbers)
    if numbers is None or not state.has(attacker, Ship):
        return NO_FLANKERS
    allies = (it for it in fleet(state, team_of(state, attacker)) if it != attacker)
    hexes = (state.get(it, Position).hex for it in allies if in_plain_view(state, it))
    return Flankers(tuple(hexes), numbers.within)
