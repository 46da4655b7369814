"""The upkeep of a ship with rooms and subsystems, and where it wants to be."""

from collections.abc import Callable, Iterator

from components.crew import Crew
from components.hexes import Hex
from components.identity import Id
from components.numbers import AttritionNumbers
from components.posts import Ordnance
from components.shields import ShieldPool
from components.space import Position
from components.starships import Berth, Ferry, Handling, Outages, Ratings
from game.ai.temperament import Temperament
from game.ai.upkeep.common import is_seeking, lure, raid_worth
from game.ai.upkeep.posted import ram_gain
from systems.attacks.firing import ready_guns
from systems.attacks.ramming import Ram
from systems.boarding.airlocks import brawl, raiding_parties, shuttle_of
from systems.boarding.away import parties_away
from systems.checks.roll_under import pass_chance
from systems.core.fleets import distance, enemy_ships, on_map
from systems.core.view import View
from systems.crew.evacuation import escape_plan, steps_to
from systems.crew.roster import standing
from systems.movement.geometry import Geometry
from systems.movement.manoeuvres import manoeuvre_refusal


def _systems(view: View, ship: Id, weights: Temperament) -> float:
    costs, outages = dict(weights.outages), view.get(ship, Outages)
    scanning = view.get(ship, Handling).scanning and is_seeking(view)
    return weights.scan * scanning - sum(costs.get(system, 0) for system in outages.disabled)


def _crew(view: View, ship: Id, weights: Temperament) -> float:
    """Each round that someone would need to get out is a chance in six of losing them."""
    ways = escape_plan(view, ship)
    rounds = sum(steps_to(way, view.get(one, Berth)) for one, way in ways.items())
    fallen = len(view.get(ship, Crew).members) - len(ways)
    bare = not view.get(ship, ShieldPool).points
    return -weights.life * (fallen + bare * rounds / view.one(AttritionNumbers).countdown.sides / 2)


def _raids(view: View, ship: Id, weights: Temperament) -> float:
    worth = sum(
        raid_worth(view, brawl(view, prize), party.members, prize, weights)
        for prize, party in parties_away(view, ship)
    )
    shuttle = shuttle_of(ship)
    if not (ferry := view.find(shuttle, Ferry)):
        return worth
    prize = ferry.quarry
    if prize and on_map(view, prize) and not view.get(prize, ShieldPool).points:
        gap = distance(view, shuttle, prize)
        worth += (
            raid_worth(view, brawl(view, prize), ferry.party, prize, weights) / max(1, gap) ** 2
        )
    return worth - weights.life * len(ferry.party) * (0.5 if prize else 0.25)


def _ram_in_hand(view: View, ship: Id, weights: Temperament) -> float:
    """For a ship with no shot to take, any other manoeuvre throws the ram away."""
    if ready_guns(view, ship) or manoeuvre_refusal(view, ship, before_attack=True):
        return 0.0
    alongside = (foe for foe in enemy_ships(view, ship) if not distance(view, ship, foe))
    return max([0.0, *(ram_gain(view, Ram(ship, foe), weights) for foe in alongside)])


def quirky_upkeep(view: View, ship: Id, weights: Temperament) -> float:
    return sum(term(view, ship, weights) for term in (_systems, _crew, _raids, _ram_in_hand))


def openings(view: View, ship: Id, weights: Temperament) -> Iterator[Callable[[Hex], float]]:
    """Astern of a ship to line up on it, and alongside one that can be boarded."""
    geometry, enhanced = Geometry.of(view), view.one(AttritionNumbers).enhanced
    foes = {foe: view.get(foe, Position) for foe in enemy_ships(view, ship)}
    guns = ready_guns(view, ship)
    if guns and not manoeuvre_refusal(view, ship, before_attack=True):
        sides = enhanced.sides - view.get(guns[0].id, Ordnance).damage.sides
        gain = float(pass_chance(view.get(ship, Ratings).engines)) * max(2, sides / 2)
        yield lambda at: gain * any(geometry.bearing(Position(at), f).astern for f in foes.values())
    party = next(iter(raiding_parties(view, ship)), ())
    for foe, place in foes.items():
        if len(party) >= len(standing(view, foe)) and not view.get(foe, ShieldPool).points:
            yield lure(place.hex, max(0.0, raid_worth(view, brawl(view, foe), party, foe, weights)))
