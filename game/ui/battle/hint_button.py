"""The Hint button: what the admiral would do with the ship in hand."""

from collections.abc import Generator
from typing import NamedTuple

from components.identity import Allegiance
from game.ai.advice import PlannedActivation, plan_activation
from game.match.bot_seat import ask_about
from game.match.worker import awaiting
from game.ui.battle.player_controller import Options
from game.ui.battle.what_changes import what_it_changes
from systems.attacks.firing import Attack
from systems.core.offers import percent
from systems.movement.moves import Move
from systems.rounds.activations import EndActivation


class Advice(NamedTuple):
    plan: PlannedActivation
    why: str


def advise(options: Options) -> Generator[None, None, Advice]:
    view = options.view
    side = view.get(options.ship, Allegiance).side
    plan = yield from awaiting(ask_about(view, plan_activation, side))
    order, why = plan.first, f"{plan.reason.tell(view.name)}." if plan.reason else ""
    if isinstance(order, Attack):
        odds = order.first_glance(view)
        why += f" First: {odds.sign}{percent(odds.hit)} to hit, for {odds.wear:.1f} damage."
    elif not isinstance(order, EndActivation | Move) and (changes := what_it_changes(view, order)):
        why += f" First: {changes}"
    return Advice(plan, why.strip())
