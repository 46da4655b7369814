"""What holding steady, evading or boosting does to the damage in a fight, by the real rules."""

from collections.abc import Callable, Sequence
from math import fsum

from components.identity import Id
from components.map import Arc
from game.ai.lookahead.damage import ratio
from game.ai.lookahead.openings import as_if_active, top_speed
from game.ai.lookahead.settings import ONE
from systems.attacks.exposure import Contact, contact
from systems.core.fleets import on_map
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, offers
from systems.core.orders import Order
from systems.core.view import View
from systems.core.what_if import after_moment, outcomes, suppose
from systems.movement.geometry import Bearing

_IN_A_FIGHT = Bearing(2, Arc.PORT), Bearing(3, Arc.PORT)


def steadies(offer: Offer) -> bool:
    """Whether it is a manoeuvre that gives up the move."""
    if offer.group is not Group.MANOEUVRE or not (offer.before_move and offer.default):
        return False
    order = offer.default.order
    return not top_speed(suppose(offer.view, order), order.ship)


def ways_to_steady(view: View, ship: Id) -> list[Order]:
    offered = offers(view, ship, [Group.MANOEUVRE])
    return [it.default.order for it in offered if it.default and steadies(it)]


def _fire_on(view: View, ship: Id, foes: Sequence[Contact]) -> float:
    target = contact(view, ship)
    return fsum(foe.wear_on(target, it) for foe in foes for it in _IN_A_FIGHT)


def exposure_if_still(view: View, ship: Id, foes: Sequence[Contact]) -> int:
    """What multiplies the damage to the active ship, if it ends its activation as it is."""
    ended = after_moment(view, Moment.ACTIVATION_END, [ship])
    return ratio(_fire_on(ended, ship, foes), _fire_on(view, ship, foes))


def fire_from(own: Contact, foes: Sequence[Contact]) -> float:
    return fsum(own.wear_on(foe, it) for foe in foes for it in _IN_A_FIGHT)


def _factors(view: View, ship: Id, group: Group, fire: Callable[[View], float]) -> list[int]:
    """On the fire, for doing nothing and for each order that leaves the ship free to move."""
    active = as_if_active(view, ship)
    fires = (
        fsum(
            p * fire(after)
            for after, p in outcomes(active, it.default.order)
            if on_map(after, ship)
        )
        for it in offers(active, ship, [group])
        if it.default and not it.before_move
    )
    usual = fire(active)
    return [ONE, *(ratio(it, usual) for it in fires)]


def exposure_if_evading(view: View, ship: Id, foes: Sequence[Contact]) -> int:
    """Likewise, after the best manoeuvre that any ship could try. The view has it ready to act."""
    return min(_factors(view, ship, Group.MANOEUVRE, lambda it: _fire_on(it, ship, foes)))


def fire_if_boosting(view: View, ship: Id, foes: Sequence[Contact]) -> int:
    """What multiplies its own damage, after the best task that its crew could try."""
    return max(_factors(view, ship, Group.TASK, lambda it: fire_from(contact(it, ship), foes)))
