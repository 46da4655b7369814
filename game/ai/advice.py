"""A whole activation as the admiral would play it, for a hint or a review."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from components.hexes import Hex
from components.identity import Id, Ship
from components.map import HexMap
from components.turns import AwaitingAnswer
from game.ai.admiral import Admiral
from game.ai.bot import decide
from game.ai.lookahead.enemy_styles import EnemyStyles
from game.ai.lookahead.openings import as_an_opening
from game.ai.lookahead.plans import Plan
from game.ai.weights import weights_for
from systems.attacks.firing import Attack
from systems.core.common_events import BotReason
from systems.core.fleets import on_map
from systems.core.offers import Choice, Group, Offer, offers
from systems.core.orders import Order
from systems.core.turn_order import acting_ship
from systems.core.view import View
from systems.core.what_if import on_activating, suppose
from systems.movement.moves import Move
from systems.movement.paths import Path
from systems.rounds.activations import Activate, EndActivation
from systems.rounds.beacon_runs import BeaconRun
from systems.rounds.deployment import Deploy

_MOST_STEPS = 12


class PlannedActivation(NamedTuple):
    ship: Id
    first: Order  # once it is active
    steps: tuple[str, ...]  # if any order that is to speed the ship works
    path: Path
    target: Id | None
    shoots_first: bool
    reason: BotReason | None
    plan: Plan | None  # as it was first chosen, if there was anything to search over

    @property
    def words(self) -> str:
        return ", then ".join(self.steps)


def offered_as(view: View, order: Order) -> tuple[Offer, Choice] | None:
    listed = ((it, choice) for it in offers(view, order.ship) for choice in it.choices)
    return next((it for it in listed if it[1].order == order), None)


def describe_order(view: View, order: Order) -> str:
    """As its button and its choice are labelled."""
    if isinstance(order, Move):
        verb = "Beacon run" if isinstance(order, BeaconRun) else "Move"
        return f"{verb} to {view.one(HexMap).label(order.path[-1])}"
    if (found := offered_as(view, order)) is None:
        return "An order"  # such as a concession, which has no offer
    offer, choice = found
    if offer.group is Group.CREW and offer.subject:
        return f"Send {view.name(offer.subject)} to: {choice.label}"
    label = view.one(HexMap).label(choice.value) if isinstance(choice.value, Hex) else choice.label
    return f"{offer.label}: {label}" if label else offer.label


def fires_before_moving(orders: Iterable[Order]) -> bool:
    return isinstance(next((it for it in orders if isinstance(it, Attack | Move)), None), Attack)


def adviser() -> Admiral:
    """Unlike an opponent, it takes a doomed ship out of the fight: a voyage will want it again."""
    return Admiral(
        lambda rules: replace(weights_for("admiral", None, rules), fights_on=False), "hint"
    )


def plan_activation(view: View, side: int, admiral: Admiral | None = None) -> PlannedActivation:
    """For the active ship, or else the one that it would choose."""
    admiral = admiral or adviser()
    admiral.styles = EnemyStyles()  # it would take its earlier advice for what was played
    order = decide(admiral, view, side)
    plan = admiral.judged[0].plan if admiral.judged else None
    if isinstance(order, Activate):
        view = on_activating(view, order.ship)
        order = decide(admiral, view, side)
    steps, reason, given = [], None, list[Order]()
    while True:
        if order not in given[-1:]:  # as it is when a failed roll is tried again
            steps.append(describe_order(view, order))
        given.append(order)
        reason = reason or admiral.reason
        if (
            isinstance(order, EndActivation)
            or order.deploys
            or order.answers
            or len(given) == _MOST_STEPS
        ):
            break
        is_opening = admiral.judged and admiral.judged[0].plan.opening == order
        opening = as_an_opening(view, order) if is_opening else None
        view = opening.after if opening else suppose(view, order)
        if (
            not on_map(view, order.ship)
            or acting_ship(view) != order.ship
            or view.each(AwaitingAnswer)
        ):
            break
        order = decide(admiral, view, side)
    path = next((it.path for it in given if isinstance(it, Move)), ())
    path = next(((it.where,) for it in given if isinstance(it, Deploy)), path)
    aims = (it.target for it in given if isinstance(it, Attack))
    target = max(aims, key=lambda it: view.has(it, Ship), default=None)
    shown = steps[:-1] if steps[1:] and isinstance(order, EndActivation) else steps
    return PlannedActivation(
        order.ship, given[0], tuple(shown), path, target, fires_before_moving(given), reason, plan
    )
