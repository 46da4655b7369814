"""Sight with no sensors to manage."""

from components.frames import Harm
from components.identity import Id
from components.numbers import StuntNumbers
from systems.core.rulebook import Senses
from systems.core.state import State
from systems.criticals.destruction import suffers


def plain_senses(state: State, ship: Id) -> Senses:
    shared = not suffers(state, ship, Harm.COMMUNICATIONS)
    return Senses(0, state.one(StuntNumbers).sight, shared)
