"""Whether a beaten crew fights on."""

from collections.abc import Iterator
from dataclasses import replace

from components.hull import Morale
from components.identity import Id
from components.numbers import DamageNumbers
from systems.core.chance import Chance, Trial
from systems.core.rulebook import Mechanic, Stat
from systems.core.state import State
from systems.criticals.interior import Interior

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
    holds = chance.at_most(inside.layout.numbers.morale_dice, morale.score, _MORALE)
    return inside._replace(morale=morale, surrendered=not holds)


def _readout(state: State, ship: Id) -> Iterator[Stat]:
    if morale := state.find(ship, Morale):
        about = (
            f"It rolls {state.one(DamageNumbers).morale_dice} on first reaching 0 hull and when "
            "half its crew is down, and surrenders on a roll above this."
        )
        yield Stat("Morale", str(morale.score), about)


MORALE = Mechanic(readout=_readout)
