"""A flare passes shields, rocks may breach the hull, and a storm brings the shields down."""

from components.hazards import HazardDice, HazardKind
from components.hull import Hull
from components.identity import Id
from components.modules.numbers import DamageNumbers
from systems.attacks.gunnery import run
from systems.attacks.modules.attack_roll import ModulesShot
from systems.attacks.modules.damage import aftermath
from systems.attacks.modules.guns import defender
from systems.core.state import State
from systems.core.table import Table
from systems.hazards.announced import HazardHarm, announced_hazards, caught_in


def _shot(state: State, kind: HazardKind) -> ModulesShot:
    dice = state.one(HazardDice).of(kind)
    match kind:
        case HazardKind.FLARE:
            return ModulesShot(None, dice, shielded=False)
        case HazardKind.DRIFT:
            return ModulesShot(None, dice, shielded=True, breach_on=dice.highest - dice.bonus)
        case HazardKind.STORM:
            return ModulesShot(None, dice, False, overload=state.one(DamageNumbers).storm_overload)


def _words(state: State, kind: HazardKind) -> str:
    shot = _shot(state, kind)
    if shot.overload:
        return f"{shot.damage}, and no shields for {shot.overload} rounds"
    return f"{shot.damage} less shields" if shot.shielded else f"{shot.damage} past shields"


def _inflict(table: Table, ship: Id, kind: HazardKind) -> None:
    before = defender(table, ship).whole(table)
    after = run(_shot(table, kind).steps(), before, table.chance)
    table.update(ship, Hull, points=after.hull)
    table.emit(caught_in(ship, kind, after.wear))
    aftermath(table, ship, before, after)


MODULES_HAZARDS = announced_hazards(
    HazardHarm(_words, lambda state, _, kind: _shot(state, kind), _inflict)
)
