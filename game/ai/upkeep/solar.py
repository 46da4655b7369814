"""What Destruction and its lasting effects cost a Solar ship."""

from collections.abc import Sequence
from math import fsum

from components.identity import Id, Ship
from components.solar.ship import Destruction, Durability, Harm, Stance
from game.ai.weights import Weights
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


def _left_unrepaired(costs: Sequence[float], tries: int, chance: float) -> float:
    if not (costs and tries):
        return fsum(costs)
    passed, failed = (_left_unrepaired(rest, tries - 1, chance) for rest in (costs[1:], costs))
    return chance * passed + (1 - chance) * failed
