"""What a ship's own state is worth, apart from shooting and being shot.

Each term looks at one kind of component, and applies to any ship that has it.
"""

from collections.abc import Callable

from components.drones import Hunter
from components.identity import Id
from components.modules import Air, Condition, Fittings, Role
from components.space import Position
from game.ai.temperament import Temperament
from systems.attacks.exposure import contact
from systems.attacks.forecast import expected_wear
from systems.core.fleets import on_map
from systems.core.view import View
from systems.crew.repairs import Trouble, jobs
from systems.crew.stations import has_atmosphere, has_gravity
from systems.drones.bay import active, drones
from systems.drones.hunters import pursuit
from systems.movement.geometry import Geometry
from systems.power.supply import power_in


def priority(weights: Temperament, stamina: int) -> float:
    """Damage counts for more on a ship that is nearly out. This is what concentrates fire."""
    return 1 + weights.focus / max(stamina, weights.focus / 3)


def _modules(view: View, ship: Id, weights: Temperament) -> float:
    """The more urgent a repair, the more it weighs."""
    cost = 0.0
    for place, job in enumerate(jobs(view, ship)):
        if job.trouble is Trouble.FIRE:
            cost += weights.fire
        elif job.trouble is Trouble.DAMAGE:
            condition = view.get(job.site, Condition)
            points = condition.damage - condition.effort / 2
            cost += weights.module_damage * points * (1 + 0.5 / (place + 1))
    return -cost


def _air(view: View, ship: Id, weights: Temperament) -> float:
    air = view.get(ship, Air)
    running = has_atmosphere(view, ship) + has_gravity(view, ship)
    return weights.life_support * running - weights.breach * (air.breach - air.effort / 2)


def _standby(view: View, ship: Id, weights: Temperament) -> float:
    """Systems that may matter later are worth a point of power, when nothing else wants it."""
    roles = (Role.ENGINE, Role.SHIELDS, Role.DRONE, Role.WEAPON)
    return weights.boost_cost * sum(power_in(view, ship, role) > 0 for role in roles)


def _hunters(view: View, ship: Id, weights: Temperament) -> float:
    worth = 0.0
    for drone in drones(view, ship, Hunter):
        quarry = view.get(drone, Hunter).quarry
        if quarry and active(view, drone) and on_map(view, quarry):
            own, target = contact(view, drone), contact(view, quarry)
            arrival = (own.position.hex, *pursuit(view, drone, target.position.hex))[-1]
            bearing = Geometry.of(view).bearing(Position(arrival), target.position)
            wear = expected_wear(own.guns, target.mark, bearing)
            worth += wear * priority(weights, target.mark.stamina)
    return worth


_TERMS: tuple[tuple[type, Callable[[View, Id, Temperament], float]], ...] = (
    (Fittings, _modules),
    (Air, _air),
    (Fittings, _standby),
    (Fittings, _hunters),
)


def upkeep(view: View, ship: Id, weights: Temperament) -> float:
    return sum(term(view, ship, weights) for kind, term in _TERMS if view.has(ship, kind))
