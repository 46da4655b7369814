"""A hazard rolls to hit as a gunner does, at any scale, and its criticals are wide."""

from fractions import Fraction

from components.dice import D20
from components.hazards import HazardDice, HazardKind
from components.hull import Hull
from components.identity import Id
from components.solar.numbers import HarmNumbers
from systems.attacks.gunnery import gunnery_of, run
from systems.attacks.solar.attack_roll import SolarShot
from systems.checks.solar import Check
from systems.core.offers import percent
from systems.core.state import State
from systems.core.table import Table
from systems.criticals.solar import settle
from systems.hazards.announced import HazardHarm, announced_hazards, caught_in


def _shot(state: State, kind: HazardKind) -> SolarShot:
    numbers = state.one(HarmNumbers)
    check = Check(numbers.hazard_score, width=numbers.hazard_width)
    return SolarShot(check, (state.one(HazardDice).of(kind),), 0, Fraction(1))


def _words(state: State, kind: HazardKind) -> str:
    shot = _shot(state, kind)
    critical = percent(Fraction(shot.check.width, D20.sides))
    return f"{shot.check.outlook} for {shot.dice[0]}, {critical} a critical"


def _inflict(table: Table, ship: Id, kind: HazardKind) -> None:
    shot, before = _shot(table, kind), gunnery_of(table).defender(table, ship).surface
    after = run((shot.aim, shot.land), before, table.chance)
    table.update(ship, Hull, points=after.hull)
    table.emit(caught_in(ship, kind, after.wear))
    settle(table, ship, after)


SOLAR_HAZARDS = announced_hazards(
    HazardHarm(_words, lambda state, _, kind: _shot(state, kind), _inflict)
)
