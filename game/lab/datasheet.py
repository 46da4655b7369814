"""Ships and scenarios as plain words and tables. A ship's follow from its components."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from components.crew import Crew
from components.equipment import Equipment
from components.hull import Hull
from components.identity import Id, Ship
from components.modules.hull import UnrolledHull
from game.catalog.books import book_info
from game.catalog.designs import Design
from game.catalog.house_rules import HouseRules
from game.catalog.scenarios import Scenario
from game.catalog.two_ship_setup import fitted
from game.lab.book_parts import BOOK_LABS, Rows
from systems.attacks.gunnery import gunnery_of
from systems.cargo.carried_craft import stowed_craft
from systems.core.mechanic import Stat, readout_of
from systems.core.state import State

_LEADING_SCORES = 4


class Section(NamedTuple):
    columns: tuple[str, ...]
    rows: Rows


def _scores(state: State, ship: Id) -> Section:
    stats = (line for line in readout_of(state, ship) if isinstance(line, Stat))
    rows: Rows = [("Hull", str(state.get(ship, Hull).maximum))]
    if unrolled := state.find(ship, UnrolledHull):
        rows = [("Hull", str(unrolled.dice))]
    rows += [(stat.label, stat.value) for stat in stats]
    return Section(("Score", ""), rows + BOOK_LABS[state.rules.id].scores(state, ship))


def _fittings(state: State, ship: Id) -> Section:
    craft = [
        (state.get(it, Ship).hull_class, "A carried craft.") for it in stowed_craft(state, ship)
    ]
    return Section(("Fitting", ""), [*BOOK_LABS[state.rules.id].fittings(state, ship), *craft])


def _weapons(state: State, ship: Id) -> Section:
    rows: Rows = []
    for gun in gunnery_of(state).weapons(state, ship):
        reach, it = "any" if gun.reach is None else f"{gun.reach} AU", state.get(gun.id, Equipment)
        rows.append((state.name(gun.id), it.kind, gun.summary, reach, it.about))
    return Section(("Weapon", "Id", "", "Range", ""), rows)


def datasheet(design: Design, house: HouseRules | None = None) -> list[Section]:
    table, ship, _ = fitted(design, design, house)
    member = BOOK_LABS[design.rulebook].crew_member
    crew: Rows = [
        (table.name(it), *member(table, ship, it)) for it in table.get(ship, Crew).members
    ]
    sections = [part(table, ship) for part in (_scores, _weapons, _fittings)]
    return [it for it in (*sections, Section(("Crew", "Post", ""), crew)) if it.rows]


def scenario_facts(scenario: Scenario) -> str:
    plan, teams = scenario.plan, scenario.plan.teams()
    ships = Counter(team for side, team in zip(plan.sides, teams, strict=True) for _ in side.ships)
    forces = " v ".join(map(str, ships.values()))
    aims = dict.fromkeys(side.objective.kind.label for side in plan.sides if side.objective)
    aim = " and ".join(aims) or ("beacon" if plan.map.placed_beacons() else "duel")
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
    return f"{design.hull_class}, {book_info(design.rulebook).title}, {design.total_cost} points"


def fighting_facts(design: Design) -> str:
    """Enough to choose a ship by: its first few scores, and its weapons."""
    table, ship, _ = fitted(design, design)
    scores = (f"{name} {value}" for name, value in _scores(table, ship).rows[:_LEADING_SCORES])
    weapons = (name for name, *_ in _weapons(table, ship).rows)
    return " · ".join([*scores, ", ".join(weapons) or "Unarmed"])
