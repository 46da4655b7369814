"""A position from the Rules Lab as a scenario."""

import json
from collections.abc import Collection, Iterable

from components.frames import Destruction
from components.hexes import COMPASS, Hex
from components.hull import Hull
from components.identity import BATTLE, Aboard, Allegiance, Id, Pedigree, Setting, Ship
from components.missions import Goal, Inbound, Mission, Stations
from components.modules import Condition
from components.shields import ShieldPool
from components.space import Chart, Landmarks, Position
from components.turns import Turn
from components.vessels import Tender
from components.victory import Beacon, RoundLimit
from game.catalog.designs import Design
from game.catalog.fields import Content
from game.catalog.files import CatalogError, validate
from game.catalog.library import ship_from
from game.catalog.scenarios import Scenario, ScenarioPlan
from systems.cargo.flotsam import crates
from systems.core.fleets import on_map
from systems.core.view import View
from systems.objectives.missions import missions


def _placement(view: View, ship: Id) -> Content:
    chart, inbound = view.one(Chart), view.find(ship, Inbound)
    place = inbound.position if inbound else view.get(ship, Position)
    entry: Content = {"ship": ship, "name": view.name(ship), "at": chart.label(place.hex)}
    entry["facing"] = COMPASS[place.facing]
    if inbound:
        entry["arrives"] = max(1, inbound.round - view.one(Turn).round + 1)
    for key, pool in (("hull", view.find(ship, Hull)), ("shields", view.find(ship, ShieldPool))):
        if pool and pool.points < pool.maximum:
            entry[key] = pool.points
    if (scars := view.find(ship, Destruction)) and scars.score:
        entry["destruction"] = scars.score
    parts = (part for part, inside in view.each(Aboard) if inside.ship == ship)
    damage = {
        part.removeprefix(f"{ship}/"): it.damage
        for part in parts
        if (it := view.find(part, Condition)) and it.damage
    }
    return entry | ({"damage": damage} if damage else {})


def _chart(view: View) -> Content:
    chart, names = view.one(Chart), dict(view.one(Landmarks).names)
    beacon, stations = view.find(BATTLE, Beacon), view.find(BATTLE, Stations) or Stations(())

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
        "beacon": beacon and chart.label(beacon.hex),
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
        objective |= {"to": view.one(Chart).label(mission.goal), "within": mission.reach}
    return objective


def _design(view: View, ship: Id) -> Design:
    if not (pedigree := view.find(ship, Pedigree)):
        raise CatalogError(
            "this battle was begun by an earlier Voidhelm, and lacks its ships' files"
        )
    content = json.loads(pedigree.file)
    if "hit_dice" in content:  # they have been rolled
        content["hull"] = view.get(ship, Hull).maximum
    return ship_from(content)


def position_as_scenario(view: View, name: str) -> Scenario:
    """It starts at round 1, with craft and drones aboard, and power and crew as at the start."""
    setting = view.one(Setting)
    ships = [
        ship
        for ship, _ in view.each(Ship)
        if (on_map(view, ship) or view.has(ship, Inbound)) and not view.has(ship, Tender)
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
        "map": _chart(view),
        "sides": sides,
    }
    return Scenario(
        "", validate(ScenarioPlan, content, ""), {ship: _design(view, ship) for ship in ships}
    )
