"""A Flotilla ship's rooms are its departments, its weapons, and the systems that can fail."""

from collections.abc import Iterator
from dataclasses import astuple

from components.crew import Crew
from components.equipment import Equipment
from components.flotilla.departments import BATTLE_SKILLS, Department, DepartmentMember
from components.flotilla.ship import Fault, Faults
from components.flotilla.weapons import Armament, PoolWeapon
from components.identity import Id
from game.ui.deck.rooms import BookDeck, Deck, Person, Room, Trouble
from systems.boarding.flotilla.boarding import Board
from systems.core.orders import Order
from systems.core.state import State
from systems.crew.flotilla.dice_pools_and_stress import department_dice
from systems.crew.flotilla.support_rolls import Patch
from systems.criticals.flotilla import FAULTS
from systems.movement.flotilla import fuel_left

_DEPARTMENTS = {
    Department.ENGINEERING: ("repair", Deck.AFT),
    Department.SCIENCE: ("science", Deck.INBOARD),
    Department.SECURITY: ("guns", Deck.INBOARD),
    Department.NAVIGATION: ("navigation", Deck.FORE),
}


def _departments(state: State, ship: Id) -> Iterator[Room]:
    crew = {one: state.get(one, DepartmentMember) for one in state.get(ship, Crew).members}
    for department, (icon, deck) in _DEPARTMENTS.items():
        people = tuple(
            Person(one, not it.down, "down" if it.down else "stressed" * it.stressed)
            for one, it in crew.items()
            if it.department is department
        )
        dice, name = max(1, department_dice(state, ship, department)), department.label.title()
        about = f"Rolls {', '.join(BATTLE_SKILLS[department])}."
        yield Room(department, name, icon, about, deck, 3, f"{dice}d6", people=people)


def _rooms(state: State, ship: Id) -> list[Room]:
    rooms, faults = [*_departments(state, ship)], state.get(ship, Faults).present
    for system, (icon, _, effect) in FAULTS.items():
        trouble = Trouble("repair", "damaged") if system in faults else None
        deck, name = (
            Deck.AFT if system is Fault.ENGINES else Deck.INBOARD,
            system.label.capitalize(),
        )
        fuel = fuel_left(state, ship) if system is Fault.ENGINES else None
        status = "" if fuel is None else f"fuel: {fuel} AU"
        rooms.append(Room(system, name, icon, f"While damaged: {effect}", deck, 1, status, trouble))
    for weapon in state.get(ship, Armament).weapons:
        gun, (_, icon, about) = state.get(weapon, PoolWeapon), astuple(state.get(weapon, Equipment))
        trouble, ammo = Trouble("repair", "damaged") if gun.damaged else None, f"{gun.ammo} ammo"
        rooms.append(Room(weapon, state.name(weapon), icon, about, Deck.OUTBOARD, 1, ammo, trouble))
    return rooms


def _room_of(state: State, order: Order) -> str | None:
    if isinstance(order, Board):
        return order.room
    return order.system if isinstance(order, Patch) else None


DECK = BookDeck(_rooms, _room_of, None)
