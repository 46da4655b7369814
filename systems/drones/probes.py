"""Probes, which creep towards a hex and see for their team."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.hexes import ORIGIN, Hex, disc
from components.identity import Craft, Id
from components.map import HexMap, Position
from components.sight import Probe
from systems.core.common_events import ShipActed
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.small_craft import destroy_craft, is_flying
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.drones.launching import pursuit
from systems.movement.moves import fly
from systems.movement.paths import passable
from systems.sensors.cloaks import blindness
from systems.sensors.sight import hiding_places, markers, searched


def probes_of(state: State, ship: Id) -> list[Id]:
    """Those that are outside."""
    launched = ((probe, state.find(probe, Craft)) for probe, _ in state.each(Probe))
    return [probe for probe, craft in launched if craft and craft.owner == ship]


def suspicions(view: View, ship: Id) -> list[Hex]:
    """Where a hidden enemy is likeliest to be: by its marker, or in a hex that is unsearched."""
    here = view.get(ship, Position).hex
    anchors = [marker.position.hex for marker in markers(view)] or [here]
    unsearched = {*hiding_places(view, view.team)} - searched(view, view.team)
    return sorted(unsearched, key=lambda at: (min(map(at.distance, anchors)), at))


def destinations(view: View, ship: Id) -> list[Hex]:
    chart = view.one(HexMap)
    everywhere = dict.fromkeys((*suspicions(view, ship), *disc(ORIGIN, chart.radius)))
    return [where for where in everywhere if passable(chart, where)]


def goal_refusal(state: State, where: Hex) -> str | None:
    return None if passable(state.one(HexMap), where) else "That is not open space"


@dataclass(frozen=True)
class SteerProbe(Order):
    probe: Id
    where: Hex

    def refusal(self, view: View) -> str | None:
        if self.probe not in probes_of(view, self.ship):
            return "The ship has no such probe outside"
        if view.get(self.probe, Probe).goal == self.where:
            return "It is going there already"
        return blindness(view, self.ship) or goal_refusal(view, self.where)

    def resolve(self, table: Table) -> None:
        table.update(self.probe, Probe, goal=self.where)
        label = table.one(HexMap).label(self.where)
        table.emit(ShipActed(self.probe, f"heads for {label}", "probe", f"to {label}"))


def _creep(table: Table, ship: Id) -> None:
    for probe in probes_of(table, ship):
        if (goal := table.get(probe, Probe).goal) and is_flying(table, probe):
            fly(table, probe, pursuit(table, probe, goal))


def _orphan(table: Table, ship: Id) -> None:
    for probe in probes_of(table, ship):
        destroy_craft(table, probe, "goes dead")


def _courses(view: View, ship: Id, probe: Id) -> Iterator[Choice]:
    for where in destinations(view, ship):
        yield Choice(SteerProbe(ship, probe, where), value=where)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    for probe in probes_of(view, ship):
        goal = view.get(probe, Probe).goal
        yield Offer(
            view,
            Group.PROBE,
            f"Steer {view.name(probe).lower()}",
            "probe",
            Pick.HEX,
            partial(_courses, view, ship, probe),
            "It flies towards the hex as each of this ship's activations ends.",
            f"to {view.one(HexMap).label(goal)}" if goal else "",
            probe,
        )


PROBES = Mechanic(
    orders=(SteerProbe,),
    offers={Group.PROBE: _offer},
    hooks={Moment.ACTIVATION_END: _creep, Moment.LOST: _orphan},
)
