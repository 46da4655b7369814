"""A tractor beam for small things: probes, shuttles, survivors and crates."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.hexes import Hex
from components.hull import Hull
from components.identity import Craft, Id
from components.map import HexMap, Position
from components.salvage import Castaways
from components.sight import Probe
from components.void.numbers import AttritionNumbers, TaskNumbers
from components.void.ship import Feature, Stores, System
from systems.cargo.crates_and_survivors import crates, pick_up, take_crate
from systems.checks.roll_under import pass_chance, passes
from systems.core.common_events import ShipActed
from systems.core.fleets import distance, on_map, team_of
from systems.core.mechanic import Mechanic
from systems.core.offers import Choice, Group, Offer, Pick, percent
from systems.core.orders import Targeted
from systems.core.small_craft import destroy_craft
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.void.tasks import Task
from systems.criticals.void.disabled_systems import has_feature, inertness, outage
from systems.movement.geometry import beam_refusal
from systems.movement.moves import tow
from systems.sensors.sight import reveal


def _beam_refusal(state: State, ship: Id, where: Hex) -> str | None:
    if not has_feature(state, ship, Feature.TRACTOR):
        return "It has no tractor beam"
    blind = outage(state, ship, System.SENSORS)
    reach = (
        state.one(AttritionNumbers).blind_range if blind else state.one(TaskNumbers).tractor_reach
    )
    return inertness(state, ship) or beam_refusal(state, ship, where, reach)


@dataclass(frozen=True)
class Haul(Task, Targeted):
    once = "tractor"

    def obstacle(self, view: View) -> str | None:
        if not (view.has(self.target, Craft) and on_map(view, self.target)):
            return "Only something as small as a shuttle"
        return _beam_refusal(view, self.ship, view.get(self.target, Position).hex)

    def perform(self, table: Table) -> None:
        ship, craft = self.ship, self.target
        reveal(table, ship)
        if table.has(craft, Castaways):
            pick_up(table, ship, craft)
            return
        hostile = team_of(table, craft) != team_of(table, ship)
        if hostile and passes(table.chance, table.get(craft, Hull).points, "HUL"):
            table.emit(ShipActed(ship, "cannot hold", "tractor", "breaks free", False, craft))
            return
        table.emit(ShipActed(ship, "pulls in", "tractor", "held", True, craft))
        tow(table, craft, ship)
        if table.has(craft, Probe) and distance(table, ship, craft) == 0:
            if table.get(craft, Craft).owner == ship:
                table.update(ship, Stores, probes=table.get(ship, Stores).probes + 1)
            destroy_craft(table, craft, "is taken aboard")


@dataclass(frozen=True)
class HaulCrate(Task):
    where: Hex

    once = "tractor"

    def obstacle(self, view: View) -> str | None:
        return (
            _beam_refusal(view, self.ship, self.where) if self.where in crates(view) else "No crate"
        )

    def perform(self, table: Table) -> None:
        take_crate(table, self.ship, self.where)


def _catches(view: View, ship: Id) -> Iterator[Choice]:
    for craft in (craft for craft, _ in view.each(Craft) if on_map(view, craft)):
        if view.has(craft, Castaways):
            detail = "takes them aboard"
        elif team_of(view, craft) == view.team:
            detail = "pulls it 1 AU"
        else:
            detail = f"{percent(1 - pass_chance(view.get(craft, Hull).points))} to pull it 1 AU"
        yield Choice(Haul(ship, craft), view.name(craft), craft, detail)
    for where in sorted({*crates(view)}):
        label = f"Crate at {view.one(HexMap).label(where)}"
        yield Choice(HaulCrate(ship, where), label, where, "takes it aboard")


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    if has_feature(view, ship, Feature.TRACTOR):
        about = (
            f"Within {view.one(TaskNumbers).tractor_reach} AU, takes survivors or a crate aboard, "
            "or pulls a probe or a shuttle 1 AU. An enemy's tests its HUL to break free."
        )
        catches, idle = partial(_catches, view, ship), "Nothing to pull"
        yield Offer(
            view, Group.TASK, "Tractor", "tractor", Pick.ENTITY, catches, about, blocked=idle
        )


HAULING = Mechanic(orders=(Haul, HaulCrate), offers={Group.TASK: _offer})
