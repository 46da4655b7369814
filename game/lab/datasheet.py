"""Ships and scenarios as plain words and tables. A ship's follow from its components."""

from collections import Counter
from collections.abc import Callable, Sequence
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
from game.catalog.books import BOOKS
from game.catalog.designs import Design
from game.catalog.scenarios import Scenario
from game.catalog.sparring import fitted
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


def scenario_facts(scenario: Scenario) -> str:
    plan, teams = scenario.plan, scenario.plan.teams()
    ships = Counter(team for side, team in zip(plan.sides, teams, strict=True) for _ in side.ships)
    forces = " v ".join(map(str, ships.values()))
    aims = dict.fromkeys(side.objective.kind.value for side in plan.sides if side.objective)
    aim = " and ".join(aims) or ("beacon" if plan.map.beacon else "duel")
    grade = f"Solo, {plan.grade} · " if plan.grade else ""
    return f"{grade}{aim.capitalize()} · {forces} · {plan.round_limit} rounds"


def fleet_summary(designs: Sequence[Design]) -> str:
    names = Counter(design.name.lower() for design in designs)
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in names.items())


def order_of_battle(scenario: Scenario) -> list[Section]:
    return [
        Section(
            (side.name, "Ship", "Points", "Hex", "From round"),
            [
                (
                    it.name or design.name,
                    design.name,
                    str(design.total_cost),
                    it.at,
                    str(it.arrives),
                )
                for it in side.ships
                for design in [scenario.designs[it.ship]]
            ],
        )
        for side in scenario.plan.sides
    ]


def ship_facts(design: Design) -> str:
    return f"{design.hull_class}, {BOOKS[design.rulebook].title}, {design.total_cost} points"
