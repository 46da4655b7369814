"""What a deck plan is made of. Each rulebook says which rooms its ships have."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from components.crew import Crew, Duty, Health
from components.identity import Id
from components.power import Power
from systems.core.fleets import held_by_boarders
from systems.core.orders import Order
from systems.core.state import State
from systems.core.view import View


class Deck(Enum):
    AFT = auto()
    OUTBOARD = auto()
    INBOARD = auto()
    FORE = auto()


class Person(NamedTuple):
    id: Id
    health: float  # from 0 to 1
    state: str = ""  # what is wrong with them, if anything
    about: str = ""


class Trouble(NamedTuple):
    icon: str
    words: str


class Room(NamedTuple):
    id: str  # as offers and their choices name it
    name: str
    icon: str
    about: str
    deck: Deck = Deck.INBOARD
    space: int = 1
    status: str = ""
    trouble: Trouble | None = None
    power: Power | None = None
    people: tuple[Person, ...] = ()


class BookDeck(NamedTuple):
    rooms: Callable[[State, Id], Sequence[Room]]
    # The room that an order is for: the ship's own, or its target's.
    room_of: Callable[[State, Order], str | None]
    # The view after a hit on an enemy's room, if hits can be aimed.
    after_a_hit: Callable[[View, Id, str], View] | None


def person(state: State, member: Id, trouble: str = "") -> Person:
    health = state.get(member, Health)
    wounds = f"{health.points} of {health.maximum}" * (health.points < health.maximum)
    return Person(member, health.points / health.maximum, trouble or wounds)


def in_the_corridor(state: State, ship: Id, rooms: Sequence[Room]) -> list[Person]:
    """Those of its crew who are aboard, and in no room."""
    placed, crew = {one.id for room in rooms for one in room.people}, state.find(ship, Crew)
    members = (it for it in (crew.members if crew else ()) if it not in placed)
    return [person(state, it) for it in members if state.has(it, Duty) and state.has(it, Health)]


def with_boarders(state: State, ship: Id, room: Room) -> Room:
    if not held_by_boarders(state, ship, room.id):
        return room
    about = f"It does not work while boarders hold it. {room.about}"
    return room._replace(trouble=Trouble("board", "boarded"), about=about)
