"""The upkeep of a ship with rooms and subsystems, and where it wants to be."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import fsum

from components.crew import Crew, Duty
from components.hexes import Hex
from components.hull import Hull
from components.identity import Id
from components.map import Position
from components.posts import WeaponDamage
from components.shields import ShieldPool
from components.void.numbers import AttritionNumbers, TaskNumbers
from components.void.ship import DisabledSystems, InRoom, ShuttleFlight, VoidScores, VoidStance
from game.ai.upkeep.common import is_seeking, lure, raid_worth
from game.ai.upkeep.posts import ram_gain
from game.ai.upkeep.terms import Boarding
from game.ai.weights import Weights
from systems.attacks.firing import ready_guns
from systems.attacks.gunnery import ENDLESS
from systems.attacks.ramming import Ram
from systems.boarding.hit_point_fights import estimate_capture
from systems.boarding.parties import parties_away
from systems.boarding.void import brawl, has_shuttle, raiding_parties, shuttle_of
from systems.checks.roll_under import pass_chance
from systems.core.fleets import distance, enemy_ships, on_map
from systems.core.offers import Group
from systems.core.view import View
from systems.crew.roster import standing
from systems.crew.void.abandoning_ship import escape_plan, steps_to
from systems.movement.geometry import Geometry
from systems.movement.void.manoeuvres import manoeuvre_refusal


def _systems(view: View, ship: Id, weights: Weights) -> float:
    costs, outages = dict(weights.outages), view.get(ship, DisabledSystems)
    scanning = view.get(ship, VoidStance).scanning and is_seeking(view)
    return weights.scan * scanning - fsum(costs.get(system, 0) for system in outages.disabled)


def _crew(view: View, ship: Id, weights: Weights) -> float:
    """Each round that someone would need to get out is a chance in six of losing them."""
    ways = escape_plan(view, ship)
    rounds = sum(steps_to(way, view.get(one, InRoom)) for one, way in ways.items())
    fallen = len(view.get(ship, Crew).members) - len(ways)
    bare = not view.get(ship, ShieldPool).points
    return -weights.life * (fallen + bare * rounds / view.one(AttritionNumbers).countdown.sides / 2)


def _raids(view: View, ship: Id, weights: Weights) -> float:
    worth = fsum(
        raid_worth(view, brawl(view, prize), party.members, prize, weights)
        for prize, party in parties_away(view, ship)
    )
    shuttle = shuttle_of(ship)
    if not (ferry := view.find(shuttle, ShuttleFlight)):
        return worth
    prize = ferry.quarry
    if prize and on_map(view, prize) and not view.get(prize, ShieldPool).points:
        gap = distance(view, shuttle, prize)
        worth += (
            raid_worth(view, brawl(view, prize), ferry.party, prize, weights) / max(1, gap) ** 2
        )
    return worth - weights.life * len(ferry.party) * (0.5 if prize else 0.25)


def _ram_in_hand(view: View, ship: Id, weights: Weights) -> float:
    """For a ship with no shot to take, any other manoeuvre throws the ram away."""
    if ready_guns(view, ship) or manoeuvre_refusal(view, ship, before_attack=True):
        return 0.0
    alongside = (foe for foe in enemy_ships(view, ship) if not distance(view, ship, foe))
    return max([0.0, *(ram_gain(view, Ram(ship, foe), weights) for foe in alongside)])


def void_upkeep(view: View, ship: Id, weights: Weights) -> float:
    return fsum(term(view, ship, weights) for term in (_systems, _crew, _raids, _ram_in_hand))


def void_pulls(view: View, ship: Id, weights: Weights) -> Iterator[Callable[[Hex], float]]:
    """Astern of a ship, to line up on it."""
    geometry, enhanced = Geometry.of(view), view.one(AttritionNumbers).enhanced
    foes = {foe: view.get(foe, Position) for foe in enemy_ships(view, ship)}
    guns = ready_guns(view, ship)
    if guns and not manoeuvre_refusal(view, ship, before_attack=True):
        sides = enhanced.sides - view.get(guns[0].id, WeaponDamage).damage.sides
        gain = float(pass_chance(view.get(ship, VoidScores).engines)) * max(2, sides / 2)
        yield lambda at: gain * any(geometry.bearing(Position(at), f).astern for f in foes.values())


def prize_lures(view: View, ship: Id, weights: Weights) -> Iterator[Callable[[Hex], float]]:
    party = next(iter(raiding_parties(view, ship)), ())
    for foe in enemy_ships(view, ship):
        if len(party) >= len(standing(view, foe)) and not view.get(foe, ShieldPool).points:
            worth = max(0.0, raid_worth(view, brawl(view, foe), party, foe, weights))
            yield lure(view.get(foe, Position).hex, worth)


def void_boarding(view: View, ship: Id, foe: Id) -> Boarding | None:
    def prospect(party: Sequence[Id], reach: int, stamina: int) -> Boarding | None:
        raid = partial(estimate_capture, view, brawl(view, foe), party, foe)
        return Boarding(raid(1), raid(), reach, stamina)

    if aboard := dict(parties_away(view, ship)).get(foe):
        return prospect(aboard.members, ENDLESS, ENDLESS)
    spare = [it for it in standing(view, ship) if view.get(it, Duty).station is None]
    if 2 * len(spare) <= len(standing(view, foe)):
        return None
    reach = view.one(TaskNumbers).craft_speed * has_shuttle(view, ship)
    return prospect(spare, reach, view.get(foe, Hull).points)


def late_offers(view: View, ship: Id) -> Sequence[Group]:
    """The crew's rooms matter only once the Shields are gone."""
    return [Group.CREW] * (not view.get(ship, ShieldPool).points)
