"""Where a ship with departments wants to be: by a prize, or back in the hold."""

from collections.abc import Callable, Iterator
from functools import partial

from components.carried_craft import CarriedCraft
from components.flotilla.departments import Department, Skill
from components.flotilla.numbers import RangeNumbers
from components.flotilla.ship import Shuttle
from components.flotilla.weapons import Armament, PoolWeapon
from components.hexes import Hex
from components.hull import Hull
from components.identity import Id, Ship
from components.map import Position
from components.shields import ShieldPool
from game.ai.upkeep.terms import Boarding
from game.ai.weights import Weights
from systems.attacks.gunnery import ENDLESS
from systems.boarding.flotilla.boarding import approach_refusal, chance_to_capture, earshot
from systems.boarding.flotilla.party_choices import parties
from systems.boarding.parties import parties_away
from systems.core.fleets import enemy_ships, on_map
from systems.core.view import View
from systems.crew.flotilla.dice_pools_and_stress import chance_of_success, hands, members, pool_of
from systems.movement.flotilla import fuel_left
from systems.shields.shield_points import raised

HORIZON = 2  # activations of boarding to look ahead


def armed(view: View, ship: Id) -> bool:
    batteries = (view.get(weapon, PoolWeapon) for weapon in view.get(ship, Armament).weapons)
    return any(battery.ammo and not battery.damaged for battery in batteries)


def prize_worth(view: View, party: tuple[Id, ...], prize: Id, weights: Weights) -> float:
    return (
        weights.prize * view.get(prize, Ship).cost * chance_to_capture(view, party, prize, HORIZON)
    )


def prizes(view: View, ship: Id, weights: Weights) -> dict[Id, float]:
    """The enemies that the ship's Security outnumbers and could board, and what each is worth."""
    guards, shuttle = len(members(view, ship, Department.SECURITY)), view.has(ship, Shuttle)
    if not guards:
        return {}
    party = parties(view, ship, len(hands(view, ship)))[0]
    return {
        foe: prize_worth(view, party, foe, weights)
        for foe in enemy_ships(view, ship)
        if shuttle or not raised(view.get(foe, ShieldPool))
        if guards >= len(members(view, foe, Department.SECURITY))
    }


def flotilla_boarding(view: View, ship: Id, foe: Id) -> Boarding | None:
    def prospect(party: tuple[Id, ...], sent: float, reach: int, stamina: int) -> Boarding:
        now, soon = (sent * chance_to_capture(view, party, foe, it) for it in (1, HORIZON))
        return Boarding(now, soon, reach, stamina)

    if party := dict(parties_away(view, ship)).get(foe):
        return prospect(party.members, 1, ENDLESS, ENDLESS)
    guarded = members(view, foe, Department.SECURITY)
    if not hands(view, ship) or (guarded and not members(view, ship, Department.SECURITY)):
        return None
    crew = parties(view, ship, len(hands(view, ship)))[0]
    sent = chance_of_success(pool_of(view, ship, Skill.BOARDING))
    if view.has(ship, Shuttle):
        return prospect(crew, sent, 0, ENDLESS)
    return prospect(crew, sent, view.one(RangeNumbers).alongside, view.get(foe, Hull).points)


def has_work(view: View, craft: Id) -> bool:
    if view.has(craft, Shuttle):
        return bool(members(view, craft, Department.SECURITY) or parties_away(view, craft))
    return armed(view, craft)


def prize_pulls(view: View, ship: Id, weights: Weights) -> Iterator[Callable[[Hex], float]]:
    def alongside(prize: Id, worth: float, where: Hex) -> float:
        """Half the worth, as the roll may fail. A shuttle has nothing else to fly for."""
        away = where.distance(view.get(prize, Position).hex)
        near = view.has(ship, Shuttle) or away <= view.one(RangeNumbers).short
        return worth / 2 * (near / (2 + away) if approach_refusal(view, ship, where, prize) else 1)

    if worths := prizes(view, ship, weights):
        best = max(worths, key=worths.__getitem__)
        yield partial(alongside, best, worths[best])


def flotilla_pulls(view: View, ship: Id, weights: Weights) -> Iterator[Callable[[Hex], float]]:
    def homing(home: Hex, where: Hex) -> float:
        return -weights.craft * where.distance(home) / 2

    def in_earshot(prize: Hex, reach: int, where: Hex) -> float:
        return -weights.life * (where.distance(prize) > reach)

    def in_fuel(home: Hex, fuel: int, where: Hex) -> float:
        """A shuttle would rather keep enough to get back."""
        flown = view.get(ship, Position).hex.distance(where)
        return -weights.craft / 4 * (flown + where.distance(home) > fuel)

    for prize, party in parties_away(view, ship):
        if on_map(view, prize):
            yield partial(in_earshot, view.get(prize, Position).hex, earshot(view, party))
    tender = view.find(ship, CarriedCraft)
    if tender and on_map(view, tender.mother) and not has_work(view, ship):
        yield partial(homing, view.get(tender.mother, Position).hex)
    if tender and on_map(view, tender.mother) and (fuel := fuel_left(view, ship)):
        yield partial(in_fuel, view.get(tender.mother, Position).hex, fuel)
