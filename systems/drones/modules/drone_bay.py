"""A ship's drones, which are lost with it."""

from components.identity import Aboard, Craft, Id
from components.map import Position
from components.modules.parts import Fittings, Role
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.small_craft import destroy_craft
from systems.core.state import State
from systems.core.table import Table


def drones(state: State, ship: Id, kind: type) -> list[Id]:
    return [d for d in state.get(ship, Fittings).of(Role.DRONE) if state.has(d, kind)]


def _orphan(table: Table, ship: Id) -> None:
    for drone in drones(table, ship, Craft):
        destroy_craft(table, drone, "goes dead")


def _unfit(table: Table, craft: Id) -> None:
    owner = table.get(craft, Craft).owner
    fittings = table.find(owner, Fittings)
    if fittings and (kept := tuple(p for p in fittings.parts if p[1] != craft)) != fittings.parts:
        table.put(owner, Fittings(kept))
        table.announce(Moment.CONDITION_CHANGED, owner)


def _leave_out_the_unseen(table: Table, ship: Id) -> None:
    parts = table.get(ship, Fittings).parts
    seen = (it for it in parts if table.has(it[1], Aboard) or table.has(it[1], Position))
    table.put(ship, Fittings(tuple(seen)))


DRONE_BAY = Mechanic(
    hooks={
        Moment.LOST: _orphan,
        Moment.CRAFT_LOST: _unfit,
        Moment.SECRETS_MISSING: _leave_out_the_unseen,
    }
)
