"""Engines that turn power into speed, flown by a pilot or an autopilot."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.identity import Id
from components.modules.gadgets import Trimmed
from components.modules.numbers import GunneryNumbers
from components.modules.parts import Engine, Reactor
from components.power import Power
from systems.core.common_events import ShipActed
from systems.core.fleets import held_by_boarders
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State, derived
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.stations import (
    engine_operators,
    pilots,
    take_the_helm,
    take_the_switchboard,
    working_autopilot,
)
from systems.movement.helm import Helm, Thrust
from systems.power.modules.allocation import SetPower, claim, claim_refusal, switchboard_refusal
from systems.power.modules.supply import cut_parts, is_damaged, movable_power, spend


@derived
def _thrust(state: State, ship: Id) -> Thrust:
    engine = state.get(ship, Reactor).engine
    if is_damaged(state, engine):
        return Thrust.refused("The engine is damaged")
    if engine in cut_parts(state, ship):
        return Thrust.refused("The engine is hacked")
    if held_by_boarders(state, ship, engine):
        return Thrust.refused("Boarders hold the engine")
    if state.has(ship, Trimmed):
        return Thrust.refused("The thrusters are trimmed to dodge")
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


def _working(state: State, ship: Id) -> str:
    engine = state.get(ship, Reactor).engine
    speed, points = state.get(engine, Engine).speed, state.get(engine, Power).points
    if not points:
        return "The engine has no power until a move borrows some."
    return f"The engine gives {speed} for 1 power, and {points - 1} more power adds {points - 1}."


def _powering(state: State, ship: Id, boost: int) -> SetPower:
    engine = state.get(ship, Reactor).engine
    return SetPower(ship, engine, state.get(engine, Power).points + boost)


POWERED_HELM = Helm(_thrust, _burn, _working, _powering)


@dataclass(frozen=True)
class TrimThrusters(Order):
    """The engine operator's work, and more power in the engine than any move has used."""

    def power(self, state: State) -> int:
        used = state.get(state.get(self.ship, Reactor).engine, Power).used
        return max(1, used) + state.one(GunneryNumbers).trim_power

    def refusal(self, view: View) -> str | None:
        if view.has(self.ship, Trimmed):
            return "They are trimmed"
        if not engine_operators(view, self.ship):
            return "It needs an engine operator"
        engine = view.get(self.ship, Reactor).engine
        return claim_refusal(view, self.ship, [engine], self.power(view))

    def resolve(self, table: Table) -> None:
        take_the_switchboard(table, self.ship)
        claim(table, self.ship, table.get(self.ship, Reactor).engine, self.power(table))
        table.put(self.ship, Trimmed())
        gain = f"Maneuver +{table.one(GunneryNumbers).trim}"
        table.emit(ShipActed(self.ship, "trims its thrusters", "evade", gain))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    numbers, engine = view.one(GunneryNumbers), view.get(ship, Reactor).engine
    about = (
        f"The engine takes {numbers.trim_power} more power, from what is free or unused. The ship "
        "cannot then move, and is harder to hit until its next activation."
    )
    order, gain = only(TrimThrusters(ship)), f"Maneuver +{numbers.trim}"
    yield Offer(
        view, Group.TRIM, "Trim thrusters", "evade", Pick.NOTHING, order, about, gain, engine
    )


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if state.has(ship, Trimmed):
        about = f"Maneuver +{state.one(GunneryNumbers).trim} until its next activation."
        yield Notice("evade", "Trimmed", about)


THRUSTERS = Mechanic(
    orders=(TrimThrusters,),
    offers={Group.TRIM: _offer},
    hooks={Moment.ACTIVATION_START: lambda table, ship: table.drop(ship, Trimmed)},
    readout=_readout,
)
