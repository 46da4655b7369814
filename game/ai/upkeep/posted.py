"""The upkeep of ships that are run from posts, and when they do well to ram."""

from collections.abc import Callable, Iterator, Sequence

from components.frames import Destruction, Durability, Harm, Stance
from components.hexes import Hex
from components.identity import Id, Ship
from components.posts import Posts, Stalled
from components.space import Arc
from game.ai.briefing import importance
from game.ai.temperament import Temperament, priority
from game.ai.upkeep.common import lure
from systems.attacks.exposure import contact
from systems.attacks.forecast import Forecast
from systems.attacks.ramming import Ram
from systems.core.fleets import distance, enemy_ships
from systems.core.view import View
from systems.crew.posts import vacancies
from systems.crew.technicians import Mend, free_technicians, repair_list
from systems.movement.geometry import Bearing
from systems.movement.moves import thrust_left


def manning(view: View, ship: Id, weights: Temperament) -> float:
    posts = view.get(ship, Posts)
    vacant = sum(0.3 if post in posts.technicians else 1 for post in vacancies(view, ship))
    return -weights.fault * (vacant + sum(view.has(post, Stalled) for post in posts.all) / 2)


def scarred_upkeep(view: View, ship: Id, weights: Temperament) -> float:
    """A free technician will yet try a repair, so any other use of one costs that chance."""
    strain = weights.durability / view.get(ship, Durability).points
    strain += weights.dash * view.get(ship, Stance).dashing
    if not (harms := repair_list(view, ship)):
        return -strain
    costs = [dict(weights.harms)[harm] for harm in harms]
    if view.get(ship, Destruction).air == 1:
        costs[harms.index(Harm.LIFE_SUPPORT)] += view.get(ship, Ship).cost
    chance = float(Mend(ship, harms[0]).check(view).pass_chance)
    return -strain - _left_unrepaired(costs, len(free_technicians(view, ship)), chance)


def _left_unrepaired(costs: Sequence[float], tries: int, chance: float) -> float:
    if not (costs and tries):
        return sum(costs)
    passed, failed = (_left_unrepaired(rest, tries - 1, chance) for rest in (costs[1:], costs))
    return chance * passed + (1 - chance) * failed


def ram_gain(view: View, ram: Ram, weights: Temperament) -> float:
    """What it deals, less what it costs. A ship put out counts as its price besides."""

    def harm(ship: Id, odds: Forecast) -> float:
        stamina = view.rules.gunnery.mark(view, ship).stamina
        loss = sum(float(points * chance) for points, chance in odds.total_loss.items())
        return loss * priority(weights, stamina) + float(odds.out) * view.get(ship, Ship).cost

    return harm(ram.target, ram.forecast(view)) * importance(view, ram.target) - harm(
        ram.ship, ram.recoil(view)
    )


def rams(view: View, ship: Id, weights: Temperament) -> Iterator[Callable[[Hex], float]]:
    own, reach = contact(view, ship), max(thrust_left(view, ship).speeds)
    for foe in enemy_ships(view, ship):
        ram = Ram(ship, foe)
        if distance(view, ship, foe) <= reach and not ram.guns(view)[0].unready:
            target = contact(view, foe)
            shots = own.wear_on(target, Bearing(0, Arc.UP)) * priority(weights, target.mark.stamina)
            yield lure(target.position.hex, max(0.0, ram_gain(view, ram, weights) - shots))
