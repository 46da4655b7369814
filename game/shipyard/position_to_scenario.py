"""A position from the Rules Lab as a scenario."""

from collections.abc import Collection, Iterable

from components.carried_craft import CarriedCraft
from components.hazards import Hazard
from components.hexes import COMPASS, Hex
from components.hull import Hull
from components.identity import BATTLE, Allegiance, BattleInfo, Id, Ship
from components.map import HexMap, Landmarks, Position
from components.missions import Goal, Mission, Reinforcement, Stations
from components.ship_file import BuiltFrom
from components.turns import Turn
from components.victory import RoundLimit
from game.catalog.designs import Design
from game.catalog.fields import Content
from game.catalog.files import CatalogError, validate
from game.catalog.house_rules import HouseRules
from game.catalog.library import ship_from
from game.catalog.scenarios import Scenario, ScenarioPlan
from game.catalog.ship_files import file_content
from systems.cargo.crates_and_survivors import crates
from systems.core.beacon_places import beacons
from systems.core.fleets import on_map
from systems.core.view import View
from systems.hazards.announced import hazards
from systems.objectives.missions import missions


def _placement(view: View, ship: Id) -> Content:
    chart, inbound = view.one(HexMap), view.find(ship, Reinforcement)
    place = inbound.position if inbound else view.get(ship, Position)
    entry: Content = {"ship": ship, "name": view.name(ship), "at": chart.label(place.hex)}
    entry["facing"] = COMPASS[place.facing]
    entry |= {"ambush": True} if inbound and inbound.ambush else {}
    if inbound:
        entry["arrives"] = max(1, inbound.round - view.one(Turn).round + 1)
    design = _design(view, ship)
    for key, (kind, field) in design.starting_figures.items():
        if (it := view.find(ship, kind)) and getattr(it, field) != getattr(it, "maximum", 0):
            entry[key] = getattr(it, field)
    damage = {module: it for module, it in design.damage_of(view, ship).items() if it}
    return entry | ({"damage": damage} if damage else {})


def _hazard(view: View, hazard: Hazard) -> Content:
    return {
        "kind": hazard.kind.value,
        "at": [*map(view.one(HexMap).label, hazard.hexes)],
        "towards": None if hazard.heading is None else COMPASS[hazard.heading],
        "begins": max(1, hazard.begins - view.one(Turn).round + 1),
        "spreads": hazard.spreads,
    }


def _chart(view: View) -> Content:
    chart, names = view.one(HexMap), dict(view.one(Landmarks).names)
    stations = view.find(BATTLE, Stations) or Stations(())

    def named(hexes: Iterable[Hex]) -> list[Content]:
        return [
            {"at": chart.label(it)} | ({"name": names[it]} if it in names else {})
            for it in sorted(hexes)
        ]

    content = {
        "radius": chart.radius,
        "asteroids": [*map(chart.label, sorted(chart.asteroids))],
        "nebulae": [*map(chart.label, sorted(chart.nebulae))],
        "planets": named(chart.planets),
        "stations": named({*stations.hexes} - chart.planets),
        "salvage": [*map(chart.label, crates(view))],
        "beacons": [
            {"at": chart.label(it.hex), "jumps": it.jumps, "worth": it.worth}
            for it in beacons(view)
        ],
        "hazards": [_hazard(view, it) for it in hazards(view)],
        "fog": chart.fog,
    }
    return {key: value for key, value in content.items() if value}


def _objective(view: View, mission: Mission, present: Collection[Id]) -> Content | None:
    """None if the ships that it is about have gone."""
    ships = [view.name(ship) for ship in mission.ships if ship in present]
    if mission.ships and not ships:
        return None
    objective: Content = {"kind": mission.aim.value}
    if mission.aim in (Goal.DESTROY, Goal.CAPTURE, Goal.ESCORT):
        objective["ships"] = ships
    elif mission.aim is not Goal.SURVIVE:
        objective["number"] = max(1, min(mission.number, len(ships or crates(view))))
    if mission.goal:
        objective |= {"to": view.one(HexMap).label(mission.goal), "within": mission.reach}
    return objective


def _design(view: View, ship: Id) -> Design:
    if not (built_from := view.find(ship, BuiltFrom)):
        raise CatalogError(
            "this battle was begun by an earlier Voidhelm, and lacks its ships' files"
        )
    content = file_content(built_from.file)
    if "hit_dice" in content:  # they have been rolled
        content["hull"] = view.get(ship, Hull).maximum
    return ship_from(content)


def position_as_scenario(view: View, name: str) -> Scenario:
    """It starts at round 1, with craft and drones aboard, and power and crew as at the start."""
    setting = view.one(BattleInfo)
    ships = [
        ship
        for ship, _ in view.each(Ship)
        if (on_map(view, ship) or view.has(ship, Reinforcement))
        and not view.has(ship, CarriedCraft)
    ]
    aims = {it.team: _objective(view, it, ships) for it in missions(view)}
    sides = []
    for number, side in enumerate(setting.sides):
        if own := [_placement(view, it) for it in ships if view.get(it, Allegiance).side == number]:
            sides.append(
                {
                    "name": side.name,
                    "team": side.team + 1,
                    "ships": own,
                    "objective": aims.pop(side.team, None),
                }
            )
    content = {
        "rulebook": setting.rulebook,
        "name": name,
        "briefing": "A position from the Rules Lab.",
        "round_limit": view.one(RoundLimit).rounds,
        "rules": dict(HouseRules.in_play(view).changes),
        "map": _chart(view),
        "sides": sides,
    }
    return Scenario(
        "", validate(ScenarioPlan, content, ""), {ship: _design(view, ship) for ship in ships}
    )
