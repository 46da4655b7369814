"""A hazard always lands, as a shot does. A HUL test shrugs off drifting rocks."""

from components.hazards import HazardDice, HazardKind
from components.hull import Hull
from components.identity import Id
from systems.attacks.void.damage import VoidShot
from systems.core.state import State
from systems.core.table import Table
from systems.criticals.void.critical_table import batter
from systems.hazards.announced import HazardHarm, announced_hazards, caught_in


def _blow(state: State, ship: Id, kind: HazardKind) -> VoidShot:
    test = state.get(ship, Hull).points if kind is HazardKind.DRIFT else None
    return VoidShot(state.one(HazardDice).of(kind), unless=test)


def _words(state: State, kind: HazardKind) -> str:
    return "HUL test or " * (kind is HazardKind.DRIFT) + str(state.one(HazardDice).of(kind))


def _inflict(table: Table, ship: Id, kind: HazardKind) -> None:
    batter(table, ship, _blow(table, ship, kind), lambda it: caught_in(ship, kind, it.wear))


VOID_HAZARDS = announced_hazards(HazardHarm(_words, _blow, _inflict))
