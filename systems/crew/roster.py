"""Who is aboard, who is standing, and who is free."""

from collections.abc import Iterable
from dataclasses import dataclass

from components.boarding import Boarded
from components.crew import Crew, Duty, Health
from components.identity import Aboard, Id
from components.victory import Fate
from systems.core.events import Event, Namer
from systems.core.fleets import lose
from systems.core.state import State
from systems.core.table import Table


def standing(state: State, ship: Id) -> list[Id]:
    health = state.columns[Health]
    return [one for one in state.get(ship, Crew).members if health[one].points > 0]


def unavailable(state: State, member: Id) -> str | None:
    """Why a crew member or a repair drone can take on nothing more in this activation."""
    health, duty = state.find(member, Health), state.get(member, Duty)
    if health and health.points <= 0:
        return f"{state.name(member)} is down"
    if duty.worked or duty.away or duty.winded:
        return f"{state.name(member)} is busy until the next activation"
    return None


def leave(table: Table, ship: Id, people: Iterable[Id]) -> None:
    gone = set(people)
    table.put(ship, Crew(tuple(one for one in table.get(ship, Crew).members if one not in gone)))


def join(table: Table, ship: Id, people: Iterable[Id]) -> None:
    for one in people:
        table.put(ship, Crew((*table.get(ship, Crew).members, one)))
        table.put(one, Aboard(ship))


def cross(table: Table, people: Iterable[Id], origin: Id, destination: Id) -> None:
    going = tuple(people)
    leave(table, origin, going)
    join(table, destination, going)


@dataclass(frozen=True)
class CrewHurt(Event):
    member: Id
    points: int
    down: bool

    def gist(self, name: Namer) -> str:
        return self.tell(name) * self.down

    def tell(self, name: Namer) -> str:
        fate = "is down" if self.down else f"is hurt for {self.points}"
        return f"{name(self.subject)}: {name(self.member)} {fate}"


def wound(table: Table, ship: Id, member: Id, points: int) -> None:
    had = table.get(member, Health).points
    if lost := min(had, points):
        table.update(member, Health, points=had - lost)
        table.emit(CrewHurt(ship, member, lost, down=lost == had))


def lose_unmanned(table: Table, ship: Id, cause: str = "no crew member stands") -> None:
    if table.has(ship, Boarded):
        lose(table, ship, Fate.CAPTURED, "boarders hold it")
    else:
        lose(table, ship, Fate.OUT, cause)
