"""Sensors that reach 1 AU for each point of power."""

from components.identity import Id
from components.modules import Role
from systems.core.state import State
from systems.power.supply import power_in


def sensor_reach(state: State, ship: Id) -> int:
    return power_in(state, ship, Role.SENSORS)
