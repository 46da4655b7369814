"""A drive whose speed comes from ENG, flying through asteroids, and its jump."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.hull import Hull
from components.identity import Id
from components.jumps import JumpPlot
from components.map import HexMap, Position
from components.posts import Posts
from components.turns import Turn
from components.victory import Fate
from components.void.numbers import AttritionNumbers, TaskNumbers
from components.void.ship import Stores, System, VoidScores, VoidStance
from systems.attacks.forecast import forecast
from systems.attacks.void.damage import VoidShot
from systems.checks.roll_under import pass_chance, passes
from systems.core.common_events import ShipAffected
from systems.core.fleets import lose, on_map
from systems.core.mechanic import Mechanic, Peril
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only, percent
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.posts import post_refusal, work
from systems.criticals.void.critical_table import batter, mishap, surface
from systems.criticals.void.disabled_systems import inertness, outage
from systems.movement.helm import Helm, Thrust
from systems.movement.jumps import begin_plot, jumping, plot_refusal, well_refusal
from systems.movement.moves import drift

JUMP_PLOT = JumpPlot("Jump", 1)


def cruising_speed(numbers: TaskNumbers, engines: int) -> int:
    return max(numbers.least_speed, 1 + engines // numbers.engines_an_au)


def _thrust(state: State, ship: Id) -> Thrust:
    if reason := inertness(state, ship) or post_refusal(state, ship, state.get(ship, Posts).pilot):
        return Thrust.refused(reason)
    handling = state.get(ship, VoidStance)
    if outage(state, ship, System.GRAVDRIVE):
        resting = handling.moved_in == state.one(Turn).round - 1
        return (
            Thrust.refused("The gravdrive is off, and it moved last round")
            if resting
            else Thrust((1,))
        )
    speed = cruising_speed(state.one(TaskNumbers), state.get(ship, VoidScores).engines)
    return Thrust((speed + handling.thrust,))


def _burn(table: Table, ship: Id, cost: int) -> None:
    work(table, ship, table.get(ship, Posts).pilot)
    if cost:
        table.update(ship, VoidStance, moved_in=table.one(Turn).round)


def _working(state: State, ship: Id) -> str:
    if outage(state, ship, System.GRAVDRIVE):
        return "With the gravdrive off it goes 1 AU every second round."
    numbers, engines = state.one(TaskNumbers), state.get(ship, VoidScores).engines
    return (
        f"1 + ENG {engines} ÷ {numbers.engines_an_au}, rounded down and at least "
        f"{numbers.least_speed}. A burn has added {state.get(ship, VoidStance).thrust}."
    )


GRAVDRIVE_HELM = Helm(_thrust, _burn, _working)


def _crash(state: State, ship: Id) -> VoidShot:
    return VoidShot(state.one(AttritionNumbers).asteroids, unless=state.get(ship, Hull).points)


def _scrape(table: Table, ship: Id) -> None:
    if table.get(ship, Position).hex not in table.one(HexMap).asteroids:
        return
    if passes(table.chance, table.get(ship, VoidScores).engines, "ENG"):
        table.emit(ShipAffected(ship, "it threads the asteroids", "evade", "clear", harmless=True))
    else:
        batter(table, ship, _crash(table, ship), mishap("it strikes an asteroid", ship, "ram"))


def _perils(state: State, ship: Id) -> Iterator[Peril]:
    crash, safe = _crash(state, ship), pass_chance(state.get(ship, VoidScores).engines)
    wear = float(1 - safe) * forecast((crash,), surface(state, ship)).wear
    words = f"ENG test ({percent(safe)}), then HUL test, or {crash.dice}"
    yield Peril(state.one(HexMap).asteroids, words, wear)


def _drift(table: Table, ship: Id) -> None:
    if on_map(table, ship) and outage(table, ship):
        drift(table, ship)


GRAVDRIVE = Mechanic(hooks={Moment.ARRIVED: _scrape, Moment.ACTIVATION_END: _drift}, perils=_perils)


def _jump_obstacle(state: State, ship: Id) -> str | None:
    empty = state.get(ship, Stores).fuel < state.one(TaskNumbers).jump_fuel
    return inertness(state, ship, System.JUMPDRIVE) or ("No Fuel" if empty else None)


@dataclass(frozen=True)
class DeclareJump(Order):
    def refusal(self, view: View) -> str | None:
        return (
            _jump_obstacle(view, self.ship)
            or post_refusal(view, self.ship, view.get(self.ship, Posts).pilot)
            or plot_refusal(view, self.ship, JUMP_PLOT)
            or well_refusal(view, self.ship)
        )

    def resolve(self, table: Table) -> None:
        work(table, self.ship, table.get(self.ship, Posts).pilot)
        begin_plot(table, self.ship, JUMP_PLOT)


def _depart(table: Table, ship: Id) -> None:
    fuel = table.get(ship, Stores).fuel - table.one(TaskNumbers).jump_fuel
    table.update(ship, Stores, fuel=fuel)
    lose(table, ship, Fate.JUMPED, "it enters hyperspace")


def _offer_jump(view: View, ship: Id) -> Iterator[Offer]:
    about = (
        "The ship leaves as its next activation begins, if it is outside a gravity well. "
        "It counts towards breaking its fleet, and concedes half its cost."
    )
    cost = f"{view.one(TaskNumbers).jump_fuel} Fuel"
    yield Offer(
        view, Group.JUMP, "Jump", "jump", Pick.NOTHING, only(DeclareJump(ship)), about, cost
    )


HYPERDRIVE = jumping(DeclareJump, _offer_jump, _jump_obstacle, _depart)
