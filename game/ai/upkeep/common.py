"""What matters under any rules: points, finding the enemy, and getting out in time."""

from collections.abc import Callable, Iterator, Sequence
from math import fsum

from components.hexes import Hex
from components.hull import Hull
from components.identity import Id, Ship
from components.jumps import JumpPlot
from components.map import HexMap, Position
from components.numbers import TableNumbers
from components.salvage import Castaways, Survivors
from components.sight import Probe
from components.turns import Turn
from components.victory import CargoPoints, Fate, Lost, RoundLimit
from game.ai.missions import can_take_crates
from game.ai.weights import Weights
from systems.attacks.gunnery import gunnery_of
from systems.boarding.hit_point_fights import BoardingFight, estimate_capture, upright
from systems.cargo.crates_and_survivors import allied_castaways, crates
from systems.core.fleets import fighting, on_map, team_of
from systems.core.state import Change
from systems.core.view import View
from systems.drones.probes import probes_of, suspicions
from systems.movement.jumps import well_refusal
from systems.objectives.missions import missions, run_of
from systems.objectives.score import is_broken

_DOOMED = 0.4  # of the way from no hull to out


def is_seeking(view: View) -> bool:
    return any(not on_map(view, ship) for ship in fighting(view))


def hopeless(view: View, ship: Id, weights: Weights) -> bool:
    """The ship is all but out, and its team would fight on without it."""
    if weights.fights_on and view.one(Turn).round < view.one(RoundLimit).rounds:
        return False
    if any(ship in mission.ships for mission in missions(view)):
        return False
    gunnery = gunnery_of(view)
    spent = 4 * gunnery.defender(view, ship).stamina <= view.get(ship, Hull).maximum
    if not spent and gunnery.whole(view, ship).ruin < _DOOMED:
        return False
    gone = view.changed([Change(ship, Lost, Lost(Fate.WITHDRAWN, ""))])
    return not is_broken(gone, view.team)


def _points(view: View, ship: Id, weights: Weights) -> float:
    booty = view.find(ship, CargoPoints) or CargoPoints(0)
    saved = (
        it.saved * (1 if team_of(view, s) == view.team else -1) for s, it in view.each(Survivors)
    )
    return weights.objective_point * booty.points + weights.life * sum(saved)


def _escape(view: View, ship: Id, weights: Weights) -> float:
    if not (plot := view.find(ship, JumpPlot)):
        return 0.0
    run = run_of(view, ship)
    wanted = hopeless(view, ship, weights) or (run and not run.goal)
    timely = wanted and not well_refusal(view, ship)
    return weights.escape / plot.rounds if timely else -weights.escape


def _probes(view: View, ship: Id, weights: Weights) -> float:
    """The first is worth most, and the more the nearer it will get to where an enemy may be."""
    goals = [goal for probe in probes_of(view, ship) if (goal := view.get(probe, Probe).goal)]
    if not (goals and is_seeking(view) and (suspect := suspicions(view, ship)[:1])):
        return 0.0
    return weights.scan / (1 + max(0, min(map(suspect[0].distance, goals)) - 1))


def common_upkeep(view: View, ship: Id, weights: Weights) -> float:
    return fsum(term(view, ship, weights) for term in (_points, _escape, _probes))


def raid_worth(
    view: View, raid: BoardingFight, party: Sequence[Id], prize: Id, weights: Weights
) -> float:
    chance, stake = estimate_capture(view, raid, party, prize), len(upright(view, party))
    return chance * weights.prize * view.get(prize, Ship).cost - (1 - chance) * weights.life * stake


def lure(goal: Hex, worth: float) -> Callable[[Hex], float]:
    return lambda where: worth * (where == goal)


def pickup_pulls(view: View, ship: Id, weights: Weights) -> Iterator[Callable[[Hex], float]]:
    if not can_take_crates(view, ship):
        return
    for where in {*crates(view)}:
        yield lure(where, weights.objective_point * view.one(TableNumbers).crate_points)
    for boat in allied_castaways(view, ship):
        people = view.get(boat, Castaways)
        yield lure(
            view.get(boat, Position).hex, weights.life * len(people.members) * (not people.safe)
        )


def edge_pulls(view: View, ship: Id, weights: Weights) -> Iterator[Callable[[Hex], float]]:
    if hopeless(view, ship, weights):
        chart = view.one(HexMap)
        yield lambda where: weights.escape * chart.on_edge(where)
