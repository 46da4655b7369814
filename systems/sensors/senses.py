"""The seam between sight in general and a rulebook's sensors."""

from typing import NamedTuple

from components.identity import Id
from systems.core.state import State


class Senses(NamedTuple):
    scan: int  # AU into a nebula
    sight: int  # AU through fog
    shared: bool = True  # with its team
    pierce: int = 0  # AU through a cloak
    open_space: bool = True  # it sees all of it, unless there is fog


def senses_of(state: State, ship: Id) -> Senses:
    senses: Senses = state.rules.senses(state, ship)
    return senses
