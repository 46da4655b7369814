"""Overlays about moving, seeing, jumping and running from torpedoes."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, cast

from components.hexes import Hex
from components.identity import BATTLE, Id
from components.jumps import JumpDrive
from components.map import Moved, Position
from components.numbers import TableNumbers
from components.turns import Activated, Turn
from components.weapons import Warhead
from game.lab.book_parts import BOOK_LABS
from game.lab.overlays import Cell, Overlay, Subject, Survey, classified, open_space
from game.lab.setup import aimed_weapons
from systems.core.chance import Sampler
from systems.core.fleets import enemy_ships, team_of
from systems.core.moments import Moment
from systems.core.table import Table
from systems.core.view import View
from systems.movement.geometry import Geometry
from systems.movement.helm import Thrust, helm_of
from systems.movement.jumps import well_refusal
from systems.movement.paths import approaches, flight_path
from systems.ordnance.flight import FlyingGun, free_flight, incoming
from systems.sensors.senses import senses_of
from systems.sensors.sight import hiding_from

ROUNDS = 3
_LONGER = f"{ROUNDS + 1}+"


def thrust_by_round(view: View, ship: Id, rounds: int) -> list[Thrust]:
    """For its next moves, if it makes every one that it can."""
    table = Table(view.sketch(), Sampler())
    thrusts: list[Thrust] = []
    spent = view.has(ship, Moved)
    if view.one(Turn).active != ship:
        table.update(BATTLE, Turn, round=view.one(Turn).round + view.has(ship, Activated))
        table.announce(Moment.ACTIVATION_START, ship)
    while len(thrusts) < rounds:
        if not spent:
            thrusts.append(helm_of(table).thrust(table, ship))
            if any(thrusts[-1].speeds):
                helm_of(table).burn(table, ship, 1)
        for kind, fields in BOOK_LABS[view.rules.id].unhurried.items():
            if table.has(ship, kind):
                table.update(ship, kind, **fields)
        table.update(BATTLE, Turn, round=table.one(Turn).round + 1)
        table.announce(Moment.ACTIVATION_START, ship)
        spent = False
    return thrusts


def _stops(view: View, ship: Id) -> frozenset[Hex]:
    return frozenset(view.get(enemy, Position).hex for enemy in enemy_ships(view, ship))


def rounds_to_reach(
    view: View, ship: Id, thrusts: Sequence[Thrust], boost: int = 0
) -> dict[Hex, int]:
    geometry, stops = Geometry.of(view), _stops(view, ship)
    rounds = {view.get(ship, Position).hex: 0}
    for number, thrust in enumerate(thrusts, 1):
        speed = thrust.speeds[min(boost, len(thrust.speeds) - 1)]
        rounds |= dict.fromkeys(approaches(geometry, frozenset(rounds), speed, stops), number)
    return rounds


def survey_reach(subject: Subject) -> Survey:
    view, ship = subject.view, subject.ship
    thrusts, levels = thrust_by_round(view, ship, ROUNDS), []
    for boost in range(max(len(thrust.speeds) for thrust in thrusts)):
        levels.append(rounds_to_reach(view, ship, thrusts, boost))
        yield
    cells = {}
    for where, least in levels[-1].items():
        if least:
            rounds = tuple(level.get(where) for level in levels)
            heat = 1 - (rounds[0] - 1) / ROUNDS if rounds[0] else 0
            cells[where] = Cell(heat, "/".join(str(n or _LONGER) for n in rounds), rounds)
    legend = [(1 - n / ROUNDS, str(n + 1)) for n in range(ROUNDS)]
    note = f"Rounds for {view.name(ship)} to get there"
    if len(levels) > 1:
        note += ", with " + " / ".join(f"+{boost}" for boost in range(len(levels))) + " power"
        legend.append((0, _LONGER))
    return Overlay(
        "Travel", note if cells else thrusts[0].refusal or note, cells, legend * bool(cells)
    )


def survey_sensors(subject: Subject) -> Survey:
    view, ship = subject.view, subject.ship
    here, scan = view.get(ship, Position).hex, senses_of(view, ship).scan
    scan = max(scan, view.one(TableNumbers).nebula_sight)
    hides = hiding_from(view, team_of(view, ship), None)
    kinds = {
        where: "hidden" if hides(where) else "scan" if here.distance(where) <= scan else "seen"
        for where in open_space(view)
    }
    yield
    note = f"What {view.name(ship)} and its allies see. Its scan pierces a nebula"
    return classified("Sensor reach", note, kinds, {"hidden": 0.0, "seen": 0.4, "scan": 1.0})


def survey_wells(subject: Subject) -> Survey:
    view, ship = subject.view, subject.ship
    sketch, kinds = view.sketch(), {}
    for where in open_space(view):
        sketch.write(ship, Position, Position(where))
        kinds[where] = "well" if well_refusal(sketch, ship) else "free"
        yield
    drive = "" if view.has(ship, JumpDrive) else f". {view.name(ship)} has no jump drive"
    note = f"No ship can jump from inside a well{drive}"
    return classified("Gravity wells", note, kinds, {"free": 0.1, "well": 0.75})


class Chase(NamedTuple):
    """A torpedo that is about to fly, after its target has moved."""

    team: int
    where: Hex
    warhead: Warhead


def _chase(subject: Subject) -> Chase | str:
    """One that is already on its way to the ship or its target, or else one launched now."""
    view, ship, weapon, target = subject
    for torpedo in (*incoming(view, target or ""), *incoming(view, ship)) if weapon is None else ():
        return Chase(
            team_of(view, torpedo), view.get(torpedo, Position).hex, view.get(torpedo, Warhead)
        )
    tubes = sorted(
        (gun for gun in aimed_weapons(view, ship) if gun.flies), key=lambda it: it.id != weapon
    )
    if not tubes or target is None:
        return f"{view.name(ship)} has no torpedo" if target else "No enemy is in sight"
    warhead, here = cast(FlyingGun, tubes[0]).warhead(view, target), view.get(ship, Position).hex
    return Chase(team_of(view, ship), (here, *free_flight(view, here, warhead))[-1], warhead)


def survey_torpedo(subject: Subject) -> Survey:
    title, view, chase = "Torpedo chase", subject.view, _chase(subject)
    if isinstance(chase, str):
        return Overlay(title, chase)
    quarry, speed, flights = chase.warhead.target, chase.warhead.speed, chase.warhead.flights
    geometry, stops = Geometry.of(view), _stops(view, quarry)
    hides, never = hiding_from(view, chase.team, quarry), flights + 1
    paces = [max(thrust.speeds) for thrust in thrust_by_round(view, quarry, flights)]
    if view.has(quarry, Moved):
        paces.insert(0, 0)

    def refuges(start: Hex, flight: int) -> list[Hex]:
        return [start, *approaches(geometry, frozenset([start]), paces[flight - 1], stops)]

    @cache
    def strikes_on(torpedo: Hex, ship: Hex, flight: int) -> int:
        """The flight that catches a ship which has ended there, and then runs as well as it can."""
        if hides(ship):
            return never
        torpedo = (torpedo, *flight_path(geometry.chart, torpedo, ship, speed))[-1]
        if torpedo == ship or flight == flights:
            return flight if torpedo == ship else never
        latest = 0
        for refuge in sorted(refuges(ship, flight + 1), key=torpedo.distance, reverse=True):
            if (latest := max(latest, strikes_on(torpedo, refuge, flight + 1))) == never:
                break
        return latest

    heats = {f"hit {n}": 1 - (n - 1) / never for n in range(1, never)} | {"safe": 0.0}
    kinds = {}
    for where in refuges(view.get(quarry, Position).hex, 1):
        kinds[where] = list(heats)[strikes_on(chase.where, where, 1) - 1]
        yield
    note = f"Which flight catches {view.name(quarry)}, if it goes there and runs on at full power"
    return classified(title, note, kinds, heats)
