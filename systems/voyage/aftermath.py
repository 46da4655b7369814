"""Taking a fleet into a battle, and bringing what is left of it back."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from components.crew import Crew
from components.identity import BATTLE, Aboard, Id, Pedigree, Ship
from components.modules import Equipment, Fittings
from components.power import Reactor
from components.vessels import Tender
from components.victory import Booty, Fate, Lost
from components.voyages import Career, Encounter, Frozen, Prize, Spoils
from systems.core.fleets import team_of
from systems.core.state import Change
from systems.voyage.cruise import Aftermath, Cruise, counted, kind_of
from systems.voyage.dealing import judge
from systems.voyage.jobs import close_job
from systems.voyage.losses import kill, lose_ship, man_empty_ships
from systems.voyage.wear import alter, carry, rebuild, take_from

_TAKEN = Fate.CAPTURED, Fate.SURRENDERED


def _renaming(ships: Mapping[Id, Id]) -> Callable[[Id], Id | None]:
    def renamed(entity: Id) -> Id | None:
        ship, slash, part = entity.partition("/")
        return f"{ships[ship]}{slash}{part}" if ship in ships else None

    return renamed


def send_in(cruise: Cruise, contents: Iterable[Change], ships: Mapping[Id, Id]) -> list[Change]:
    """`ships` gives each one's id in the battle, whose contents are as if they were new."""
    there, home = _renaming(ships), _renaming({new: old for old, new in ships.items()})
    changes = {change[:2]: change for change in carry(contents, cruise, home)}
    for entity, kind, value in (
        it for c in cruise.customs if c.handicaps for it in c.handicaps(cruise)
    ):
        if moved := there(entity):
            if isinstance(value, Reactor):
                value = replace(value, engine=there(value.engine) or value.engine)
            changes[moved, kind] = Change(moved, kind, value)
    return [change for change in changes.values() if change.value is not None]


def _is_gone(after: Aftermath, ship: Id) -> bool:
    """Those who hold the field take back what was captured, and tow home a ship with modules."""
    field, lost = after.field, after.field.find(ship, Lost)
    if lost is None or lost.fate.left:
        return False
    whole = lost.fate in _TAKEN or (lost.fate is Fate.OUT and field.has(ship, Fittings))
    return not (after.won and whole)


def _losses(cruise: Cruise, after: Aftermath, ship: Id) -> Iterator[str]:
    """The ids of the drones, weapons and craft that did not come back."""
    there = _renaming(after.ships)
    for part in cruise.parts(ship):
        other, equipment = there(part) or part, cruise.find(part, Equipment)
        if cruise.has(part, Tender) and _is_gone(after._replace(won=False), other):
            yield re.sub(r"-[0-9]+$", "", part.rpartition("/")[2])
        elif (
            equipment
            and cruise.get(part, Aboard).ship == ship
            and not after.field.has(other, Equipment)
        ):
            yield equipment.kind.removesuffix("-drone")


def _bring_home(cruise: Cruise, after: Aftermath, ship: Id) -> None:
    field, there, losses = after.field, _renaming(after.ships), list(_losses(cruise, after, ship))
    went = cruise.people(ship)
    rebuild(cruise, ship, cruise.get(ship, Pedigree).file, field, there)
    for one in went:
        inside = field.find(there(one) or one, Aboard)
        lost = inside and field.find(inside.ship, Lost)
        if not inside or (lost and lost.fate is Fate.OUT and inside.ship != after.ships[ship]):
            kill(cruise, one)
    for kind in losses:
        key = next(
            key
            for key in ("drones", "craft", "cargo", "modules")
            if kind in map(kind_of, cruise.file(ship).get(key, ()))
        )
        alter(cruise, ship, take_from(key, kind))
        cruise.note(
            f"{cruise.name(ship)} lost its {kind.replace('-', ' ')}{' drone' * (key == 'drones')}"
        )


def _take_prizes(cruise: Cruise, after: Aftermath) -> None:
    field, spoils = after.field, cruise.one(Spoils)
    kept = (there for ship, there in after.ships.items() if ship in cruise.ships)
    crates = sum(it.salvaged for there in kept if (it := field.find(there, Booty)))
    prizes = tuple(
        Prize(field.name(ship), field.get(ship, Pedigree).file, field.get(ship, Ship).cost)
        for ship, lost in field.each(Lost)
        if after.won and team_of(field, ship) and field.has(ship, Pedigree)
        if lost.fate in _TAKEN
    )
    cruise.update(BATTLE, Spoils, crates=spoils.crates + crates, prizes=spoils.prizes + prizes)
    for words in filter(None, (crates and counted(crates, "crate"), *(it.name for it in prizes))):
        cruise.note(f"Taken: {words}")


def settle(cruise: Cruise, after: Aftermath) -> None:
    encounter, career = cruise.one(Encounter), cruise.one(Career)
    cruise.update(BATTLE, Career, battles=career.battles + 1)
    cruise.note(f"{encounter.title}: {'victory' if after.won else 'no victory'}")
    for ship, there in after.ships.items():
        if _is_gone(after, there):
            lose_ship(cruise, ship, f"is lost: {after.field.get(there, Lost).cause}")
        else:
            _bring_home(cruise, after, ship)
    _take_prizes(cruise, after)
    for custom in cruise.customs if cruise.ships else ():
        if custom.after_battle:
            custom.after_battle(cruise, after)
    for ship in cruise.ships:
        fallen = [one for one in cruise.get(ship, Crew).members if one not in cruise.people(ship)]
        frozen = (cruise.find(ship, Frozen) or Frozen()).names
        if names := [
            name
            for one in fallen
            if (name := cruise.name(one)) in after.living and name not in frozen
        ]:
            cruise.note(f"Dead aboard {cruise.name(ship)}: {', '.join(names)}")
    man_empty_ships(cruise)
    cruise.drop(BATTLE, Encounter)
    contract = cruise.contract
    if contract and cruise.ships and encounter.errand:
        close_job(cruise, None if after.won else "The battle was not won.")
    elif contract and cruise.ships and contract.carrier and contract.carrier not in cruise.ships:
        close_job(cruise, "The load went down with the ship.")
    judge(cruise)
