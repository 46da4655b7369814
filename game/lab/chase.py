"""A chase, round by round: a ship, a torpedo or a drone after a target that runs or stays."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple, cast

from components.drones import DroneFlight
from components.hexes import Hex
from components.identity import Id
from components.map import HexMap, Position
from components.modules.drones import LaserDrone
from components.weapons import Warhead
from game.lab.book_parts import BOOK_LABS
from game.lab.setup import LabSetup, aimed_weapons, attack_with
from game.lab.speeds import activations_ahead, enemy_hexes, thrust_by_round
from systems.attacks.forecast import Forecast
from systems.core.chance import Sampler
from systems.core.fleets import team_of
from systems.core.sliced_work import Work, quietly
from systems.core.state import Change
from systems.core.table import Table
from systems.core.view import View
from systems.movement.geometry import Geometry
from systems.movement.helm import helm_of
from systems.movement.paths import Path, approaches, flight_path, path_cost
from systems.ordnance.flight import FlyingGun, free_flight
from systems.sensors.sight import hiding_from

ROUNDS = 8


class Stage(NamedTuple):
    """One round. The pursuer's ship has the first activation, and the target the second."""

    pursuer: Path
    quarry: Path
    nearest: int  # AU between them after the pursuer's move
    gap: int  # as the round ends


class FirstShot(NamedTuple):
    round: int
    distance: int
    odds: Forecast


class Chase(NamedTuple):
    start: int  # AU
    stages: list[Stage]
    verdict: str
    shots: dict[Id, FirstShot | None]  # by weapon


class TorpedoRace:
    """A target that runs as well as it can, at these paces, before each flight."""

    def __init__(self, view: View, team: int, warhead: Warhead, paces: Sequence[int]) -> None:
        self._geometry, self._stops = Geometry.of(view), enemy_hexes(view, warhead.target)
        self._warhead, self._paces, self.never = warhead, paces, warhead.flights + 1
        self.hides = hiding_from(view, team, warhead.target)
        self.strikes_on = cache(self._strikes_on)

    def refuges(self, start: Hex, flight: int) -> dict[Hex, Path]:
        return _moves(self._geometry, start, self._paces[flight - 1], self._stops)

    def flight(self, torpedo: Hex, ship: Hex) -> Path:
        return flight_path(self._geometry.chart, torpedo, ship, self._warhead.speed)

    def _strikes_on(self, torpedo: Hex, ship: Hex, flight: int) -> int:
        """The flight that catches a ship which has ended there."""
        if self.hides(ship):
            return self.never
        torpedo = (torpedo, *self.flight(torpedo, ship))[-1]
        if torpedo == ship or flight == self._warhead.flights:
            return flight if torpedo == ship else self.never
        latest = 0
        for refuge in sorted(self.refuges(ship, flight + 1), key=torpedo.distance, reverse=True):
            if (latest := max(latest, self.strikes_on(torpedo, refuge, flight + 1))) == self.never:
                break
        return latest


def _moves(geometry: Geometry, start: Hex, speed: int, stops: frozenset[Hex]) -> dict[Hex, Path]:
    ways = approaches(geometry, frozenset([start]), speed, stops)
    return {start: ()} | {where: min(it)[2] for where, it in ways.items()}


def _costs_from(geometry: Geometry, start: Hex) -> dict[Hex, int]:
    """Round planets and through asteroids. What is walled off is left out."""
    far = 4 * geometry.chart.radius * geometry.numbers.asteroid_cost
    ways = _moves(geometry, start, far, frozenset())
    return {where: path_cost(geometry, path) for where, path in ways.items()}


def pursuers(setup: LabSetup) -> list[Id]:
    """The attacker, its tubes and its hunting drones. Of those with one name, the first."""
    view, ship = setup.view, setup.attacker
    tubes = [it.id for it in aimed_weapons(view, ship) if it.flies]
    drones = [it for it, _ in view.each(LaserDrone) if it.startswith(f"{ship}/")]
    return [ship, *{view.name(it): it for it in (*tubes, *drones)[::-1]}.values()]


def chase(setup: LabSetup, pursuer: Id, runs: bool) -> Work[Chase]:
    assert setup.target
    view = setup.view
    paces = [it.speeds[0] * runs for it in thrust_by_round(view, setup.target, ROUNDS)]
    start = setup.place(setup.attacker).hex.distance(setup.place(setup.target).hex)
    yield
    if pursuer == setup.attacker:
        return Chase(start, *(yield from _by_ship(setup, paces)))
    if view.has(pursuer, DroneFlight):
        return Chase(start, *_by_drone(setup, pursuer, paces), {})
    return Chase(start, *_by_torpedo(setup, pursuer, paces), {})


def _flee(view: View, quarry: Id, start: Hex, pace: int, threat: Hex) -> Path:
    """To the hex that is hardest for the threat to reach."""
    geometry = Geometry.of(view)
    moves, costs = (
        _moves(geometry, start, pace, enemy_hexes(view, quarry)),
        _costs_from(geometry, threat),
    )
    return moves[max(moves, key=lambda it: (costs.get(it, 0), threat.distance(it)))]


