"""Tests of a person's DEX."""

from components.identity import Id
from components.void.ship import Dexterity
from systems.checks.roll_under import passes
from systems.core.state import State
from systems.core.table import Table


def dexterity(state: State, one: Id) -> int:
    return (state.find(one, Dexterity) or Dexterity()).score


def is_nimble(table: Table, one: Id) -> bool:
    return passes(table.chance, dexterity(table, one), "DEX")
