"""Where a ship with departments wants to be: by a prize, back in the hold, clear of mines."""

from collections.abc import Callable, Iterator
from functools import partial

from components.departments import Department
from components.hexes import Hex
from components.identity import Id, Ship
from components.numbers import RangeNumbers
from components.shields import ShieldPool
from components.sight import Buried
from components.space import Position
from components.vessels import Shuttle, Tender
from components.weapons import Armament, Battery
from game.ai.temperament import Temperament
from systems.boarding.assault import approach_refusal, chance_to_capture
from systems.boarding.away import parties_away
from systems.boarding.parties import parties
from systems.core.fleets import enemy_ships, on_map, team_of
from systems.core.view import View
from systems.crew.departments import hands, members
from systems.shields.pool import raised

HORIZON = 2  # activations of boarding to look ahead


def armed(view: View, ship: Id) -> bool:
    batteries = (view.get(weapon, Battery) for weapon in view.get(ship, Armament).weapons)
    return any(battery.ammo and not battery.damaged for battery in batteries)


def prize_worth(view: View, party: tuple[Id, ...], prize: Id, weights: Temperament) -> float:
    return (
        weights.prize * view.get(prize, Ship).cost * chance_to_capture(view, party, prize, HORIZON)
    )


def prizes(view: View, ship: Id, weights: Temperament) -> dict[Id, float]:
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


def has_work(view: View, craft: Id) -> bool:
    if view.has(craft, Shuttle):
        return bool(members(view, craft, Department.SECURITY) or parties_away(view, craft))
    return armed(view, craft)


def errands(view: View, ship: Id, weights: Temperament) -> Iterator[Callable[[Hex], float]]:
    def alongside(prize: Id, worth: float, where: Hex) -> float:
        """Half the worth, as the roll may fail. A shuttle has nothing else to fly for."""
        away = where.distance(view.get(prize, Position).hex)
        near = view.has(ship, Shuttle) or away <= view.one(RangeNumbers).short
        return worth / 2 * (near / (2 + away) if approach_refusal(view, ship, where, prize) else 1)

    def homing(home: Hex, where: Hex) -> float:
        return -weights.craft * where.distance(home) / 4

    def wary(mine: Hex, where: Hex) -> float:
        return -2 * weights.mine * (where.distance(mine) <= view.one(RangeNumbers).alongside)

    if worths := prizes(view, ship, weights):
        best = max(worths, key=worths.__getitem__)
        yield partial(alongside, best, worths[best])
    tender = view.find(ship, Tender)
    if tender and on_map(view, tender.mother) and not has_work(view, ship):
        yield partial(homing, view.get(tender.mother, Position).hex)
    for mine, _ in view.each(Buried):
        if team_of(view, mine) != view.team:
            yield partial(wary, view.get(mine, Position).hex)
