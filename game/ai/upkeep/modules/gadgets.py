"""What hacks, boarders, shared locks, ExoPods and carried craft are worth to a modular ship."""

from collections.abc import Sequence
from math import fsum

from components.boarding import Boarded
from components.carried_craft import CarriedCraft
from components.crew import Crew
from components.hull import Hull
from components.identity import Craft, Id, Ship
from components.jumps import JumpDrive
from components.modules.parts import Fittings, Role
from components.weapons import Fired
from game.ai.upkeep.common import raid_worth
from game.ai.weights import Weights, priority
from systems.attacks.exposure import contact
from systems.boarding.hit_point_fights import estimate_capture
from systems.boarding.modules import firefight
from systems.boarding.parties import parties_away
from systems.core.fleets import enemy_ships, fleet, on_map, team_of
from systems.core.offers import Group
from systems.core.view import View
from systems.hacking.modules import hackers_in, has_access
from systems.movement.geometry import bearing_between
from systems.ordnance.modules import tubes
from systems.sensors.modules.communications import is_linked


def _hacking(view: View, ship: Id, weights: Weights) -> float:
    """Access that is not worked counts half, or the fear of losing it would keep it idle."""
    worth = -weights.access * len(hackers_in(view, ship))
    if stations := view.get(ship, Fittings).of(Role.HACKING):
        foes = enemy_ships(view, ship)
        if any(has_access(view, ship, foe) for foe in foes):
            worth += weights.access / (1 if any(view.has(at, Fired) for at in stations) else 2)
        # Cutting a tube only puts off the launch that its lock allows.
        locks = (it.lock for foe in foes for _, it in tubes(view, foe) if it.lock)
        worth -= weights.torpedo / 2 * sum(team_of(view, lock) == view.team for lock in locks)
    return worth


def _boarders(view: View, ship: Id, weights: Weights) -> float:
    """Crew sent to an ally are as good as lost to this ship."""
    away = parties_away(view, ship)
    ours = len(view.get(ship, Crew).members) + sum(len(party.members) for _, party in away)
    return weights.life * ours + fsum(
        raid_worth(view, firefight(view, prize), party.members, prize, weights)
        for prize, party in away
    )


def _defence(view: View, ship: Id, weights: Weights) -> float:
    """The chance of being taken by the boarders who are aboard."""
    parties = (view.find(ship, Boarded) or Boarded(())).parties
    chances = (estimate_capture(view, firefight(view, ship), it.members, ship) for it in parties)
    return -weights.prize * view.get(ship, Ship).cost * fsum(chances)


def _spotting(view: View, ship: Id, weights: Weights) -> float:
    if not any(launcher.lock for _, launcher in tubes(view, ship)) or not is_linked(view, ship):
        return 0.0
    allies = (ally for ally in fleet(view, view.team) if ally != ship and is_linked(view, ally))
    return weights.torpedo * (1 + sum(len(tubes(view, ally)) for ally in allies))


def _pods(view: View, ship: Id, weights: Weights) -> float:
    worth = 0.0
    for pod in view.get(ship, Fittings).of(Role.EXOPOD):
        if view.has(pod, Craft):
            own, foes = contact(view, pod), [contact(view, foe) for foe in enemy_ships(view, ship)]
            shots = (
                own.wear_on(foe, bearing_between(view, pod, foe.id))
                * priority(weights, foe.defender.stamina)
                for foe in foes
            )
            worth += max(shots, default=0) - weights.life / 2
    return worth


def _craft(view: View, ship: Id, weights: Weights) -> float:
    """A craft is wanted outside for as long as it has any hull."""
    carried = (craft for craft, tender in view.each(CarriedCraft) if tender.mother == ship)
    flying = (craft for craft in carried if on_map(view, craft))
    return fsum(weights.craft * (1 if view.get(craft, Hull).points else -1) for craft in flying)


def gadget_upkeep(view: View, ship: Id, weights: Weights) -> float:
    return fsum(
        term(view, ship, weights)
        for term in (_hacking, _boarders, _defence, _spotting, _pods, _craft)
    )


def early_offers(view: View, ship: Id) -> Sequence[Group]:
    # A plot takes a crew member, and after the shots there may be none free.
    return [Group.LOCK] * is_linked(view, ship) + [Group.JUMP] * view.has(ship, JumpDrive)
