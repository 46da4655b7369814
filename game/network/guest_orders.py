"""Whether an order that has come over the network may be given."""

from game.match.port import LocalPort
from game.storage.versioned_json import UNREADABLE
from systems.core.offers import offers
from systems.core.orders import Order, check
from systems.core.turn_order import acting_ship
from systems.core.what_if import on_activating
from systems.movement.moves import Face, Move
from systems.rounds.activations import Activate, Concede, EndActivation
from systems.rounds.beacon_runs import BeaconRun

# Their checks cover every value. Other checks trust that an order came from an offer.
_FREELY_MADE = (Activate, EndActivation, Concede, Move, BeaconRun, Face)


def refusal_of(port: LocalPort, order: Order) -> str | None:
    """It reads only the guest's own view, so a refusal tells nothing."""
    view, first = port.view, not (order.opens_activation or acting_ship(port.view))
    try:
        if reason := port.refusal(Activate(order.ship) if first else order):
            return reason
        view = on_activating(view, order.ship) if first else view
        if reason := check(view, order):
            return reason
    except UNREADABLE:
        return "That is not an order for this battle"
    offered = (choice.order for offer in offers(view, order.ship) for choice in offer.choices)
    return None if type(order) in _FREELY_MADE or order in offered else "That is not on offer"
