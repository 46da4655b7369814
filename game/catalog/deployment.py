"""Turning a scenario into the entities that a battle starts with."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from components.flotsam import Salvage
from components.hexes import COMPASS, ORIGIN, Hex
from components.identity import BATTLE, Allegiance, Name, Secret, Setting, Side
from components.sight import Discoveries, LostContacts
from components.space import Landmarks, Position
from components.victory import Beacon, RoundLimit
from game.catalog.books import crew_names, numbers
from game.catalog.designs import Commission, entity, numbered
from game.catalog.library import Scenario
from game.catalog.scenarios import Placement, ScenarioPlan
from systems.core.state import Change
from systems.sensors.sight import memory_of


def deploy(scenario: Scenario) -> tuple[Change, ...]:
    return *_stage(scenario.plan), *_ships(scenario)


def _stage(plan: ScenarioPlan) -> Iterator[Change]:
    teams = plan.teams()
    sides = tuple(Side(side.name, team) for side, team in zip(plan.sides, teams, strict=True))
    setting = Setting(plan.name, plan.rulebook, sides)
    beacon = plan.map.beacon
    yield from entity(
        BATTLE,
        setting,
        plan.map.chart(),
        Landmarks(tuple((plan.map.hex(planet.at), planet.name) for planet in plan.map.planets)),
        RoundLimit(plan.round_limit),
        Beacon(plan.map.hex(beacon), (0,) * len(setting.teams)) if beacon else None,
        Salvage(tuple(map(plan.map.hex, plan.map.salvage))) if plan.map.salvage else None,
        *numbers(plan.rulebook),
    )
    for team in setting.teams:
        yield from entity(memory_of(team), Secret(team), LostContacts(), Discoveries())


def _ships(scenario: Scenario) -> Iterator[Change]:
    plan, teams = scenario.plan, scenario.plan.teams()
    listed = [(side, ship) for side, each in enumerate(plan.sides) for ship in each.ships]
    names = numbered([ship.name or scenario.designs[ship.ship].name for _, ship in listed])
    words = ["-".join(re.findall(r"\w+", name.casefold()))[:30] or "ship" for name in names]
    ids = numbered([BATTLE, *words], "-")[1:]
    hands = itertools.cycle(crew_names())
    stacks = Counter[Hex]()
    for ship, name, (side, placement) in zip(ids, names, listed, strict=True):
        design, where = scenario.designs[placement.ship], plan.map.hex(placement.at)
        foes = [plan.map.hex(other.at) for s, other in listed if teams[s] != teams[side]]
        allegiance = Allegiance(side, teams[side])
        yield from entity(
            ship,
            Name(name),
            design.listing(),
            allegiance,
            Position(where, _facing(placement, where, foes), stacks[where]),
        )
        yield from design.build(Commission(ship, name, allegiance, hands))
        stacks[where] += 1


def _facing(placement: Placement, where: Hex, foes: list[Hex]) -> int:
    if placement.facing:
        return COMPASS.index(placement.facing)
    return where.nearest_facing(min(foes, key=where.distance, default=ORIGIN))
