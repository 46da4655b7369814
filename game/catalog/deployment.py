"""Turning a scenario into the entities that a battle starts with."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterator

from components.flotsam import Salvage
from components.hexes import COMPASS, ORIGIN, Hex
from components.identity import BATTLE, Allegiance, Id, Name, Pedigree, Secret, Setting, Side
from components.missions import Goal, Inbound, Mission, Missions, Stations
from components.sight import Discoveries, LostContacts
from components.space import Landmarks, Position
from components.victory import Beacon, RoundLimit
from game.catalog.books import crew_names, numbers
from game.catalog.designs import Commission, entity, numbered
from game.catalog.fields import slug
from game.catalog.harm import battered
from game.catalog.scenarios import Objective, Placement, Scenario, ScenarioPlan
from systems.core.state import Change
from systems.sensors.sight import memory_of


def deploy(scenario: Scenario) -> tuple[Change, ...]:
    return *_stage(scenario.plan, scenario.id), *_ships(scenario)


def _stage(plan: ScenarioPlan, identity: str) -> Iterator[Change]:
    teams = plan.teams()
    sides = tuple(Side(side.name, team) for side, team in zip(plan.sides, teams, strict=True))
    setting = Setting(plan.name, plan.rulebook, sides, identity)
    beacon = plan.map.beacon
    yield from entity(
        BATTLE,
        setting,
        plan.map.chart(),
        Landmarks(
            tuple(
                (plan.map.hex(planet.at), planet.name)
                for planet in (*plan.map.planets, *plan.map.stations)
            )
        ),
        Stations(tuple(plan.map.hex(it.at) for it in plan.map.stations))
        if plan.map.stations
        else None,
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
        place = Position(where, _facing(placement, where, foes), stacks[where])
        yield from entity(
            ship,
            Name(name),
            design.listing(),
            allegiance,
            Pedigree(json.dumps(design.content())),
            Inbound(placement.arrives, place) if placement.arrives > 1 else place,
        )
        yield from battered(
            ship, design.build(Commission(ship, name, allegiance, hands)), placement
        )
        stacks[where] += 1
    roll = [
        (ship, teams[side], slug(it.name or ""))
        for ship, (side, it) in zip(ids, listed, strict=True)
    ]
    aims = ((team, side.objective) for team, side in zip(teams, plan.sides, strict=True))
    if all_missions := tuple(_mission(plan, team, aim, roll) for team, aim in aims if aim):
        yield from entity(BATTLE, Missions(all_missions))


def _mission(
    plan: ScenarioPlan, team: int, aim: Objective, roll: list[tuple[Id, int, str]]
) -> Mission:
    """`roll` has each ship with its team and its folded name."""
    own, names = aim.kind in (Goal.ESCORT, Goal.BLOCKADE), {*map(slug, aim.ships)}
    ships = tuple(
        ship
        for ship, its, name in roll
        if (its == team) == own and (name in names or aim.kind is Goal.BLOCKADE)
    )
    goal = plan.map.hex(aim.to) if aim.to else None
    return Mission(team, aim.kind, ships, aim.number or len(ships), goal, aim.within)


def _facing(placement: Placement, where: Hex, foes: list[Hex]) -> int:
    if placement.facing:
        return COMPASS.index(placement.facing)
    return where.nearest_facing(min(foes, key=where.distance, default=ORIGIN))
