"""Parties aboard other ships, however they got there and however they fight."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from components.boarding import Boarded, Party
from components.crew import Crew
from components.identity import Aboard, Id
from components.victory import Fate, Lost
from systems.core.events import Event, Namer
from systems.core.fleets import on_map
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.crew.roster import join


def parties_away(state: State, ship: Id) -> list[tuple[Id, Party]]:
    """The ship's boarding parties, each with the ship that it is on."""
    return [
        (prize, party)
        for prize, it in state.each(Boarded)
        for party in it.parties
        if party.home == ship
    ]


def disband(table: Table, prize: Id, home: Id) -> tuple[Id, ...]:
    """Takes a ship's party off the prize, and returns its members."""
    present = (table.find(prize, Boarded) or Boarded(())).parties
    if others := tuple(party for party in present if party.home != home):
        table.put(prize, Boarded(others))
    else:
        table.drop(prize, Boarded)
    if any(party.room for party in present) and on_map(table, prize):
        table.announce(Moment.CONDITION_CHANGED, prize)
    return tuple(one for party in present if party.home == home for one in party.members)


@dataclass(frozen=True)
class FellBack(Event):
    home: Id

    def tell(self, name: Namer) -> str:
        return f"The party from {name(self.home)} leaves {name(self.subject)}"


@dataclass(frozen=True)
class CrewsFought(Event):
    boarders: int
    defenders: int

    notable = True

    def tell(self, name: Namer) -> str:
        return f"Aboard {name(self.subject)}: {self.boarders} boarding, {self.defenders} defending"


@dataclass(frozen=True)
class Repelled(Event):
    alarming = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} repels its boarders"


@dataclass(frozen=True)
class PartyLost(Event):
    home: Id
    fate: str

    notable = True

    def tell(self, name: Namer) -> str:
        return f"The party from {name(self.home)} {self.fate} {name(self.subject)}"


def go_aboard(
    table: Table, home: Id, people: tuple[Id, ...], prize: Id, room: str | None = None
) -> None:
    """They join any of their own who are there, and all hold the room, if one is named."""
    for one in people:
        table.put(one, Aboard(prize))
    room = room or room_held(table, home, prize)
    already = disband(table, prize, home)
    others = table.find(prize, Boarded) or Boarded(())
    table.put(prize, Boarded((*others.parties, Party(home, already + people, room))))
    if room:
        table.announce(Moment.CONDITION_CHANGED, prize)


def room_held(state: State, home: Id, prize: Id) -> str | None:
    return next((party.room for at, party in parties_away(state, home) if at == prize), None)


def settle_parties(
    table: Table, ship: Id, rejoin: Callable[[Table, Id, Iterable[Id]], None] = join
) -> None:
    """Parties come home from a prize, go down with a wreck, and give up if their ship is lost."""
    for party in (table.find(ship, Boarded) or Boarded(())).parties:
        members = disband(table, ship, party.home)
        taken = table.get(ship, Lost).fate in (Fate.CAPTURED, Fate.SURRENDERED)
        # In a preview, their own ship may be hidden.
        if taken and table.has(party.home, Crew):
            rejoin(table, party.home, members)
        elif not taken:
            left = table.get(ship, Lost).fate.left
            table.emit(PartyLost(ship, party.home, "is carried off by" if left else "dies with"))
    for prize, _ in parties_away(table, ship):
        disband(table, prize, ship)
        table.emit(PartyLost(prize, ship, "has lost its ship, and gives up aboard"))
