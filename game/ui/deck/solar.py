"""A Solar ship's rooms are its posts, and a place for each effect of a critical."""

from collections.abc import Iterator

from components.crew import Crew, Duty
from components.equipment import Equipment
from components.identity import Id
from components.posts import Posts, Stalled
from components.solar.ship import Durability, Harm, Shorted
from components.victory import CargoPoints
from game.ui.deck.rooms import BookDeck, Deck, Room, Trouble, person
from systems.core.orders import Order
from systems.core.state import State
from systems.crew.posts import holder, post_title
from systems.crew.solar import RepairHarm
from systems.criticals.solar import suffers
from systems.hazards.solar.lasting_harms import describe_harm

_HARMS = {
    Harm.RADIATION: ("Reactor", "power", Deck.AFT, "leaking"),
    Harm.DISCHARGE: ("Wiring", "discharge", Deck.INBOARD, "arcing"),
    Harm.LIFE_SUPPORT: ("Air", "atmosphere", Deck.INBOARD, "failed"),
    Harm.FIRE: ("Cabins", "quarters", Deck.INBOARD, "on fire"),
    Harm.COMMUNICATIONS: ("Comms", "comms", Deck.OUTBOARD, "lost"),
    Harm.BREACH: ("Hold", "cargo", Deck.OUTBOARD, "breached"),
}


def _posts(state: State, ship: Id) -> Iterator[Room]:
    posts, crew = state.get(ship, Posts), state.get(ship, Crew).members
    for post in posts.all:
        job = post_title(state, ship, post)
        name, icon, deck = "Workshop", "repair", Deck.INBOARD
        if post == posts.pilot:
            name, icon, deck = "Cockpit", "cockpit", Deck.FORE
        elif post in posts.guns:
            name, icon, deck = state.name(post), state.get(post, Equipment).icon, Deck.OUTBOARD
        people = tuple(
            person(state, one, "holding on" * state.has(one, Stalled))
            for one in crew
            if state.get(one, Duty).station == post
        )
        trouble = Trouble("close", "fumbled") if state.has(post, Stalled) else None
        trouble = Trouble("discharge", "shorted") if state.has(post, Shorted) else trouble
        trouble = trouble if holder(state, ship, post) else Trouble("crew", "vacant")
        yield Room(post, name, icon, f"The {job}'s post.", deck, trouble=trouble, people=people)


def _rooms(state: State, ship: Id) -> list[Room]:
    rooms, durability = [*_posts(state, ship)], state.get(ship, Durability)
    for harm, (name, icon, deck, words) in _HARMS.items():
        room = Room(harm, name, icon, f"Where a critical's {harm.label} is shown.", deck)
        if harm is Harm.RADIATION:
            room = room._replace(space=5, status=f"Durability {durability.points}")
        if harm is Harm.BREACH and (cargo := state.find(ship, CargoPoints)):
            room = room._replace(status=f"cargo: {cargo.points}")
        if suffers(state, ship, harm):
            notice = describe_harm(state, ship, harm)
            room = room._replace(about=notice.about, trouble=Trouble(notice.icon, words))
        rooms.append(room)
    return rooms


def _room_of(state: State, order: Order) -> str | None:
    return order.harm if isinstance(order, RepairHarm) else None


DECK = BookDeck(_rooms, _room_of, None)
