"""Ready flotillas, and a scenario refitted for the people who are to play it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pydantic import Field

from components.hexes import ORIGIN, Hex, disc, turn_to
from components.map import HexMap
from game.catalog.designs import Design
from game.catalog.fields import FileModel, Text
from game.catalog.files import read_toml, validate
from game.catalog.library import load_ship
from game.catalog.scenarios import Placement, Scenario, ScenarioPlan, SidePlan
from game.registry import DATA_FOLDERS

# Opposite teams then start 8 AU apart.
_RING = 4


class Flotilla(FileModel):
    name: Text
    ships: tuple[str, ...] = Field(min_length=1)


class _Roll(FileModel):
    flotillas: tuple[Flotilla, ...]


@cache
def flotillas(rulebook: str) -> tuple[Flotilla, ...]:
    file = DATA_FOLDERS[rulebook] / "flotillas.toml"
    return validate(_Roll, read_toml(file), file).flotillas


class SideChoice(NamedTuple):
    name: str
    team: int  # counted from 0
    flotilla: Flotilla | None  # None keeps the ships that the scenario gives this side


def ships_of(
    scenario: Scenario, side: int, enlisted: SideChoice
) -> Sequence[tuple[str, str | None]]:
    """Each ship's reference, and its name if it has one."""
    if enlisted.flotilla:
        return [(ship, None) for ship in enlisted.flotilla.ships]
    return [(placement.ship, placement.name) for placement in scenario.plan.sides[side].ships]


def with_chosen_fleets(scenario: Scenario, sides: Sequence[SideChoice], fog: bool) -> Scenario:
    """The scenario's places are kept if its fleets and teams are. If not, all deploy afresh."""
    plan = scenario.plan
    teams = list(dict.fromkeys(side.team for side in sides))
    as_briefed = [teams.index(s.team) for s in sides] == plan.teams() and not any(
        s.flotilla for s in sides
    )
    fleets = [side.ships for side in plan.sides] if as_briefed else _deploy(scenario, sides, teams)
    planned = tuple(
        SidePlan(
            name=side.name,
            team=side.team + 1,
            ships=ships,
            objective=plan.sides[n].objective if as_briefed else None,
            zone=plan.sides[n].zone if as_briefed else None,
        )
        for n, (side, ships) in enumerate(zip(sides, fleets, strict=True))
    )
    briefing = plan.briefing if as_briefed else _briefing(plan)
    chart = plan.map.model_copy(update={"fog": fog})
    refitted = plan.model_copy(update={"sides": planned, "map": chart, "briefing": briefing})
    unchanged = as_briefed and fog == plan.map.fog
    references = dict.fromkeys(placement.ship for fleet in fleets for placement in fleet)
    return Scenario(
        scenario.id * unchanged,
        refitted,
        {r: scenario.designs.get(r) or load_ship(r) for r in references},
    )


def _briefing(plan: ScenarioPlan) -> str:
    return (
        "Take the beacons, or break the other fleets."
        if plan.map.placed_beacons()
        else "Break the other fleets."
    )


def _deploy(
    scenario: Scenario, sides: Sequence[SideChoice], teams: list[int]
) -> list[tuple[Placement, ...]]:
    chart = scenario.plan.map.chart()
    taken: set[Hex] = set()
    fleets = []
    for number, side in enumerate(sides):
        free = starting_hexes(chart, teams.index(side.team) / len(teams), taken)
        ships = ships_of(scenario, number, side)
        fleets.append(
            tuple(Placement(ship=it, name=name, at=chart.label(next(free))) for it, name in ships)
        )
    return fleets


def starting_hexes(chart: HexMap, turn: float, taken: set[Hex]) -> Iterator[Hex]:
    """Starting places for a team that is this share of a turn round the map. Each is then taken."""
    anchor, rough = _anchor(chart, 270 + 360 * turn), chart.asteroids | chart.nebulae

    def drawbacks(at: Hex) -> tuple[bool, bool, int, int]:
        return (
            at in taken,
            at in rough or at.distance(ORIGIN) < _RING,
            at.distance(anchor),
            at.distance(ORIGIN),
        )

    while True:
        where = min(
            (at for at in disc(ORIGIN, chart.radius) if at not in chart.planets), key=drawbacks
        )
        taken.add(where)
        yield where


def _anchor(chart: HexMap, heading: float) -> Hex:
    ring = (at for at in disc(ORIGIN, _RING) if at.distance(ORIGIN) == min(_RING, chart.radius))
    return min(ring, key=lambda at: round(abs(turn_to(heading, ORIGIN.heading_to(at)))))


def with_flagship(scenario: Scenario, side: int, design: Design) -> Scenario:
    """The design takes the place of the side's first ship, and its name if a mission uses that."""
    plan, reference = scenario.plan, f"flagship/{design.name}"
    first, *rest = plan.sides[side].ships
    aims = (it for it in scenario.objectives() if it[1].ships)
    marked = (ship for team, aim in aims for ship in scenario.marked(team, aim))
    name = next((first.name or it.name for it in marked if it.placement is first), None)
    ships = Placement(ship=reference, name=name, at=first.at, facing=first.facing), *rest
    sides = list(plan.sides)
    sides[side] = sides[side].model_copy(update={"ships": ships})
    refitted = plan.model_copy(update={"sides": tuple(sides)})
    return Scenario("", refitted, scenario.designs | {reference: design})
