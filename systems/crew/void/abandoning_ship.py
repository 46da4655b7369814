"""Getting a crew off its ship, one step a round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from components.crew import Crew
from components.identity import Id
from components.salvage import Castaways
from components.turns import Evacuating
from components.void.ship import Exit, InRoom, Rooms
from systems.boarding.void import has_shuttle
from systems.cargo.crates_and_survivors import cast_adrift
from systems.checks.void import is_nimble
from systems.core.common_events import ShipActed, ShipAffected
from systems.core.mechanic import Mechanic
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.roster import standing


def aboard_still(state: State, ship: Id) -> list[Id]:
    return [one for one in standing(state, ship) if not state.get(one, InRoom).escaped]


def steps_to(way: Exit, berth: InRoom) -> int:
    """Reaching a room is a step. The Vault takes no other, but takes one from inside it."""
    return max(1, len(way.steps) - berth.progress) if berth.room == way.room else 1 + len(way.steps)


def escape_plan(state: State, ship: Id) -> dict[Id, Exit]:
    """The quickest way that has room for each. It takes no account of the countdown."""
    ways = [
        way
        for way in state.get(ship, Rooms).exits
        if way.silhouette != "shuttle" or has_shuttle(state, ship)
    ]
    plan: dict[Id, Exit] = {}
    for one in aboard_still(state, ship):
        free = (way for way in ways if way.places > list(plan.values()).count(way))
        plan[one] = min(free, key=partial(steps_to, berth=state.get(one, InRoom)))
    return plan


def _leave(table: Table, ship: Id, one: Id, way: Exit) -> None:
    table.update(one, InRoom, escaped=True)
    exits = tuple(
        replace(each, places=each.places - 1)
        if (each.name, each.room) == (way.name, way.room)
        else each
        for each in table.get(ship, Rooms).exits
    )
    table.update(ship, Rooms, exits=exits)
    boat = f"{ship}/survivors-{way.silhouette}"
    cast_adrift(table, ship, boat, way.silhouette, Castaways((one,), safe=False))


def take_a_step(table: Table, ship: Id) -> None:
    for one, way in escape_plan(table, ship).items():
        berth = table.get(one, InRoom)
        if berth.room == way.room and way.steps:
            table.update(one, InRoom, progress=berth.progress + 1)
            deed = way.steps[berth.progress]
        else:
            table.put(one, InRoom(way.room))
            deed = f"runs to the {way.room}" if way.steps else f"seals the {way.room}"
        if away := steps_to(way, berth) == 1:
            _leave(table, ship, one, way)
        words = f"{table.name(one)} {deed}"
        table.emit(
            ShipAffected(ship, words, "pod" if away else "room", "away" * away, harmless=True)
        )


def dive_for_it(table: Table, ship: Id) -> None:
    """As the core goes, whoever has one step left tests DEX to take it."""
    for one, way in escape_plan(table, ship).items():
        if steps_to(way, table.get(one, InRoom)) == 1:
            if away := is_nimble(table, one):
                _leave(table, ship, one, way)
            words = f"{table.name(one)} {'dives clear' if away else 'is a moment too late'}"
            table.emit(ShipAffected(ship, words, "pod", "away" * away, harmless=away))


def save_the_sheltered(table: Table, ship: Id) -> None:
    """Anyone in the Vault outlives the nova, even if they are down or had no order to go."""
    for way in table.get(ship, Rooms).exits:
        for one in table.get(ship, Crew).members if not way.steps else ():
            if table.get(one, InRoom) == InRoom(way.room):
                _leave(table, ship, one, way)


@dataclass(frozen=True)
class AbandonShip(Order):
    """The crew then takes a step as each round ends, with no more orders."""

    outlasts_ship = True

    def refusal(self, view: View) -> str | None:
        return None if view.has(self.ship, Evacuating) else "The ship is not lost"

    def resolve(self, table: Table) -> None:
        table.drop(self.ship, Evacuating)
        table.emit(ShipActed(self.ship, "is being abandoned", "pod", "abandon ship"))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    if view.has(ship, Evacuating):
        plan = escape_plan(view, ship)
        rounds = max(steps_to(way, view.get(one, InRoom)) for one, way in plan.items())
        about = (
            "Everyone makes for the quickest way out, one step as each round ends. An ally that "
            "picks them up saves part of the ship's cost."
        )
        order, detail = only(AbandonShip(ship)), f"takes {rounds} round{'s' * (rounds > 1)}"
        yield Offer(view, Group.ABANDON, "Abandon ship", "pod", Pick.NOTHING, order, about, detail)


EVACUATION = Mechanic(orders=(AbandonShip,), offers={Group.ABANDON: _offer})
