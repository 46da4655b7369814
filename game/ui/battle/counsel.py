"""The Hint button: what the admiral would do with the ship in hand."""

from collections.abc import Generator
from typing import NamedTuple

from components.hexes import Hex
from components.identity import Allegiance, Id
from components.space import Chart, Position
from game.ai.roster import bot_named
from game.ui.battle.bridge import Options
from systems.attacks.firing import Attack
from systems.core.chance import Stream
from systems.core.offers import percent
from systems.core.orders import Order


class Advice(NamedTuple):
    order: Order
    what: str
    why: str
    place: Hex | Id | None  # on the map, if it concerns one


def advise(options: Options) -> Generator[None, None, Advice]:
    view = options.view
    admiral = bot_named("admiral", Stream("hint"))
    order = yield from admiral.think(view, view.get(options.ship, Allegiance).side)
    why = f"{admiral.reason.tell(view.name)}." if admiral.reason else ""
    offer, choice = next(
        (offer, choice)
        for offer in options.offers
        for choice in offer.choices
        if choice.order == order
    )
    value, label = choice.value, choice.label
    if isinstance(value, Hex):
        label = view.one(Chart).label(value)
    on_the_map = isinstance(value, Hex) or (isinstance(value, str) and view.has(value, Position))
    if isinstance(order, Attack):
        odds = order.first_glance(view)
        why = f"{percent(odds.hit)} to hit, for {odds.wear:.1f} damage expected."
    what = f"{offer.label}: {label}" if label else offer.label
    return Advice(
        order,
        what,
        why or offer.about,
        value if on_the_map and not isinstance(value, int) else None,
    )
