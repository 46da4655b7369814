"""What a ship carries from battle to battle and through a refit."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from components.crew import Crew, Health
from components.departments import Posting
from components.frames import Destruction, Durability
from components.hull import Hull
from components.identity import BATTLE, Aboard, Id, Name, Pedigree, Ship
from components.modules import Condition, Equipment
from components.posts import Mind
from components.shields import ShieldPool
from components.starships import Charisma, Outages, Stores, System
from components.turns import Turn
from components.vessels import Fault, Faults
from components.victory import RoundLimit
from components.voyages import Captain, Frozen, Improvements, Rations, Schooled, Unshipped
from components.weapons import Battery
from systems.core.chance import Sampler
from systems.core.rulebook import Moment, Notice, Stat
from systems.core.state import C, Change, State
from systems.core.table import Table
from systems.core.view import View
from systems.voyage.almanac import File
from systems.voyage.cruise import Cruise, kind_of

_LIFELONG = (Captain, Improvements, Unshipped, Frozen, Schooled, Rations)


def _worn(fresh: Any, old: Any, state: State, entity: Id) -> object:
    """A new component with the harm that an old one shows. Fires, leaks and patches do not last."""
    outages, faults = state.find(entity, Outages), state.find(entity, Faults)
    disabled = outages.disabled if outages else ()
    match fresh:
        case Hull() | Durability():
            return replace(fresh, points=max(0, fresh.maximum - old.maximum + old.points))
        case Health():
            return replace(fresh, points=min(old.points, fresh.maximum))
        case ShieldPool():
            dead = {System.SHIELDS, System.REACTOR} & {*disabled} or (
                faults and Fault.EMITTER in (*faults.present, *faults.patched)
            )
            return replace(fresh, points=min(old.points, fresh.maximum)) if dead else fresh
        case Condition():
            return Condition(old.damage, strain=old.strain)
        case Battery():
            return replace(fresh, ammo=old.ammo, damaged=old.damaged or old.patched)
        case Stores():
            most = fresh.most_fuel // (2 if System.FUEL_PODS in disabled else 1)
            return Stores(min(old.fuel, most), most, min(old.probes, fresh.probes))
        case Posting():
            return replace(fresh, stressed=old.stressed, down=old.down)
        case Outages():
            return Outages(old.disabled)
        case Destruction():
            return Destruction(old.score)
        case Mind():
            return replace(fresh, awake=not {System.COMPUTER, System.REACTOR} & {*disabled})
        case Faults():
            return Faults(tuple(dict.fromkeys((*old.present, *old.patched))))
        case Charisma():
            return old
    return fresh


def carry(
    built: Iterable[Change], old: State, earlier: Callable[[Id], Id | None]
) -> Iterator[Change]:
    """`earlier` gives the entity in the old state that each new one follows on from."""
    for entity, kind, fresh in built:
        source = earlier(entity)
        had = old.find(source, kind) if source else None
        yield Change(
            entity, kind, fresh if source is None or had is None else _worn(fresh, had, old, source)
        )


def _tags(state: State, entities: Iterable[Id], ship: Id) -> dict[Id, tuple[str, int]]:
    """Ids are renumbered by a refit, so parts are known by their kind, and crew by name."""
    tags: dict[Id, tuple[str, int]] = {}
    for entity in entities:
        equipment, inside = state.find(entity, Equipment), state.find(entity, Aboard)
        own = inside is not None and inside.ship == ship
        word = entity if not own else equipment.kind if equipment else state.name(entity)
        tags[entity] = word, sum(word == it for it, _ in tags.values())
    return tags


def rebuild(
    cruise: Cruise,
    ship: Id,
    file: str,
    old: State,
    earlier: Callable[[Id], Id | None] | None = None,
) -> None:
    """Builds the ship afresh to a file, with the wear that it has in the old state."""
    built = list(cruise.wright.build(ship, file))
    if earlier is None:
        new = View(cruise.rules, 0).changed(built)
        olds = (it for it, _ in old.each(Name) if it.startswith(f"{ship}/"))
        known = {tag: entity for entity, tag in _tags(old, olds, ship).items()}
        tags = _tags(new, (it for it, _ in new.each(Name) if it != ship), ship)
        earlier = ({it: known.get(tag) for it, tag in tags.items()} | {ship: ship}).get
    changes = list(carry(built, old, earlier))
    kept = [it for kind in _LIFELONG if (it := cruise.find(ship, kind))]
    strike_off(cruise, ship)
    cruise.put(ship, *kept)
    for entity, _, value in changes:
        cruise.put(entity, value)


def strike_off(cruise: Cruise, ship: Id) -> None:
    for entity in {
        e for column in cruise.columns.values() for e in column if e.startswith(f"{ship}/")
    } | {ship}:
        cruise.remove(entity)


def edited(cruise: Cruise, ship: Id, edit: Callable[[File], object]) -> str:
    edit(file := cruise.file(ship))
    return json.dumps(file)


def refit(cruise: Cruise, ship: Id, file: str) -> None:
    rebuild(cruise, ship, file, View(cruise.rules, 0, cruise.columns))


def alter(cruise: Cruise, ship: Id, edit: Callable[[File], object]) -> None:
    refit(cruise, ship, edited(cruise, ship, edit))


def as_new(cruise: Cruise, ship: Id, kind: type[C]) -> dict[Id, C]:
    """The components of a kind that the ship and all aboard it would have if they were new."""
    built = cruise.wright.build(ship, cruise.get(ship, Pedigree).file)
    return {entity: value for entity, _, value in built if isinstance(value, kind)}


def add_to(key: str, entry: object) -> Callable[[File], object]:
    return lambda file: file.setdefault(key, []).append(entry)


def take_from(key: str, kind: str) -> Callable[[File], object]:
    return lambda file: file[key].remove(
        next(it for it in reversed(file[key]) if kind_of(it) == kind)
    )


def place_in_file(member: Id) -> int:
    return int(member.rpartition("-")[2]) - 1


def is_fit(state: State, ship: Id) -> bool:
    return not state.rules.gunnery.whole(state, ship).out


def strength(cruise: Cruise) -> float:
    """The fleet's points, with each ship counted as far as it is whole and manned."""
    total = 0.0
    for ship in (ship for ship in cruise.ships if is_fit(cruise, ship)):
        hull, left = cruise.get(ship, Hull), cruise.rules.gunnery.mark(cruise, ship).stamina
        damage = sum(
            it.damage for part in cruise.parts(ship) if (it := cruise.find(part, Condition))
        )
        manning = (1 + len(cruise.people(ship)) / len(cruise.get(ship, Crew).members)) / 2
        total += (
            manning
            * cruise.get(ship, Ship).cost
            * left
            / (left + hull.maximum - hull.points + damage)
        )
    return total


def readout(cruise: Cruise, ship: Id) -> list[Stat | Notice]:
    """As it would begin a battle, with its power shared out."""
    table = Table(View(cruise.rules, 0, cruise.columns).sketch(), Sampler())
    table.put(BATTLE, Turn(1, (0,), 0), RoundLimit(cruise.almanac.limits["rounds"]))
    table.announce(Moment.FITTED, ship)
    return cruise.rules.readout(table, ship)
