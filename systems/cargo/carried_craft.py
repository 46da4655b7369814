"""Small ships that are carried in another."""

from dataclasses import dataclass

from components.carried_craft import Docked
from components.identity import Id
from components.victory import Lost
from systems.core.events import Event, Namer
from systems.core.fleets import lose
from systems.core.state import State
from systems.core.table import Table


@dataclass(frozen=True)
class CraftLaunched(Event):
    notable = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} launches"


@dataclass(frozen=True)
class CraftDocked(Event):
    mother: Id

    def involves(self) -> tuple[Id, ...]:
        return self.subject, self.mother

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} docks with {name(self.mother)}"


def stowed_craft(state: State, ship: Id) -> list[Id]:
    docked = (craft for craft, at in state.each(Docked) if at.mother == ship)
    return [craft for craft in docked if not state.has(craft, Lost)]


def lose_with_mother(table: Table, ship: Id) -> None:
    fate = table.get(ship, Lost).fate
    for craft in stowed_craft(table, ship):
        lose(table, craft, fate, "it was in the hold")
