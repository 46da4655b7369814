"""What Destruction and its lasting effects cost a Solar ship."""

from collections.abc import Iterator, Sequence
from math import fsum

from components.crew import Crew
from components.identity import Id, Ship
from components.posts import Posts, Stalled
from components.solar.ship import Destruction, Durability, Harm, Stance
from game.ai.weights import Weights
from systems.core.state import Change
from systems.core.view import View
from systems.crew.solar import RepairHarm, free_technicians, repair_list


def solar_upkeep(view: View, ship: Id, weights: Weights) -> float:
    """A free technician will yet try a repair, so any other use of one costs that chance."""
    strain = weights.durability / view.get(ship, Durability).points
    strain += weights.dash * view.get(ship, Stance).dashing
    if not (harms := repair_list(view, ship)):
        return -strain
    costs = [dict(weights.harms)[harm] for harm in harms]
    if view.get(ship, Destruction).air == 1:
        costs[harms.index(Harm.LIFE_SUPPORT)] += view.get(ship, Ship).cost
    chance = float(RepairHarm(ship, harms[0]).check(view).pass_chance)
    return -strain - _left_unrepaired(costs, len(free_technicians(view, ship)), chance)


def solar_recovery(view: View, ship: Id) -> Iterator[Change]:
    stance = view.get(ship, Stance)
    yield Change(ship, Stance, Stance(evading=stance.evading, sitting=stance.sitting))
    for it in (*view.get(ship, Posts).all, *view.get(ship, Crew).members):
        yield Change(it, Stalled, None)


def _left_unrepaired(costs: Sequence[float], tries: int, chance: float) -> float:
    if not (costs and tries):
        return fsum(costs)
    passed, failed = (_left_unrepaired(rest, tries - 1, chance) for rest in (costs[1:], costs))
    return chance * passed + (1 - chance) * failed
