"""The Hint button: which ship the admiral would activate, and what it would do with it."""

from collections.abc import Generator
from typing import NamedTuple

from components.identity import Allegiance
from components.map import Position
from components.turns import Deploying
from game.ai.advice import PlannedActivation, plan_activation
from game.match.bot_seat import ask_about
from game.match.worker import awaiting
from game.ui.battle.player_controller import PlayerController
from game.ui.battle.what_changes import what_it_changes
from systems.attacks.firing import Attack
from systems.core.offers import percent
from systems.core.orders import Order, check
from systems.core.view import View
from systems.movement.moves import Move
from systems.rounds.activations import EndActivation


class Advice(NamedTuple):
    plan: PlannedActivation
    why: str


def advise(controller: PlayerController) -> Generator[None, None, Advice]:
    """It takes up the admiral's ship, as the review would, unless the person has picked one."""
    options = controller.options()
    side = options.view.get(options.ship, Allegiance).side
    keeps_ship = controller.ship_is_settled or options.view.has(options.ship, Deploying)
    known = options.view if keeps_ship else controller.port.view
    plan = yield from awaiting(ask_about(known, plan_activation, side))
    controller.choose(plan.ship)
    view = controller.options().view
    why = [f"{plan.reason.tell(view.name)}."] if plan.reason else []
    if plan.ship != options.ship:
        why.insert(0, f"{view.name(plan.ship)} should act before {view.name(options.ship)}.")
    if not check(view, plan.first):  # activating can lose sight of its target
        why.append(_what_it_does(view, plan.first))
    return Advice(plan, " ".join(why).strip())


def _what_it_does(view: View, order: Order) -> str:
    if isinstance(order, Attack):
        odds = order.first_glance(view)
        return f"First: {odds.sign}{percent(odds.hit)} to hit, for {odds.wear:.1f} damage."
    changes = "" if isinstance(order, EndActivation | Move) else what_it_changes(view, order)
    return changes and f"First: {changes[0].lower()}{changes[1:]}"


def marked_points(view: View, plan: PlannedActivation) -> list[tuple[float, float]]:
    """The ship, its way and its target."""
    pieces = (view.find(it, Position) for it in (plan.ship, plan.target) if it)
    return [it.centre for it in (*plan.path, *(at.hex for at in pieces if at))]
