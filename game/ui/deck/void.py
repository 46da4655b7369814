"""A Void ship's rooms are those that its crew can be in, and the systems that can fail."""

from components.crew import Crew, Health
from components.identity import Id
from components.void.ship import DisabledSystems, InRoom, Rooms, System, VoidStance
from game.ui.deck.rooms import BookDeck, Deck, Person, Room, Trouble, person
from systems.boarding.void import BoardByAirlock
from systems.checks.void import dexterity
from systems.core.orders import Order
from systems.core.state import State
from systems.hacking.void import HackSystem

_SYSTEMS = {
    System.GRAVDRIVE: ("engine", Deck.AFT),
    System.JUMPDRIVE: ("jump", Deck.AFT),
    System.REACTOR: ("power", Deck.INBOARD),
    System.COMPUTER: ("computer", Deck.INBOARD),
    System.LIFE_SUPPORT: ("atmosphere", Deck.INBOARD),
    System.TARGETING: ("guns", Deck.OUTBOARD),
    System.SHIELDS: ("shields", Deck.OUTBOARD),
    System.SENSORS: ("sensors", Deck.OUTBOARD),
    System.FUEL_PODS: ("fuel", Deck.OUTBOARD),
}


def _system(state: State, ship: Id, system: System) -> Room:
    outages, (icon, deck) = state.get(ship, DisabledSystems), _SYSTEMS[system]
    trouble = Trouble("hack", "hacked") if system in outages.hacked else None
    trouble = Trouble("close", "disabled") if system in outages.disabled else trouble
    status = "bypassed" * (system in outages.bypassed)
    status += "solution" * (system is System.COMPUTER and state.get(ship, VoidStance).solution)
    about = f"A critical disables it on a {list(System).index(system) + 1}."
    return Room(
        system, system.label.capitalize(), icon, about, deck, 1, status, None if status else trouble
    )


def _crew_member(state: State, one: Id) -> Person:
    scores = f"STR {state.get(one, Health).points}, DEX {dexterity(state, one)}."
    return person(state, one)._replace(about=scores)


def _compartment(state: State, ship: Id, name: str) -> Room:
    crew = state.get(ship, Crew).members
    here = (it for it in crew if (at := state.get(it, InRoom)).room == name and not at.escaped)
    notes = [f"A way out: {it.name}." for it in state.get(ship, Rooms).exits if it.room == name]
    icon, status = ("pod", "a way out") if notes else ("room", "")
    if name in (System.BRIDGE, System.QUARTERS):
        notes.append("If a critical strikes it, everyone here tests STR or is down.")
    icon, deck = ("cockpit", Deck.FORE) if name == System.BRIDGE else (icon, Deck.INBOARD)
    people = tuple(_crew_member(state, one) for one in here)
    return Room(name, name.capitalize(), icon, " ".join(notes), deck, 1, status, people=people)


def _rooms(state: State, ship: Id) -> list[Room]:
    compartments = (_compartment(state, ship, it) for it in state.get(ship, Rooms).names)
    return [*(_system(state, ship, it) for it in _SYSTEMS), *compartments]


def _room_of(state: State, order: Order) -> str | None:
    if isinstance(order, BoardByAirlock):
        return order.room
    return order.system if isinstance(order, HackSystem) else None


DECK = BookDeck(_rooms, _room_of, None)
