"""Laser drones, which follow a ship and fire on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.equipment import Equipment
from components.identity import Craft, Id
from components.map import Position
from components.modules.drones import LaserDrone
from components.modules.parts import Role
from components.power import Power
from components.sight import Cloaked
from systems.attacks.firing import gun_named, ship_refusal, shoot, shot_refusal
from systems.core.events import Event, Namer
from systems.core.fleets import enemy_ships, in_play, on_map, team_of
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.table import Table
from systems.core.view import View
from systems.drones.launching import deploy, pursuit
from systems.drones.modules.drone_bay import drones
from systems.movement.moves import fly
from systems.power.modules.supply import fault
from systems.sensors.cloaks import blindness
from systems.sensors.sight import in_sight, last_seen


@dataclass(frozen=True)
class DroneSent(Event):
    quarry: Id

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} hunts {name(self.quarry)}"


@dataclass(frozen=True)
class SendDrone(Order):
    """Launches the drone if it is in the bay. It acts when the activation ends."""

    drone: Id
    quarry: Id

    def refusal(self, view: View) -> str | None:
        if self.drone not in drones(view, self.ship, LaserDrone):
            return "The ship has no such drone"
        if not view.get(self.drone, Power).points:
            return fault(view, self.ship, Role.DRONE, self.drone) or "No power"
        if reason := blindness(view, self.ship) or ship_refusal(view, self.ship, self.quarry):
            return reason
        return (
            "Already hunting it" if view.get(self.drone, LaserDrone).quarry == self.quarry else None
        )

    def resolve(self, table: Table) -> None:
        _send(table, self.ship, self.drone, self.quarry)


def _send(table: Table, ship: Id, drone: Id, quarry: Id) -> None:
    if not table.has(drone, Craft):
        deploy(table, ship, drone)
    table.put(drone, LaserDrone(quarry))
    table.emit(DroneSent(drone, quarry))


def _quarry(table: Table, ship: Id, drone: Id) -> Id | None:
    """A drone with no quarry in the fight takes the enemy in sight that is nearest its ship."""
    quarry = table.get(drone, LaserDrone).quarry
    if quarry and in_play(table, quarry):
        return quarry
    if table.has(ship, Cloaked) and not table.has(drone, Craft):
        return None
    seen = (e for e in enemy_ships(table, ship) if in_sight(table, team_of(table, ship), e))
    if quarry := next(seen, None):
        _send(table, ship, drone, quarry)
    return quarry


def _hunt(table: Table, ship: Id) -> None:
    if not on_map(table, ship):
        return
    team = team_of(table, ship)
    for drone in drones(table, ship, LaserDrone):
        if not table.get(drone, Power).points or not (quarry := _quarry(table, ship, drone)):
            continue
        seen = in_sight(table, team, quarry)
        goal = table.get(quarry, Position).hex if seen else last_seen(table, team, quarry)
        if goal:
            fly(table, drone, pursuit(table, drone, goal))
        gun = gun_named(table, drone, drone)
        if seen and not shot_refusal(table, drone, gun, quarry):
            shoot(table, drone, gun, quarry)


def _quarries(view: View, ship: Id, drone: Id) -> Iterator[Choice]:
    for quarry in enemy_ships(view, ship):
        yield Choice(SendDrone(ship, drone, quarry), view.name(quarry), quarry)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    for drone in drones(view, ship, LaserDrone):
        quarry = view.get(drone, LaserDrone).quarry
        quarry = quarry if quarry and in_play(view, quarry) else None
        yield Offer(
            view,
            Group.DRONES,
            view.name(drone),
            "drone",
            Pick.ENTITY,
            partial(_quarries, view, ship, drone),
            view.get(drone, Equipment).about,
            detail=f"on {view.name(quarry)}" if quarry else "picks the nearest",
            subject=drone,
            blocked="No enemy in sight",
        )


LASER_DRONES = Mechanic(
    orders=(SendDrone,), offers={Group.DRONES: _offer}, hooks={Moment.ACTIVATION_END: _hunt}
)
