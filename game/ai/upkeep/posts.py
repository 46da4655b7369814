"""The upkeep of ships that are run from posts, and when they do well to ram."""

from collections.abc import Callable, Iterator
from math import fsum

from components.hexes import Hex
from components.identity import Id, Ship
from components.map import Arc
from components.posts import Posts, Stalled
from game.ai.missions import importance
from game.ai.upkeep.common import lure
from game.ai.weights import Weights, priority
from systems.attacks.exposure import contact
from systems.attacks.forecast import Forecast
from systems.attacks.gunnery import gunnery_of
from systems.attacks.ramming import Ram
from systems.core.beacon_places import beacons
from systems.core.fleets import distance, enemy_ships
from systems.core.view import View
from systems.crew.posts import vacancies
from systems.movement.geometry import Bearing
from systems.movement.moves import thrust_left


def posts_upkeep(view: View, ship: Id, weights: Weights) -> float:
    posts = view.get(ship, Posts)
    vacant = fsum(0.3 if post in posts.technicians else 1 for post in vacancies(view, ship))
    stalled = [post for post in posts.all if view.has(post, Stalled)]
    stranded = posts.pilot in stalled and bool(beacons(view))
    return -weights.fault * (vacant + len(stalled) / 2) - weights.stranded * stranded


def ram_gain(view: View, ram: Ram, weights: Weights) -> float:
    """What it deals, less what it costs. A ship put out counts as its price besides."""

    def harm(ship: Id, odds: Forecast) -> float:
        stamina = gunnery_of(view).defender(view, ship).stamina
        loss = fsum(float(points * chance) for points, chance in odds.total_loss.items())
        return loss * priority(weights, stamina) + float(odds.out) * view.get(ship, Ship).cost

    return harm(ram.target, ram.forecast(view)) * importance(view, ram.target) - harm(
        ram.ship, ram.recoil(view)
    )


def ramming_pulls(view: View, ship: Id, weights: Weights) -> Iterator[Callable[[Hex], float]]:
    own, reach = contact(view, ship), max(thrust_left(view, ship).speeds)
    for foe in enemy_ships(view, ship):
        ram = Ram(ship, foe)
        if distance(view, ship, foe) <= reach and not ram.guns(view)[0].unready:
            target = contact(view, foe)
            shots = own.wear_on(target, Bearing(0, Arc.UP)) * priority(
                weights, target.defender.stamina
            )
            yield lure(target.position.hex, max(0.0, ram_gain(view, ram, weights) - shots))
