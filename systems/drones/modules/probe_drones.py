"""Launching a probe drone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.equipment import Equipment
from components.hexes import Hex
from components.identity import Aboard, Craft, Id
from components.modules.parts import Fittings, Role
from components.power import Power
from components.sight import Probe
from systems.core.common_events import ShipActed
from systems.core.mechanic import Mechanic
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.drones.launching import deploy
from systems.drones.modules.drone_bay import drones
from systems.drones.probes import destinations, goal_refusal
from systems.power.modules.allocation import claim, claim_refusal
from systems.sensors.cloaks import blindness


@dataclass(frozen=True)
class SendProbe(Order):
    drone: Id
    where: Hex

    def refusal(self, view: View) -> str | None:
        if self.drone not in _stowed(view, self.ship):
            return "No such probe is in the bay"
        reason = blindness(view, self.ship) or goal_refusal(view, self.where)
        return reason or claim_refusal(view, self.ship, [self.drone])

    def resolve(self, table: Table) -> None:
        claim(table, self.ship, self.drone)
        table.update(self.drone, Power, wanted=1)
        deploy(table, self.ship, self.drone)
        table.update(self.drone, Probe, goal=self.where)
        table.emit(ShipActed(self.ship, "launches a probe", "probe", "probe"))


def _stowed(state: State, ship: Id) -> list[Id]:
    return [drone for drone in drones(state, ship, Probe) if not state.has(drone, Craft)]


def _courses(view: View, ship: Id, drone: Id) -> Iterator[Choice]:
    return (Choice(SendProbe(ship, drone, at), value=at) for at in destinations(view, ship))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    for drone in _stowed(view, ship):
        courses, about = partial(_courses, view, ship, drone), view.get(drone, Equipment).about
        yield Offer(
            view, Group.PROBE, view.name(drone), "probe", Pick.HEX, courses, about, "launch"
        )


def _suspects(view: View) -> bool:
    """A ship in sight has a drone that is neither aboard nor to be seen."""
    fitted = (drone for _, fittings in view.each(Fittings) for drone in fittings.of(Role.DRONE))
    return any(not (view.has(drone, Aboard) or view.has(drone, Craft)) for drone in fitted)


PROBE_DRONES = Mechanic(orders=(SendProbe,), offers={Group.PROBE: _offer}, suspects=_suspects)
