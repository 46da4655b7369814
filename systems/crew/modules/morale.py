"""Whether a beaten crew fights on."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from components.hull import Hull
from components.identity import Id
from components.modules.hull import Morale
from components.modules.numbers import DamageNumbers
from systems.core.chance import Chance, Trial
from systems.core.common_events import ShipAffected
from systems.core.mechanic import Mechanic, Stat
from systems.core.odds import chance_that
from systems.core.state import State
from systems.core.table import Table
from systems.criticals.modules import Interior, read_interior, write_casualties, write_modules

_MORALE = Trial("morale", "holds", "surrenders")


def check_morale(inside: Interior, hull: int, chance: Chance) -> Interior:
    """One roll on first reaching 0 hull, and one when half the crew is down."""
    morale = inside.morale
    if morale is None or inside.surrendered or inside.cause_of_loss():
        return inside
    if hull == 0 and not morale.tested_hull:
        morale = replace(morale, tested_hull=True)
    elif 2 * inside.health.count(0) >= len(inside.health) and not morale.tested_crew:
        morale = replace(morale, tested_crew=True)
    else:
        return inside
    holds = nerve_holds(inside.layout.numbers, morale, chance)
    return inside._replace(morale=morale, surrendered=not holds)


def _readout(state: State, ship: Id) -> Iterator[Stat]:
    if morale := state.find(ship, Morale):
        about = (
            f"It rolls {state.one(DamageNumbers).morale_dice} on first reaching 0 hull and when "
            "half its crew is down, and surrenders on a roll above this."
        )
        yield Stat("Morale", str(morale.score), about)


MORALE = Mechanic(readout=_readout)


def nerve_holds(numbers: DamageNumbers, morale: Morale, chance: Chance) -> bool:
    return chance.at_most(numbers.morale_dice, morale.score, _MORALE)


def chance_to_hold(state: State, ship: Id) -> Fraction:
    """On one Morale roll. A ship without the score never surrenders."""
    if not (morale := state.find(ship, Morale)):
        return Fraction(1)
    return chance_that(partial(nerve_holds, state.one(DamageNumbers), morale))


def suffer_inside(table: Table, ship: Id, inside: Interior) -> None:
    """Writes back harm that no weapon did, with the Morale roll that it may call for."""
    before = read_interior(table, ship)
    after = check_morale(inside, table.get(ship, Hull).points, table.chance)
    write_modules(table, ship, before, after)
    if after.morale != before.morale and not after.surrendered:
        table.emit(ShipAffected(ship, "its nerve holds", "flag", "holds", harmless=True))
    write_casualties(table, ship, before, after)