def _by_ship(
    setup: LabSetup, paces: Sequence[int]
) -> Work[tuple[list[Stage], str, dict[Id, FirstShot | None]]]:
    ship, quarry, geometry = setup.attacker, setup.target or "", Geometry.of(setup.view)
    shots: dict[Id, FirstShot | None] = {it.id: None for it in aimed_weapons(setup.view, ship)}
    stages, edge = list[Stage](), None
    ahead = islice(activations_ahead(setup.view, ship), ROUNDS)
    for number, (fresh, pace) in enumerate(zip(ahead, paces, strict=True), 1):
        placed = (Change(it, Position, at) for it, at in setup.view.each(Position))
        setup = replace(setup, view=fresh.changed(placed))
        if stages:
            table = Table(sketch := setup.view.sketch(), Sampler())
            BOOK_LABS[fresh.rules.id].after_staying(table, quarry, not stages[-1].quarry)
            setup = replace(setup, view=sketch.finished())
        here, there = setup.place(ship).hex, setup.place(quarry).hex
        speed, costs = helm_of(fresh).thrust(fresh, ship).speeds[0], _costs_from(geometry, there)
        moves = _moves(geometry, here, speed, enemy_hexes(setup.view, ship))
        closing = moves[min(moves, key=lambda it: (costs.get(it, 0), there.distance(it)))]
        setup = setup.flown(ship, closing)
        here = setup.place(ship).hex
        for weapon in (it for it, shot in shots.items() if shot is None):
            if not setup.refusal(attack := attack_with(setup.view, ship, weapon, quarry)):
                odds = yield from quietly(attack.forecasting(setup.view))
                shots[weapon] = FirstShot(number, here.distance(there), odds)
        yield
        fleeing = _flee(setup.view, quarry, there, pace, here) if here != there else ()
        setup = setup.flown(quarry, fleeing)
        stages.append(
            Stage(closing, fleeing, here.distance(there), here.distance(setup.place(quarry).hex))
        )
        if here == there:
            break
        if pace and edge is None and geometry.chart.on_edge(setup.place(quarry).hex):
            edge = number
        yield
    caught = stages[-1].nearest == 0
    verdict = f"Caught in round {len(stages)}." if caught else f"Not caught in {ROUNDS} rounds."
    way_out = f" It reaches the edge in round {edge}, and could withdraw." * bool(edge)
    return stages, verdict + way_out, shots


def _by_torpedo(setup: LabSetup, tube: Id, paces: Sequence[int]) -> tuple[list[Stage], str]:
    view, ship, quarry = setup.view, setup.attacker, setup.target or ""
    gun = next(it for it in aimed_weapons(view, ship) if it.id == tube)
    if reason := setup.refusal(attack_with(view, ship, tube, quarry)):
        return [], f"It cannot be launched. {reason}."
    warhead, stages = cast(FlyingGun, gun).warhead(view, quarry), list[Stage]()
    race = TorpedoRace(view, team_of(view, ship), warhead, paces)
    torpedo, there = setup.place(ship).hex, setup.place(quarry).hex
    launch = free_flight(view, torpedo, warhead)
    torpedo = (torpedo, *launch)[-1]
    for flight in range(1, race.never):
        refuges = race.refuges(there, flight)
        there = max(
            (race.strikes_on(torpedo, it, flight), torpedo.distance(it), it) for it in refuges
        )[2]
        path = () if race.hides(there) else race.flight(torpedo, there)
        torpedo = (torpedo, *path)[-1]
        stages.append(Stage((*launch, *path), refuges[there], *[torpedo.distance(there)] * 2))
        launch = ()
        if race.hides(there):
            return stages, f"The target hides in round {flight}, and it loses its way."
        if torpedo == there:
            return stages, f"If it is launched now, it arrives in round {flight}."
    return stages, f"It runs dry in round {len(stages)}, {stages[-1].gap} AU short."


def _drone_stages(setup: LabSetup, drone: Id, paces: Sequence[int]) -> Iterator[Stage]:
    view, quarry = setup.view, setup.target or ""
    here = (view.find(drone, Position) or setup.place(setup.attacker)).hex
    there, speed = setup.place(quarry).hex, view.get(drone, DroneFlight).speed
    for pace in paces:
        path = flight_path(view.one(HexMap), here, there, speed)
        here = (here, *path)[-1]
        nearest, fleeing = here.distance(there), _flee(view, quarry, there, pace, here)
        there = (there, *fleeing)[-1]
        yield Stage(path, fleeing, nearest, here.distance(there))


def _by_drone(setup: LabSetup, drone: Id, paces: Sequence[int]) -> tuple[list[Stage], str]:
    stages = []
    for stage in _drone_stages(setup, drone, paces):
        stages.append(stage)
        if not stage.nearest:
            return stages, f"It is on top of the target in round {len(stages)}."
    return stages, f"It is never nearer than {min(it.nearest for it in stages)} AU."
