"""Overlays about moving, seeing, jumping and running from torpedoes."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from components.hexes import Hex
from components.identity import Id
from components.jumps import JumpDrive
from components.map import Moved, Position
from components.numbers import TableNumbers
from components.weapons import Warhead
from game.lab.chase import TorpedoRace
from game.lab.overlays import Cell, Overlay, Subject, Survey, classified, open_space
from game.lab.setup import aimed_weapons
from game.lab.speeds import enemy_hexes, thrust_by_round
from systems.core.fleets import team_of
from systems.core.view import View
from systems.movement.geometry import Geometry
from systems.movement.helm import Thrust
from systems.movement.jumps import well_refusal
from systems.movement.paths import approaches
from systems.ordnance.flight import FlyingGun, free_flight, incoming
from systems.sensors.senses import senses_of
from systems.sensors.sight import hiding_from

ROUNDS = 3
_LONGER = f"{ROUNDS + 1}+"


def rounds_to_reach(
    view: View, ship: Id, thrusts: Sequence[Thrust], boost: int = 0
) -> dict[Hex, int]:
    geometry, stops = Geometry.of(view), enemy_hexes(view, ship)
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


class _Launch(NamedTuple):
    """A torpedo that is about to fly, after its target has moved."""

    team: int
    where: Hex
    warhead: Warhead


def _chase(subject: Subject) -> _Launch | str:
    """One that is already on its way to the ship or its target, or else one launched now."""
    view, ship, weapon, target = subject
    for torpedo in (*incoming(view, target or ""), *incoming(view, ship)) if weapon is None else ():
        return _Launch(
            team_of(view, torpedo), view.get(torpedo, Position).hex, view.get(torpedo, Warhead)
        )
    tubes = sorted(
        (gun for gun in aimed_weapons(view, ship) if gun.flies), key=lambda it: it.id != weapon
    )
    if not tubes or target is None:
        return f"{view.name(ship)} has no torpedo" if target else "No enemy is in sight"
    warhead, here = cast(FlyingGun, tubes[0]).warhead(view, target), view.get(ship, Position).hex
    return _Launch(team_of(view, ship), (here, *free_flight(view, here, warhead))[-1], warhead)


def survey_torpedo(subject: Subject) -> Survey:
    title, view, chase = "Torpedo chase", subject.view, _chase(subject)
    if isinstance(chase, str):
        return Overlay(title, chase)
    quarry, flights = chase.warhead.target, chase.warhead.flights
    paces = [max(thrust.speeds) for thrust in thrust_by_round(view, quarry, flights)]
    race = TorpedoRace(view, chase.team, chase.warhead, [0] * view.has(quarry, Moved) + paces)
    never = race.never
    heats = {f"hit {n}": 1 - (n - 1) / never for n in range(1, never)} | {"safe": 0.0}
    kinds = {}
    for where in race.refuges(view.get(quarry, Position).hex, 1):
        kinds[where] = list(heats)[race.strikes_on(chase.where, where, 1) - 1]
        yield
    note = f"Which flight catches {view.name(quarry)}, if it goes there and runs on at full power"
    return classified(title, note, kinds, heats)
