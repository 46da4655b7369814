"""Losing people and ships, and manning a ship that has nobody left."""

from components.crew import Crew, Health
from components.departments import Posting
from components.identity import BATTLE, Id
from components.starships import Charisma
from components.voyages import Frozen, Squadron
from systems.core.view import View
from systems.voyage.almanac import File
from systems.voyage.cruise import Cruise
from systems.voyage.wear import edited, place_in_file, rebuild, strike_off

_POST = ("station", "post", "room")  # these stay with the ship when someone leaves it


def kill(cruise: Cruise, one: Id) -> None:
    if cruise.has(one, Posting):
        cruise.update(one, Posting, down=True)
    else:
        cruise.update(one, Health, points=0)


def lose_ship(cruise: Cruise, ship: Id, words: str) -> None:
    cruise.note(f"{cruise.name(ship)} {words}")
    cruise.update(BATTLE, Squadron, ships=tuple(it for it in cruise.ships if it != ship))
    strike_off(cruise, ship)


def swap_people(cruise: Cruise, *pair: tuple[Id, Id]) -> None:
    """Each is a ship and one of its crew. Their wounds and stress go with them."""
    entries = [cruise.file(ship)["crew"][place_in_file(one)] for ship, one in pair]
    states = [
        [it for kind in (Posting, Health, Charisma) if (it := cruise.find(one, kind))]
        for _, one in pair
    ]
    for (ship, berth), entry, state in zip(pair, entries[::-1], states[::-1], strict=True):

        def take_post(file: File, place: int = place_in_file(berth), entry: File = entry) -> None:
            post = {key: it for key, it in file["crew"][place].items() if key in _POST}
            file["crew"][place] = {key: it for key, it in entry.items() if key not in _POST} | post

        # Everyone keeps their place in the file, and names need not be unique.
        before = View(cruise.rules, 0, cruise.columns)
        rebuild(cruise, ship, edited(cruise, ship, take_post), before, lambda entity: entity)
        cruise.put(berth, *state)


def man_empty_ships(cruise: Cruise) -> None:
    """The fullest ship sends its last hand. With none to spare, the empty one is abandoned."""
    for ship in [it for it in cruise.ships if not cruise.people(it)]:
        donor = max(cruise.ships, key=lambda it: len(cruise.people(it)))
        frozen = (cruise.find(ship, Frozen) or Frozen()).names
        berths = [it for it in cruise.get(ship, Crew).members if cruise.name(it) not in frozen]
        if len(hands := cruise.people(donor)) < 2 or not berths:
            lose_ship(cruise, ship, "has no crew left, and is abandoned")
            continue
        cruise.note(
            f"{cruise.name(hands[-1])} crosses to {cruise.name(ship)}, which has no crew left"
        )
        swap_people(cruise, (donor, hands[-1]), (ship, berths[0]))
