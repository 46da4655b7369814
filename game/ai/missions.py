"""What the missions mean for one ship: how bold it is, whom it wants hit, and where it goes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from components.hexes import Hex
from components.identity import Id
from components.jumps import GravityWell
from components.map import HexMap, Position
from components.missions import Goal, Mission
from components.modules.parts import Fittings, Role
from components.shields import ShieldPool
from game.ai.weights import Weights, mission_factors
from systems.attacks.gunnery import gunnery_of
from systems.cargo.crates_and_survivors import crates
from systems.core.fleets import on_map
from systems.core.view import View
from systems.movement.jumps import near_planet
from systems.movement.paths import flight_distances
from systems.objectives.missions import in_goal, missions

_ARRIVAL = 4  # being in the goal is worth as much as coming this many AU nearer to it


def _roles(view: View, ship: Id) -> Iterator[str]:
    for mission in missions(view):
        ours = mission.team == view.team
        if ship in mission.ships:
            yield "runner" if ours else "quarry"
        elif ours:
            yield mission.aim.value
        elif mission.aim is Goal.SURVIVE:
            yield "hunter"


def mission_weights(view: View, ship: Id, weights: Weights) -> Weights:
    for role in _roles(view, ship):
        weights = weights.scaled(mission_factors(role))
    return weights


def importance(view: View, foe: Id) -> float:
    """How much more or less damage to this enemy is worth, for the missions' sake."""
    factors = mission_factors("targets")
    for mission in missions(view):
        if foe not in mission.ships:
            continue
        if mission.aim is Goal.CAPTURE and mission.team == view.team:
            whole = gunnery_of(view).whole(view, foe)
            opened = not whole.buffer if view.has(foe, ShieldPool) else not whole.hull
            return factors["spared"] if opened else factors["marked"]
        if mission.aim is Goal.BLOCKADE:
            return factors["runner"]
        return factors["marked"]
    jumping = any(
        it.team == view.team and it.aim is Goal.BLOCKADE and not it.goal for it in missions(view)
    )
    return factors["marked"] if jumping and view.has(foe, GravityWell) else 1


def can_take_crates(view: View, ship: Id) -> bool:
    fittings = view.find(ship, Fittings)
    return not fittings or bool(fittings.of(Role.ARM) or fittings.of(Role.TRACTOR))


def _arrival(run: Mission, worth: float, where: Hex) -> float:
    return worth * in_goal(run, where)


def mission_pulls(view: View, ship: Id, weights: Weights) -> Iterator[Callable[[Hex], float]]:
    chart = view.one(HexMap)

    def towards(goals: Sequence[Hex], strength: float, reach: int = 0) -> Callable[[Hex], float]:
        maps = [flight_distances(chart, goal) for goal in goals]

        def pull(where: Hex) -> float:
            return -strength * max(0, min(steps.get(where, 0) for steps in maps) - reach)

        return pull

    for mission in missions(view):
        ours = mission.team == view.team
        places = [view.get(it, Position).hex for it in mission.ships if on_map(view, it)]
        if ours and ship in mission.ships and mission.goal:
            yield towards([mission.goal], weights.errand, mission.reach)
            yield partial(_arrival, mission, _ARRIVAL * weights.errand)
        elif ours and ship in mission.ships:
            yield lambda where: -weights.errand * near_planet(view, where)
        elif ours and mission.aim is Goal.SALVAGE and crates(view) and can_take_crates(view, ship):
            yield towards(crates(view), weights.errand / 2)
        elif ship not in mission.ships and places:
            boarding = ours and mission.aim is Goal.CAPTURE
            yield towards(places, weights.errand / (2 if boarding else 5), 0 if boarding else 2)
        elif not ours and mission.goal:
            yield towards([mission.goal], weights.errand / 5, mission.reach + 1)
