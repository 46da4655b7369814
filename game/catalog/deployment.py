"""Turning a scenario into the entities that a battle starts with."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from components.equipment import Equipment
from components.hazards import Hazards
from components.hexes import COMPASS, ORIGIN, Hex, disc
from components.identity import BATTLE, Allegiance, BattleInfo, Name, Secret, Side
from components.map import Landmarks, Position
from components.missions import Mission, Missions, Reinforcement, Stations
from components.salvage import Salvage
from components.ship_file import BuiltFrom
from components.sight import Discoveries, LostContacts
from components.turns import Deploying
from components.victory import Beacons, RoundLimit
from game.catalog.books import crew_names
from game.catalog.designs import Design, ShipToBuild, entity, numbered
from game.catalog.house_rules import HouseRules
from game.catalog.placeholders import described, read_equipment
from game.catalog.scenarios import Placement, Scenario, ScenarioPlan
from game.catalog.ship_files import ship_file
from game.catalog.starting_damage import with_starting_damage
from game.registry import RULEBOOKS
from systems.core.state import Change
from systems.core.view import View
from systems.movement.paths import passable
from systems.sensors.sight import memory_of


def deploy(scenario: Scenario) -> tuple[Change, ...]:
    return *_stage(scenario.plan, scenario.id), *_ships(scenario)


def opening_position(scenario: Scenario) -> View:
    """With nothing hidden, and before any roll."""
    return View(RULEBOOKS[scenario.plan.rulebook], 0).changed(deploy(scenario))


def _stage(plan: ScenarioPlan, identity: str) -> Iterator[Change]:
    teams = plan.teams()
    sides = tuple(Side(side.name, team) for side, team in zip(plan.sides, teams, strict=True))
    setting = BattleInfo(plan.name, plan.rulebook, sides, identity)
    beacons, hazards = plan.map.placed_beacons(), plan.map.placed_hazards()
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
        Beacons(beacons, (0,) * len(setting.teams)) if beacons else None,
        Hazards(hazards) if hazards else None,
        Salvage(tuple(map(plan.map.hex, plan.map.salvage))) if plan.map.salvage else None,
        *plan.house_rules.numbers(),
    )
    for team in setting.teams:
        yield from entity(memory_of(team), Secret(team), LostContacts(), Discoveries())


def _zone(plan: ScenarioPlan, side: int, placement: Placement) -> Deploying | None:
    zone = plan.sides[side].zone
    if zone is None or placement.arrives > 1:
        return None
    hexes = disc(plan.map.hex(zone.at), zone.within)
    return Deploying(frozenset(filter(partial(passable, plan.map.chart()), hexes)))


def _ships(scenario: Scenario) -> Iterator[Change]:
    plan, ships = scenario.plan, scenario.ships
    words = ["-".join(re.findall(r"\w+", it.name.casefold()))[:30] or "ship" for it in ships]
    ids = dict(zip((it.name for it in ships), numbered([BATTLE, *words], "-")[1:], strict=True))
    hands, stacks = itertools.cycle(crew_names()), Counter[Hex]()
    in_view, house = _in_plain_view(scenario), plan.house_rules
    for side, team, name, placement, design in ships:
        ship, where, allegiance = ids[name], plan.map.hex(placement.at), Allegiance(side, team)
        foes = [at for its, at in in_view if its != team]
        place = Position(where, _facing(placement, where, foes), stacks[where])
        built = ship_entities(
            design, ShipToBuild(ship, name, allegiance, hands, house.figures), house
        )
        yield from with_starting_damage(design, ship, built, placement)
        yield from entity(
            ship,
            Reinforcement(placement.arrives, place, placement.ambush)
            if placement.arrives > 1
            else place,
            _zone(plan, side, placement),
        )
        stacks[where] += 1
    missions = []
    for team, aim in scenario.objectives():
        marked = tuple(ids[it.name] for it in scenario.marked(team, aim))
        goal = plan.map.hex(aim.to) if aim.to else None
        missions.append(
            Mission(team, aim.kind, marked, aim.number or len(marked), goal, aim.within)
        )
    if missions:
        yield from entity(BATTLE, Missions(tuple(missions)))


def _in_plain_view(scenario: Scenario) -> list[tuple[int, Hex]]:
    """The team and hex of each ship that none can miss. To face any other would point it out."""
    chart, present = (
        scenario.plan.map.chart(),
        (it for it in scenario.ships if it.placement.arrives == 1),
    )
    places = ((it.team, scenario.plan.map.hex(it.placement.at)) for it in present)
    return [(team, at) for team, at in places if not (chart.fog or at in chart.nebulae)]


def _facing(placement: Placement, where: Hex, foes: list[Hex]) -> int:
    if placement.facing:
        return COMPASS.index(placement.facing)
    return where.nearest_facing(min(foes, key=where.distance, default=ORIGIN))


def ship_entities(design: Design, order: ShipToBuild, house: HouseRules) -> Iterator[Change]:
    """All but its place. The catalogue describes equipment by the usual figures."""
    listed = Name(order.name), design.listing(), order.allegiance
    yield from entity(order.ship, *listed, BuiltFrom(ship_file(design.content())))
    for change in design.build(order):
        if house.changes and isinstance(it := change.value, Equipment):
            about = _descriptions(house).get(it.about, it.about)
            yield change._replace(value=replace(it, about=about))
        else:
            yield change


@lru_cache(maxsize=4)
def _descriptions(house: HouseRules) -> dict[str, str]:
    usual, changed = (
        [it["about"] for it in described(read_equipment(house.rulebook, rules.figures))]
        for rules in (HouseRules(house.rulebook), house)
    )
    return dict(zip(usual, changed, strict=True))
