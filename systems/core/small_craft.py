"""How drones and torpedoes leave the map."""

from dataclasses import dataclass

from components.identity import Craft, Id
from components.power import Power
from systems.core.events import Event, Namer
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table


@dataclass(frozen=True)
class CraftLost(Event):
    cause: str

    notable = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} {self.cause}"


def destroy_craft(table: Table, craft: Id, cause: str) -> None:
    table.announce(Moment.CRAFT_LOST, craft)
    table.remove(craft)
    table.emit(CraftLost(craft, cause))


def is_flying(state: State, craft: Id) -> bool:
    """Outside and, if it draws its ship's power, powered. Otherwise it drifts idle."""
    power = state.find(craft, Power)
    return state.has(craft, Craft) and (power is None or power.points > 0)
