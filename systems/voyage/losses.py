"""Losing people and ships, and manning a ship that has nobody left."""

from dataclasses import replace

from components.crew import Crew
from components.identity import BATTLE, Id
from components.voyage import Fleet
from systems.core.view import View
from systems.voyage.refits import place_in_file, rebuild, strike_off
from systems.voyage.table import VoyageTable


def lose_ship(voyage: VoyageTable, ship: Id, words: str) -> None:
    voyage.note(f"{voyage.name(ship)} {words}")
    voyage.update(BATTLE, Fleet, ships=tuple(it for it in voyage.ships if it != ship))
    strike_off(voyage, ship)


def swap_people(voyage: VoyageTable, *pair: tuple[Id, Id]) -> None:
    """Each is a ship and one of its crew. Their wounds and stress go with them."""
    entries = [voyage.file(ship).member(place_in_file(one)) for ship, one in pair]
    states = [[it for kind in voyage.personal if (it := voyage.find(one, kind))] for _, one in pair]
    for (ship, berth), leaving, entry, state in zip(
        pair, entries, entries[::-1], states[::-1], strict=True
    ):
        file = voyage.file(ship).with_member(
            replace(entry, seat=leaving.seat), place_in_file(berth)
        )
        # Everyone keeps their place in the file, and names need not be unique.
        rebuild(voyage, ship, file, View(voyage.rules, 0, voyage.columns), lambda entity: entity)
        voyage.put(berth, *state)


def man_empty_ships(voyage: VoyageTable) -> None:
    """The fullest ship sends its last hand. With none to spare, the empty one is abandoned."""
    for ship in [it for it in voyage.ships if not voyage.people(it)]:
        donor = max(voyage.ships, key=lambda it: len(voyage.people(it)))
        frozen = voyage.awaiting_revival(ship)
        berths = [it for it in voyage.get(ship, Crew).members if voyage.name(it) not in frozen]
        if len(hands := voyage.people(donor)) < 2 or not berths:
            lose_ship(voyage, ship, "has no crew left, and is abandoned")
            continue
        voyage.note(
            f"{voyage.name(hands[-1])} crosses to {voyage.name(ship)}, which has no crew left"
        )
        swap_people(voyage, (donor, hands[-1]), (ship, berths[0]))
