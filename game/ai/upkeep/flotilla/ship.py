"""The upkeep of a ship with departments."""

from math import fsum, sqrt

from components.carried_craft import CarriedCraft
from components.flotilla.departments import Department, DepartmentMember, SupportBonuses
from components.flotilla.numbers import RangeNumbers
from components.flotilla.ship import Drive, Shuttle
from components.flotilla.weapons import Armament, PoolWeapon
from components.hull import Hull
from components.identity import Id, Ship
from components.map import Arc, HexMap, Position
from components.shields import ShieldPool
from components.sight import Stealthy, Undiscovered
from game.ai.upkeep.flotilla.places import armed, flotilla_boarding, has_work, prize_worth, prizes
from game.ai.weights import Weights
from systems.attacks.exposure import contact
from systems.boarding.flotilla.boarding import chance_to_capture
from systems.boarding.parties import parties_away
from systems.core.beacon_places import beacons, near_a_beacon
from systems.core.fleets import (
    allies_within,
    distance,
    enemy_ships,
    fleet,
    on_map,
    team_of,
)
from systems.core.mechanic import may_find_by_moving
from systems.core.view import View
from systems.core.what_if import next_activation
from systems.crew.flotilla.dice_pools_and_stress import contribution, hands
from systems.crew.flotilla.support_rolls import damaged
from systems.movement.geometry import Bearing
from systems.shields.shield_points import raised

# What is left of Security's worth on a ship with nothing to fire, or away in a boarding party.
_IDLE_SECURITY = 0.4


def _crew(view: View, ship: Id, weights: Weights) -> float:
    dice = dict.fromkeys(Department, 0)
    for one in hands(view, ship):
        posting = view.get(one, DepartmentMember)
        dice[posting.department] += contribution(posting, None)
    worths = dict(weights.crew_dice)
    if not armed(view, ship):
        worths[Department.SECURITY] *= _IDLE_SECURITY
    return fsum(worths[department] * sqrt(number) for department, number in dice.items())


def _weapons(view: View, ship: Id, weights: Weights) -> float:
    batteries = (view.get(weapon, PoolWeapon) for weapon in view.get(ship, Armament).weapons)
    loaded = sum(battery.ammo > 0 for battery in batteries if battery.laser)
    return weights.ammunition * loaded - weights.fault * len(damaged(view, ship))


def _parties(view: View, ship: Id, weights: Weights) -> float:
    worth, guard = 0.0, dict(weights.crew_dice)[Department.SECURITY] * _IDLE_SECURITY
    for prize, party in parties_away(view, ship):
        upright = sum(not view.get(one, DepartmentMember).down for one in party.members)
        worth += prize_worth(view, party.members, prize, weights) + guard * sqrt(upright) / 2
    return worth


def _unguarded(view: View, ship: Id, weights: Weights) -> float:
    """A ship with its Security away falls to the first boarders that get through its shields."""
    if not (away := parties_away(view, ship) if weights.guarding else ()):
        return 0.0
    home = max(chance_to_capture(view, party.members, prize, 1) for prize, party in away)
    reach = view.one(RangeNumbers).alongside
    raids = [
        (raid.chance, foe)
        for foe in enemy_ships(view, ship)
        if distance(view, ship, foe) <= view.get(foe, Drive).speed + reach
        if (raid := flotilla_boarding(view, foe, ship))
    ]
    worst = 0.0
    for chance, foe in sorted(raids, reverse=True):
        if chance > worst:  # or its shots, which are slow to weigh, cannot matter
            worst = max(worst, chance * _chance_of_entry(view, foe, ship))
    danger = worst * (1 - home)
    return -weights.guarding * weights.prize * view.get(ship, Ship).cost * danger


def _chance_of_entry(view: View, raider: Id, ship: Id) -> float:
    """Roughly: that the shields are down, or that the raider's own shots bring them down."""
    shields = raised(view.get(ship, ShieldPool))
    if not shields or view.has(raider, Shuttle):
        return 1
    guns = contact(view, raider, next_activation(view, [raider]))
    return min(1, guns.wear_on(contact(view, ship), Bearing(1, Arc.FORE)) / shields) ** 2


def _edges(view: View, ship: Id, weights: Weights) -> float:
    edge, foes, ranges = (
        view.get(ship, SupportBonuses),
        enemy_ships(view, ship),
        view.one(RangeNumbers),
    )
    here = view.get(ship, Position).hex
    if beacons(view):
        to_go = min(here.distance(it.hex) for it in beacons(view)) - 1
    else:
        to_go = distance(view, ship, foes[0]) - ranges.short if foes else 0
    haste = min(edge.thrust, max(0, to_go - view.get(ship, Drive).speed))
    allies = (ally for ally in fleet(view, view.team) if ally != ship and armed(view, ally))
    advice = sum(min(1, view.get(ally, SupportBonuses).advice) for ally in allies)
    scan = edge.scanning and may_find_by_moving(view)
    return weights.haste * haste + weights.advice * advice + weights.scan * scan


def _mines(view: View, ship: Id, weights: Weights) -> float:
    """One is worth most by a beacon, or in the path of an enemy."""
    foes = [view.get(foe, Position).hex for foe in enemy_ships(view, ship)]
    worth = 0.0
    for mine, _ in view.each(Undiscovered):
        if team_of(view, mine) == view.team:
            where = view.get(mine, Position).hex
            gap = min((where.distance(foe) for foe in foes), default=view.one(HexMap).radius)
            worth += weights.mine * (near_a_beacon(view, where) + (1 <= gap <= 2) * gap / 2)
    return worth


def _craft(view: View, ship: Id, weights: Weights) -> float:
    """A fighter is wanted out at once, and a shuttle when there is something near to board."""
    worth = 0.0
    for craft, tender in view.each(CarriedCraft):
        if tender.mother != ship or not on_map(view, craft):
            continue
        if view.has(craft, Shuttle):
            reach = view.one(RangeNumbers).short + 1
            near = (
                w
                for foe, w in prizes(view, craft, weights).items()
                if distance(view, craft, foe) <= reach
            )
            worth += max(near, default=0) / 2 - weights.craft / 2
        else:
            worth += weights.craft * has_work(view, craft)
    return worth


def _hiding(view: View, ship: Id, weights: Weights) -> float:
    """Only a badly hurt ship with a stealth field does well to switch anything off."""
    hull, shields = view.get(ship, Hull), view.get(ship, ShieldPool)
    hides = view.has(ship, Stealthy) and not shields.points and 3 * hull.points <= 2 * hull.maximum
    return weights.hiding * (shields.off + view.get(ship, Drive).floating) * (1 if hides else -1)


def flotilla_upkeep(view: View, ship: Id, weights: Weights) -> float:
    near = allies_within(view, ship, view.one(RangeNumbers).alongside)
    return fsum(_crew(view, each, weights) for each in (ship, *near)) + fsum(
        term(view, ship, weights)
        for term in (_weapons, _parties, _unguarded, _edges, _mines, _craft, _hiding)
    )
