"""Sight with no sensors to manage."""

from components.identity import Id
from components.solar.numbers import StuntNumbers
from components.solar.ship import Harm
from systems.core.state import State
from systems.criticals.solar import suffers
from systems.sensors.senses import Senses


def plain_senses(state: State, ship: Id) -> Senses:
    shared = not suffers(state, ship, Harm.COMMUNICATIONS)
    return Senses(0, state.one(StuntNumbers).sight, shared)
