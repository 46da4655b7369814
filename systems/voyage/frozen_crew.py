"""Keeping the mortally hurt cold until a port can revive them."""

from collections.abc import Callable, Iterator
from functools import partial

from components.crew import Crew
from components.identity import Id
from components.voyage import Frozen
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.table import BattleResult, VoyageMechanic, VoyageTable


def freeze_the_fallen(voyage: VoyageTable, after: BattleResult, room: Callable[[Id], int]) -> None:
    for ship in voyage.ships:
        for one in voyage.the_fallen(after, ship):
            if room(ship) > 0:
                voyage.put(ship, Frozen((*voyage.awaiting_revival(ship), voyage.name(one))))
                voyage.note(f"{voyage.name(one)} is mortally hurt, and is frozen")


def _revive(voyage: VoyageTable, ship: Id, name: str) -> None:
    voyage.heal(next(it for it in voyage.get(ship, Crew).members if voyage.name(it) == name))
    voyage.put(ship, Frozen(tuple(it for it in voyage.awaiting_revival(ship) if it != name)))


def _options(voyage: VoyageTable) -> Iterator[VoyageOption]:
    for ship in voyage.ships:
        for name in voyage.awaiting_revival(ship):
            yield VoyageOption(
                PortTab.CREW,
                Purpose.MEND,
                f"Revive {name}",
                "cryogenics",
                "They keep their skills.",
                partial(_revive, voyage, ship, name),
                voyage.data.prices.revival,
                ashore=True,
                ship=ship,
            )


REVIVAL = VoyageMechanic(options=_options)
