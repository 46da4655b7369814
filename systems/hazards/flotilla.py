"""A hazard rolls a pool as an attack does. A storm passes shields."""

from collections.abc import Sequence
from typing import NamedTuple

from components.dice import Dice
from components.flotilla.numbers import PoolNumbers
from components.flotilla.weapons import Payload
from components.hazards import HazardDice, HazardKind
from components.identity import Id
from systems.attacks.flotilla.attack_roll import FlotillaImpact, land
from systems.attacks.flotilla.damage_and_explosions import aftermath, write_damage
from systems.attacks.flotilla.guns import defender
from systems.attacks.gunnery import Step
from systems.core.chance import Chance, Tally
from systems.core.state import State
from systems.core.table import Table
from systems.hazards.announced import HazardHarm, announced_hazards, caught_in


class _HazardPool(NamedTuple):
    dice: Dice
    piercing: bool
    numbers: PoolNumbers

    def steps(self) -> Sequence[Step[FlotillaImpact]]:
        return (self.strike,)

    def late_steps(self) -> Sequence[Step[FlotillaImpact]]:
        return ()

    def strike(self, target: FlotillaImpact, chance: Chance) -> FlotillaImpact:
        enough = Tally(self.dice.number, 0)
        tally = chance.pool(self.dice, self.numbers.success_on, "hazard", enough)
        return land(target, Payload(1, self.piercing, tally.successes), self.numbers)


def _pool(state: State, kind: HazardKind) -> _HazardPool:
    dice = state.one(HazardDice).of(kind)
    return _HazardPool(dice, kind is HazardKind.STORM, state.one(PoolNumbers))


def _words(state: State, kind: HazardKind) -> str:
    pool = _pool(state, kind)
    return f"{pool.dice.number} dice, 1 damage a success" + " past shields" * pool.piercing


def _inflict(table: Table, ship: Id, kind: HazardKind) -> None:
    before = defender(table, ship).surface
    after = _pool(table, kind).strike(before, table.chance)
    write_damage(table, ship, before, after)
    table.emit(caught_in(ship, kind, after.wear))
    aftermath(table, ship, after)


FLOTILLA_HAZARDS = announced_hazards(
    HazardHarm(_words, lambda state, _, kind: _pool(state, kind), _inflict)
)
