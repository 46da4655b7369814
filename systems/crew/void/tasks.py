"""The one task that each crew member without a post does in an activation."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from components.crew import Duty
from components.identity import Id
from components.void.ship import InRoom, Rooms, System, VoidStance
from systems.core.common_events import ShipActed
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.table import Table
from systems.core.view import View
from systems.crew.posts import busy, free_hands
from systems.crew.roster import standing
from systems.sensors.cloaks import blindness


@dataclass(frozen=True)
class Task(Order):
    """Whoever is free does it."""

    once: ClassVar[str | None] = None  # its name, if a ship does it at most once an activation

    @abstractmethod
    def obstacle(self, view: View) -> str | None: ...

    @abstractmethod
    def perform(self, table: Table) -> None: ...

    def refusal(self, view: View) -> str | None:
        if self.once in view.get(self.ship, VoidStance).tasks:
            return "Once an activation"
        return self.obstacle(view) or (None if free_hands(view, self.ship) else "Nobody is free")

    def resolve(self, table: Table) -> None:
        table.update(free_hands(table, self.ship)[-1], Duty, worked=True)
        if self.once:
            done = table.get(self.ship, VoidStance).tasks
            table.update(self.ship, VoidStance, tasks=(*done, self.once))
        self.perform(table)


@dataclass(frozen=True)
class ChangeRoom(Order):
    member: Id
    room: str

    def refusal(self, view: View) -> str | None:
        if self.member not in standing(view, self.ship):
            return "They cannot work"
        if self.room not in view.get(self.ship, Rooms).names:
            return "No such room"
        if view.get(self.member, Duty).station:
            return "They have a post on the bridge"
        if view.get(self.member, InRoom).room == self.room:
            return "Already there"
        return blindness(view, self.ship) or busy(view, self.member)

    def resolve(self, table: Table) -> None:
        table.update(self.member, Duty, worked=True)
        table.put(self.member, InRoom(self.room))
        words = f"sends {table.name(self.member)} to the {self.room}"
        table.emit(ShipActed(self.ship, words, "room", self.room))


def _rooms(view: View, ship: Id, member: Id) -> Iterator[Choice]:
    rooms = view.get(ship, Rooms)
    for room in rooms.names:
        notes = [way.name for way in rooms.exits if way.room == room]
        notes += ["a critical can strike it"] * (room in (System.BRIDGE, System.QUARTERS))
        yield Choice(ChangeRoom(ship, member, room), room.capitalize(), room, ", ".join(notes))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    about = "Changing room is their task for this activation."
    for member in standing(view, ship):
        rooms = partial(_rooms, view, ship, member)
        yield Offer(
            view, Group.CREW, view.name(member), "room", Pick.ENTITY, rooms, about, "", member
        )


def _go_to_the_bridge(table: Table, member: Id) -> None:
    if table.has(member, InRoom):
        table.put(member, InRoom(System.BRIDGE.value))


TASKS = Mechanic(
    orders=(ChangeRoom,),
    offers={Group.CREW: _offer},
    hooks={
        Moment.ACTIVATION_END: lambda table, ship: table.update(ship, VoidStance, tasks=()),
        Moment.POST_TAKEN: _go_to_the_bridge,
    },
)
