"""Engines that turn power into speed, flown by a pilot or an autopilot."""

from components.identity import Id
from components.modules.parts import Engine, Reactor
from components.power import Power
from systems.core.state import State, derived
from systems.core.table import Table
from systems.crew.modules.stations import (
    pilots,
    take_the_helm,
    take_the_switchboard,
    working_autopilot,
)
from systems.movement.helm import Helm, Thrust
from systems.power.modules.allocation import switchboard_refusal
from systems.power.modules.supply import cut_parts, is_damaged, movable_power, spend


@derived
def _thrust(state: State, ship: Id) -> Thrust:
    engine = state.get(ship, Reactor).engine
    if is_damaged(state, engine):
        return Thrust.refused("The engine is damaged")
    if engine in cut_parts(state, ship):
        return Thrust.refused("The engine is hacked")
    if not pilots(state, ship) and not working_autopilot(state, ship):
        return Thrust.refused("No pilot at a working cockpit")
    power, speed = state.get(engine, Power), state.get(engine, Engine).speed
    spare = 0 if switchboard_refusal(state, ship) else movable_power(state, ship, engine)
    most = min(power.limit, power.points + spare)
    if not most:
        return Thrust.refused("The engine has no power")
    levels = range(power.points, most + 1)
    return Thrust(tuple(speed + points - 1 if points else 0 for points in levels))


def _burn(table: Table, ship: Id, cost: int) -> None:
    engine = table.get(ship, Reactor).engine
    needed = 1 + max(0, cost - table.get(engine, Engine).speed)
    if needed > table.get(engine, Power).points:
        take_the_switchboard(table, ship)
    take_the_helm(table, ship)
    spend(table, ship, engine, needed)


POWERED_HELM = Helm(_thrust, _burn)
