"""The Hint button: what the admiral would do with the ship in hand."""

from collections.abc import Generator
from typing import NamedTuple

from components.hexes import Hex
from components.identity import Allegiance, Id
from components.map import HexMap, Position
from game.match.bot_seat import ask_bot
from game.match.worker import awaiting
from game.ui.battle.player_controller import Options
from game.ui.battle.what_changes import what_it_changes
from systems.attacks.firing import Attack
from systems.core.offers import percent
from systems.core.orders import Order
from systems.rounds.activations import EndActivation


class Advice(NamedTuple):
    order: Order
    what: str
    why: str
    place: Hex | Id | None  # on the map, if it concerns one


def advise(options: Options) -> Generator[None, None, Advice]:
    view = options.view
    side = view.get(options.ship, Allegiance).side
    order, reason, _ = yield from awaiting(ask_bot("admiral", view, side))
    why = f"{reason.tell(view.name)}." if reason else ""
    offer, choice = next(
        (offer, choice)
        for offer in options.offers
        for choice in offer.choices
        if choice.order == order
    )
    value, label = choice.value, choice.label
    if isinstance(value, Hex):
        label = view.one(HexMap).label(value)
    on_the_map = isinstance(value, Hex) or (isinstance(value, str) and view.has(value, Position))
    if isinstance(order, Attack):
        odds = order.first_glance(view)
        why = f"{odds.sign}{percent(odds.hit)} to hit, for {odds.wear:.1f} damage expected."
    elif not isinstance(order, EndActivation):
        why = f"{why or offer.about} {what_it_changes(view, order)}".strip()
    what = f"{offer.label}: {label}" if label else offer.label
    return Advice(
        order,
        what,
        why or offer.about,
        value if on_the_map and not isinstance(value, int) else None,
    )
