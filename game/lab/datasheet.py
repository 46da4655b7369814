"""A ship's sheet as plain tables. What it lists follows from the ship's components."""

from collections.abc import Callable
from typing import Any, NamedTuple

from components.crew import Crew, Duty, Health, Skills
from components.departments import Posting
from components.frames import Attributes, Durability, Frame
from components.gadgets import Size
from components.hull import Hull, UnrolledHull
from components.identity import Id, Ship
from components.modules import Equipment, Fittings, Role
from components.power import Reactor
from components.starships import Berth, Charisma, Stores, Traits
from components.vessels import Hold, Upgrades
from game.catalog.designs import Design
from game.lab.firing_range import fitted
from systems.cargo.hold import free_slots
from systems.cargo.tenders import stowed_craft
from systems.core.rulebook import Stat
from systems.core.state import State
from systems.crew.posts import post_title

Rows = list[tuple[str, ...]]


class Section(NamedTuple):
    columns: tuple[str, ...]
    rows: Rows


def _scores(state: State, ship: Id) -> Section:
    stats = (line for line in state.rules.readout(state, ship) if isinstance(line, Stat))
    rows: Rows = [("Hull", str(state.get(ship, Hull).maximum))]
    if unrolled := state.find(ship, UnrolledHull):
        rows = [("Hull", str(unrolled.dice))]
    rows += [(stat.label, stat.value) for stat in stats]
    extras: tuple[tuple[type, str, Callable[[Any], object]], ...] = (
        (Reactor, "Power", lambda it: it.output),
        (Size, "Space", lambda it: it.space),
        (Hold, "Cargo slots", lambda it: f"{free_slots(it)} of {it.slots} free"),
        (Stores, "Fuel", lambda it: it.most_fuel),
        (Frame, "Scale", lambda it: it.scale.replace("-", " ")),
        (Durability, "Durability", lambda it: it.maximum),
    )
    rows += [(name, str(read(it))) for kind, name, read in extras if (it := state.find(ship, kind))]
    return Section(("Score", ""), rows)


def _weapons(state: State, ship: Id) -> Section:
    rows: Rows = []
    for gun in state.rules.gunnery.weapons(state, ship):
        reach, it = "any" if gun.reach is None else f"{gun.reach} AU", state.get(gun.id, Equipment)
        rows.append((state.name(gun.id), it.kind, gun.summary, reach, it.about))
    return Section(("Weapon", "Id", "", "Range", ""), rows)


def _fittings(state: State, ship: Id) -> Section:
    parts = (state.find(ship, Fittings) or Fittings(())).parts
    rows: Rows = [
        (state.name(part), state.get(part, Equipment).about)
        for role, part in parts
        if role is not Role.WEAPON
    ]
    listed = list((state.find(ship, Upgrades) or Upgrades(())).fitted)
    if traits := state.find(ship, Traits):
        listed += [*traits.quirks, *traits.subsystems]
    rows += [(upgrade.name, upgrade.about) for upgrade in listed]
    rows += [
        (state.get(it, Ship).hull_class, "A carried craft.") for it in stowed_craft(state, ship)
    ]
    return Section(("Fitting", ""), rows)


def _member(state: State, ship: Id, one: Id) -> tuple[str, ...]:
    if posting := state.find(one, Posting):
        training = (
            "educated" * posting.educated,
            "veteran" * posting.veteran,
            "mission specialist" * posting.mission_specialist,
            posting.speciality and f"specialist in {posting.speciality}",
            posting.cross_trained and f"cross-trained in {posting.cross_trained}",
        )
        return state.name(one), posting.department.value, ", ".join(filter(None, training))
    station, points = state.get(one, Duty).station, state.get(one, Health).maximum
    if skills := state.find(one, Skills):
        figures = f"Pilot {skills.pilot}, Tech {skills.tech}, attack {skills.attack:+}"
        return (
            state.name(one),
            state.name(station).lower() if station else "repairs",
            f"{figures}, {points} hit points",
        )
    post = post_title(state, ship, station) if station else "spare"
    if it := state.find(one, Attributes):
        figures = f"Agility {it.agility}, Intellect {it.intellect}, Physique {it.physique}"
        return state.name(one), post, f"{figures}, Luck {it.luck}, Vitality {points}"
    figures = f"STR {points}, CHA {state.get(one, Charisma).score}"
    return state.name(one), post, f"{figures}, {state.get(one, Berth).room}"


def datasheet(design: Design) -> list[Section]:
    table, ship, _ = fitted(design, design)
    crew = [_member(table, ship, one) for one in table.get(ship, Crew).members]
    sections = [part(table, ship) for part in (_scores, _weapons, _fittings)]
    return [it for it in (*sections, Section(("Crew", "Post", ""), crew)) if it.rows]
