"""Taking a fleet into a battle, and bringing what is left of it back."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from typing import Any

from components.carried_craft import CarriedCraft
from components.equipment import Equipment
from components.identity import BATTLE, Aboard, Id, Ship
from components.ship_file import BuiltFrom
from components.victory import CargoPoints, Fate, Lost
from components.voyage import Encounter, JobRecord, Loot, Prize
from components.voyage_history import FoughtBattle, Itinerary
from systems.core.fleets import team_of
from systems.core.state import Change
from systems.voyage.choosing import judge
from systems.voyage.jobs import close_job
from systems.voyage.losses import lose_ship, man_empty_ships
from systems.voyage.refits import carry, rebuild, refit
from systems.voyage.service_records import call_the_roll, count_battle
from systems.voyage.table import BattleResult, VoyageTable
from systems.voyage.wording import counted

_TAKEN = Fate.CAPTURED, Fate.SURRENDERED


def _renaming(ships: Mapping[Id, Id]) -> Callable[[Id], Id | None]:
    def renamed(entity: Id) -> Id | None:
        ship, slash, part = entity.partition("/")
        return f"{ships[ship]}{slash}{part}" if ship in ships else None

    return renamed


def _with_ids(component: Any, renamed: Callable[[Id], Id | None]) -> object:
    """With the battle's ids for any parts that it names."""
    values = ((it.name, getattr(component, it.name)) for it in fields(component))
    return replace(component, **{k: renamed(it) or it for k, it in values if isinstance(it, str)})


def send_in(
    voyage: VoyageTable, contents: Iterable[Change], ships: Mapping[Id, Id]
) -> list[Change]:
    """`ships` gives each one's id in the battle, whose contents are as if they were new."""
    there, home = _renaming(ships), _renaming({new: old for old, new in ships.items()})
    changes = {change[:2]: change for change in carry(voyage, contents, voyage, home)}
    for entity, kind, value in (
        it for c in voyage.mechanics if c.handicaps for it in c.handicaps(voyage)
    ):
        if moved := there(entity):
            changes[moved, kind] = Change(moved, kind, value and _with_ids(value, there))
    return [change for change in changes.values() if change.value is not None]


def _is_gone(voyage: VoyageTable, after: BattleResult, ship: Id) -> bool:
    """Those who hold the field take back what was captured, and tow home what they can."""
    field, lost = after.field, after.field.find(ship, Lost)
    if lost is None or lost.fate.left:
        return False
    whole = lost.fate in _TAKEN or (lost.fate is Fate.OUT and voyage.can_tow(field, ship))
    return not (after.won and whole)


def _losses(voyage: VoyageTable, after: BattleResult, ship: Id) -> Iterator[str]:
    """The ids of the drones, weapons and craft that did not come back."""
    there = _renaming(after.ships)
    for part in voyage.parts(ship):
        other, equipment = there(part) or part, voyage.find(part, Equipment)
        if voyage.has(part, CarriedCraft) and _is_gone(voyage, after._replace(won=False), other):
            yield re.sub(r"-[0-9]+$", "", part.rpartition("/")[2])
        elif (
            equipment
            and voyage.get(part, Aboard).ship == ship
            and not after.field.has(other, Equipment)
        ):
            yield equipment.kind.removesuffix("-drone")


def _bring_home(voyage: VoyageTable, after: BattleResult, ship: Id) -> None:
    field, there, losses = after.field, _renaming(after.ships), list(_losses(voyage, after, ship))
    went = voyage.people(ship)
    rebuild(voyage, ship, voyage.file(ship), field, there)
    for one in went:
        if not after.is_within_reach(ship, one):
            voyage.kill(one)
    for kind in losses:
        key = next(slot for slot in voyage.launched if voyage.file(ship).count(kind, slot))
        refit(voyage, ship, voyage.file(ship).without(key, kind))
        voyage.note(
            f"{voyage.name(ship)} lost its {kind.replace('-', ' ')}{' drone' * (key == 'drones')}"
        )


def _take_prizes(voyage: VoyageTable, after: BattleResult) -> None:
    field, spoils = after.field, voyage.one(Loot)
    kept = (there for ship, there in after.ships.items() if ship in voyage.ships)
    crates = sum(it.salvaged for there in kept if (it := field.find(there, CargoPoints)))
    prizes = tuple(
        Prize(field.name(ship), field.get(ship, BuiltFrom).file, field.get(ship, Ship).cost)
        for ship, lost in field.each(Lost)
        if after.won and team_of(field, ship) and field.has(ship, BuiltFrom)
        if lost.fate in _TAKEN
    )
    voyage.update(BATTLE, Loot, crates=spoils.crates + crates, prizes=spoils.prizes + prizes)
    for words in filter(None, (crates and counted(crates, "crate"), *(it.name for it in prizes))):
        voyage.note(f"Taken: {words}")


def settle(voyage: VoyageTable, after: BattleResult) -> None:
    encounter, career = voyage.one(Encounter), voyage.one(JobRecord)
    voyage.update(BATTLE, JobRecord, battles=career.battles + 1)
    voyage.note(f"{encounter.title}: {'victory' if after.won else 'no victory'}")
    itinerary = voyage.so_far(Itinerary)
    fought = FoughtBattle(encounter.title, voyage.here.hex, voyage.hour, after.won)
    voyage.put(BATTLE, replace(itinerary, battles=(*itinerary.battles, fought)))
    call_the_roll(voyage)
    count_battle(voyage, after.ships)
    for ship, there in after.ships.items():
        if _is_gone(voyage, after, there):
            lose_ship(voyage, ship, f"is lost: {after.field.get(there, Lost).cause}")
        else:
            _bring_home(voyage, after, ship)
    _take_prizes(voyage, after)
    afloat = bool(voyage.ships)
    for mechanic in voyage.mechanics:
        if hook := mechanic.after_battle if afloat else mechanic.wrecked:
            hook(voyage, after)
    man_empty_ships(voyage)
    call_the_roll(voyage)
    voyage.drop(BATTLE, Encounter)
    if voyage.contract and voyage.ships and encounter.kind:
        close_job(voyage, None if after.won else "The battle was not won.")
    judge(voyage)
