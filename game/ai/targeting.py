"""Choosing what to shoot at."""

from collections.abc import Generator, Iterator

from components.identity import Id, Ship
from components.weapons import Fired, Warhead
from game.ai.position_value import PositionValue
from game.ai.upkeep.posts import ram_gain
from systems.attacks.firing import Attack
from systems.attacks.forecast import glance
from systems.attacks.gunnery import gunnery_of
from systems.attacks.ramming import Ram
from systems.core.fleets import team_of
from systems.core.offers import Group, Offer, offers
from systems.core.orders import Order, check
from systems.core.view import View


def _attacks(now: PositionValue, offer: Offer) -> Iterator[Attack]:
    """The legal ones, on enemies that the ship heeds."""
    heeded = {enemy.id for enemy in now.exposure.enemies}
    for order in (choice.order for choice in offer.hopeful):
        if isinstance(order, Attack) and order.target in heeded and not check(now.view, order):
            yield order


def has_fired(view: View, ship: Id) -> bool:
    return any(view.has(gun.id, Fired) for gun in gunnery_of(view).guns(view, ship))


def best_shot(now: PositionValue) -> Generator[None, None, Order | None]:
    """Fires the first weapon that has a use, so that the rest see what it did."""
    view, ship = now.view, now.ship
    if now.holds_fire:
        return None
    rams = [it for offer in offers(view, ship, [Group.RAM]) for it in _attacks(now, offer)]
    gains = {
        ram: ram_gain(view, ram, now.weights) * now.emphasis(ram.target)
        for ram in rams
        if isinstance(ram, Ram)
    }
    if gains and max(gains.values()) > now.offence(now.here)[0]:
        return max(gains, key=gains.__getitem__)
    offered = offers(view, ship, (Group.ATTACK, Group.AIM))
    for weapon in dict.fromkeys(offer.subject for offer in offered):
        best, chosen = 0.0, None
        for offer in offered:
            for attack in _attacks(now, offer) if offer.subject == weapon else ():
                if (value := _worth(now, attack)) > best:
                    best, chosen = value, attack
                yield
        if chosen:
            return chosen
    return None


def _worth(now: PositionValue, attack: Attack) -> float:
    view, weights = now.view, now.weights
    gun = attack.guns(view)[0]
    target = next(enemy for enemy in now.exposure.enemies if enemy.id == attack.target)
    odds = glance(gun, target.defender, attack.bearing(view))
    if odds is None or (gun.rationed and odds.hit < weights.least_chance):
        return 0.0
    if gun.rationed and gun.flies and now.may_shed_a_torpedo(target):
        return 0.0
    if warhead := view.find(target.id, Warhead):
        is_hostile = team_of(view, warhead.target) == view.team
        return float(odds.hit) * now.worth_of_downing(target.id) if is_hostile else 0.0
    if not view.has(target.id, Ship):
        return float(odds.hit) * weights.drone
    wear = odds.wear
    if wear and not now.priorities[target.id]:
        return 0.0
    if not wear:
        # A weapon that does no damage opens the way for those that do.
        opened = now.exposure.dealt_from(now.here, target) / weights.focus
        return (float(odds.hit) * opened + 0.01) * max(1, now.priorities[target.id])
    if target.defender.surface.hull == 0 and not gun.flies:
        whole = gunnery_of(view).whole(view, target.id)
        gained = (attack.forecast(view).ruin - whole.ruin) / (1 - whole.ruin)
        wear = max(wear, gained * target.defender.stamina)
    return wear * now.priorities[target.id]
