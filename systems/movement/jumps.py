"""Jumping out of the battle. A plot finishes as the ship's activation begins."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from components.hexes import Hex
from components.identity import Id
from components.jumps import GravityWell, JumpDrive, JumpPlot
from components.map import HexMap, Position
from components.numbers import TableNumbers
from components.turns import Turn
from components.victory import RoundLimit
from systems.core.common_events import ShipActed, ShipAffected
from systems.core.fleets import distance, on_map
from systems.core.mechanic import Mechanic, Notice, OfferSource
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View

Obstacle = Callable[[State, Id], str | None]


def near_planet(state: State, where: Hex) -> bool:
    reach = state.one(TableNumbers).gravity_well
    return any(where.distance(planet) <= reach for planet in state.one(HexMap).planets)


def well_refusal(state: State, ship: Id) -> str | None:
    if near_planet(state, state.get(ship, Position).hex):
        return "In a planet's gravity well"
    for source, well in state.each(GravityWell):
        if on_map(state, source) and distance(state, ship, source) <= well.reach:
            return f"In the gravity well of {state.name(source)}"
    return None


def plot_refusal(state: State, ship: Id, plot: JumpPlot) -> str | None:
    if state.has(ship, JumpPlot):
        return "A jump is already plotted"
    late = state.one(Turn).round + plot.rounds > state.one(RoundLimit).rounds
    return "The battle ends first" if late else None


def begin_plot(table: Table, ship: Id, plot: JumpPlot) -> None:
    table.put(ship, plot)
    table.emit(ShipActed(ship, f"prepares to jump in {_rounds(plot)}", "jump", "jump plotted"))


def _rounds(plot: JumpPlot) -> str:
    return f"{plot.rounds} round{'s' * (plot.rounds != 1)}"


@dataclass(frozen=True)
class CancelJump(Order):
    def refusal(self, view: View) -> str | None:
        return None if view.has(self.ship, JumpPlot) else "No jump is plotted"

    def resolve(self, table: Table) -> None:
        table.drop(self.ship, JumpPlot)
        table.emit(ShipActed(self.ship, "calls off its jump", "jump", "stays"))


def jumping(
    order: type[Order], plots: OfferSource, obstacle: Obstacle, depart: Callable[[Table, Id], None]
) -> Mechanic:
    """`obstacle` is what may be wrong with the drive. A plot waits for as long as it lasts."""

    def count_down(table: Table, ship: Id) -> None:
        if not (plot := table.find(ship, JumpPlot)):
            return
        reason = obstacle(table, ship)
        if not reason and plot.rounds > 1:
            table.update(ship, JumpPlot, rounds=plot.rounds - 1)
        elif reason := reason or well_refusal(table, ship):
            table.emit(ShipAffected(ship, f"the jump stalls. {reason}", "jump", "stalls"))
        else:
            depart(table, ship)
            table.drop(ship, JumpPlot)

    def offer(view: View, ship: Id) -> Iterator[Offer]:
        if plot := view.find(ship, JumpPlot):
            cancel, about = only(CancelJump(ship)), "The plot is thrown away."
            left = f"{_rounds(plot)} to go"
            yield Offer(view, Group.JUMP, "Cancel jump", "jump", Pick.NOTHING, cancel, about, left)
        elif view.has(ship, JumpDrive):
            yield from plots(view, ship)

    def readout(state: State, ship: Id) -> Iterator[Notice]:
        if not (plot := state.find(ship, JumpPlot)):
            return
        about = "The count falls as each of its activations begins, and at 0 it leaves the battle."
        if reason := obstacle(state, ship) or (plot.rounds == 1 and well_refusal(state, ship)):
            yield Notice("jump", "Jump stalled", f"{reason}. {about}")
        else:
            when = "as it activates" if plot.rounds == 1 else f"in {_rounds(plot)}"
            yield Notice("jump", f"Jumps {when}", about)

    hooks = {Moment.COMMITTED: count_down}
    return Mechanic((order, CancelJump), {Group.JUMP: offer}, hooks, readout)
