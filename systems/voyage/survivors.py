"""Those who outlive their ship, and join another of the fleet."""

from collections.abc import Iterable

from components.identity import Id
from components.salvage import Survivors
from components.ship_file import BuiltFrom, CrewEntry
from systems.core.state import State
from systems.crew.roster import standing
from systems.voyage.hiring import take_aboard
from systems.voyage.table import BattleResult, VoyageMechanic, VoyageTable


def crew_entries(field: State, wreck: Id, people: Iterable[Id]) -> list[CrewEntry]:
    """With all that they had learnt. Boarders and prisoners are not in the ship's file."""
    listed = {it.name: it for it in field.get(wreck, BuiltFrom).file.crew or ()}
    return [listed[name] for one in people if (name := field.name(one)) in listed]


def take_off_survivors(voyage: VoyageTable, people: Iterable[CrewEntry]) -> None:
    for entry in people:
        if take_aboard(voyage, entry):
            voyage.note(f"{entry.name} is picked up")


def wrecks(voyage: VoyageTable, after: BattleResult) -> list[tuple[Id, Id]]:
    """The ships that did not come home, each with its id in the battle."""
    return [(ship, there) for ship, there in after.ships.items() if ship not in voyage.ships]


def _after_battle(voyage: VoyageTable, after: BattleResult) -> None:
    """Whoever the battle counted as saved, in a pod or by luck."""
    for _, wreck in wrecks(voyage, after):
        if survivors := after.field.find(wreck, Survivors):
            saved = standing(after.field, wreck)[: survivors.saved]
            take_off_survivors(voyage, crew_entries(after.field, wreck, saved))


SAVED_CREW = VoyageMechanic(after_battle=_after_battle)
