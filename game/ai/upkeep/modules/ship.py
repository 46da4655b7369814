"""The upkeep of a ship with modules and drones."""

from math import fsum

from components.identity import Id
from components.map import Position
from components.modules.drones import LaserDrone
from components.modules.hull import Morale
from components.modules.numbers import AirNumbers
from components.modules.parts import Air, Condition, Fittings, Role
from game.ai.weights import Weights, priority
from systems.attacks.exposure import contact
from systems.core.fleets import enemy_ships, on_map
from systems.core.small_craft import is_flying
from systems.core.view import View
from systems.crew.modules.morale import chance_to_hold
from systems.crew.modules.repairs import Trouble, idle, jobs, repair_rate
from systems.crew.modules.stations import has_atmosphere, has_gravity
from systems.drones.launching import pursuit
from systems.drones.modules.drone_bay import drones
from systems.hazards.modules.air_and_breaches import air_leak
from systems.movement.geometry import Geometry
from systems.power.modules.supply import power_in


def _modules(view: View, ship: Id, weights: Weights) -> float:
    """The more urgent a repair, the more it weighs."""
    cost = 0.0
    for place, job in enumerate(jobs(view, ship)):
        if job.trouble is Trouble.FIRE:
            cost += weights.fire * (not power_in(view, ship, Role.FIRE_SUPPRESSION))
        elif job.trouble is Trouble.DAMAGE:
            condition = view.get(job.site, Condition)
            points = condition.damage - condition.effort / 2
            cost += weights.module_damage * points * (1 + 0.5 / (place + 1))
    return -cost + _quicker_repairs(view, ship, weights)


def _quicker_repairs(view: View, ship: Id, weights: Weights) -> float:
    """What turned gravity adds to the work of those who will repair as the activation ends."""
    if not (more := repair_rate(view, ship) - 1):
        return 0.0
    sites = (it.site for it in jobs(view, ship) if it.trouble is Trouble.DAMAGE)
    room = sum(view.get(it, Condition).damage - 1 for it in sites)
    return 2 * weights.module_damage * min(room, more * len(idle(view, ship)))


def _air(view: View, ship: Id, weights: Weights) -> float:
    air = view.get(ship, Air)
    running = has_atmosphere(view, ship) + has_gravity(view, ship)
    stages = (air.clock + air_leak(view, ship)) / view.one(AirNumbers).stage_length
    thin = weights.life_support * (min(stages, 3) + int(min(stages, 3))) / 2
    return weights.life_support * running - weights.breach * (air.breach - air.effort / 2) - thin


def _standby(view: View, ship: Id, weights: Weights) -> float:
    """Systems that may matter later are worth a point of power, when nothing else wants it."""
    roles = (Role.ENGINE, Role.SHIELDS, Role.DRONE, Role.WEAPON)
    return weights.boost_cost * sum(power_in(view, ship, role) > 0 for role in roles)


def _hunters(view: View, ship: Id, weights: Weights) -> float:
    worth = 0.0
    for drone in drones(view, ship, LaserDrone):
        quarry = view.get(drone, LaserDrone).quarry
        if quarry and is_flying(view, drone) and on_map(view, quarry):
            own, target = contact(view, drone), contact(view, quarry)
            arrival = (own.position.hex, *pursuit(view, drone, target.position.hex))[-1]
            bearing = Geometry.of(view).bearing(Position(arrival), target.position)
            wear = own.wear_on(target, bearing)
            worth += wear * priority(weights, target.defender.stamina)
    return worth


def modules_upkeep(view: View, ship: Id, weights: Weights) -> float:
    return fsum(term(view, ship, weights) for term in (_modules, _air, _standby, _hunters))


def fights_on(view: View, ship: Id) -> float:
    """The chance that it passes the Morale rolls that the loss of its hull will yet bring."""
    if not (morale := view.find(ship, Morale)):
        return 1
    asked = not morale.hailed and any(
        view.get(it, Fittings).of(Role.COMMUNICATIONS) for it in enemy_ships(view, ship)
    )
    return float(chance_to_hold(view, ship) ** (asked + (not morale.tested_hull)))
