"""A Modules ship's rooms are its modules and its drones."""

from components.crew import Crew, Duty
from components.equipment import Equipment
from components.identity import Id
from components.modules.gadgets import PowerCut, Trimmed
from components.modules.parts import Air, Condition, Fittings, Reactor, Role
from components.power import Power
from game.catalog.modules.equipment import catalogue
from game.ui.deck.rooms import BookDeck, Deck, Room, Trouble, person
from systems.attacks.modules.aimed_shots import FireAimed
from systems.boarding.modules import ChooseSabotage, Teleport
from systems.core.chance import Sampler
from systems.core.fleets import held_by_boarders
from systems.core.moments import Moment
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.stations import doors_locked, gravity_setting
from systems.hacking.modules import CutPower, DrainPower, DropLock, Misdirect
from systems.power.modules.supply import fault

_DECKS = {
    Role.ENGINE: Deck.AFT,
    Role.COCKPIT: Deck.FORE,
    Role.AUTOPILOT: Deck.FORE,
    **dict.fromkeys(
        (Role.WEAPON, Role.DRONE, Role.TRACTOR, Role.ARM, Role.EXOPOD, Role.DOCKING_BAY),
        Deck.OUTBOARD,
    ),
}


def _trouble(state: State, ship: Id, role: Role, part: Id) -> Trouble | None:
    condition = state.find(part, Condition) or Condition()
    if condition.damage or condition.burning:
        return Trouble("fire" if condition.burning else "repair", f"{condition.damage} damage")
    reason = fault(state, ship, role, part)
    if reason and not held_by_boarders(state, ship, part):
        return Trouble("hack", "hacked") if reason == "Hacked" else Trouble("close", "no control")
    return None


def _status(state: State, ship: Id, role: Role) -> str:
    match role:
        case Role.GRAVITY if pull := gravity_setting(state, ship):
            return pull.label
        case Role.DOORS if doors_locked(state, ship):
            return "locked"
        case Role.ENGINE if (cut := state.find(ship, PowerCut)) and cut.drained:
            return f"−{cut.drained} power"
        case Role.ENGINE if state.has(ship, Trimmed):
            return "trimmed"
        case Role.ATMOSPHERE if clock := state.get(ship, Air).clock:
            return f"clock {clock}"
    return ""


def _rooms(state: State, ship: Id) -> list[Room]:
    crew, rooms = state.get(ship, Crew).members, []
    for role, part in state.get(ship, Fittings).parts:
        equipment = state.get(part, Equipment)
        listed = catalogue().modules.get(equipment.kind)
        space = listed.space if listed else 1
        if role is Role.ENGINE:
            space = state.get(ship, Reactor).output // 2
        people = (person(state, one) for one in crew if state.get(one, Duty).station == part)
        rooms.append(
            Room(
                part,
                state.name(part),
                equipment.icon,
                equipment.about,
                _DECKS.get(role, Deck.INBOARD),
                space,
                _status(state, ship, role),
                trouble=_trouble(state, ship, role, part),
                power=state.find(part, Power),
                people=tuple(people),
            )
        )
    return rooms


def _room_of(state: State, order: Order) -> str | None:
    match order:
        case FireAimed(module=room) | ChooseSabotage(module=room):
            return room
        case CutPower(system=room) | DropLock(tube=room):
            return room
        case Teleport(room=landing):
            return landing
        case DrainPower():
            return state.get(order.target, Reactor).engine
        case Misdirect():
            return state.get(order.target, Fittings).of(Role.SHIELDS)[0]
    return None


def _after_a_hit(view: View, ship: Id, room: str) -> View:
    sketch = view.sketch()
    table = Table(sketch, Sampler())
    if condition := view.find(room, Condition):
        table.update(room, Condition, damage=condition.damage + 1)
    table.announce(Moment.CONDITION_CHANGED, ship)
    return sketch.finished()


DECK = BookDeck(_rooms, _room_of, _after_a_hit)
