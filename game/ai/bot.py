"""What a bot is."""

from collections.abc import Generator
from typing import Protocol

from components.identity import Allegiance, Id
from systems.core.common_events import BotReason
from systems.core.orders import Order
from systems.core.sliced_work import finish
from systems.core.turn_order import waiting
from systems.core.view import View

# A bot yields between short pieces of work.
Thought = Generator[None, None, Order]


class Bot(Protocol):
    reason: BotReason | None  # for the last order, if it is the one that explains the activation

    def recall(self, view: View) -> None:
        """Takes in a position in which it gave an order before the battle was saved."""

    def think(self, view: View, side: int) -> Thought:
        """Arrives at one legal order."""


def decide(bot: Bot, view: View, side: int) -> Order:
    return finish(bot.think(view, side))


def ready_ships(view: View, side: int) -> list[Id]:
    return [ship for ship in waiting(view, view.team) if view.get(ship, Allegiance).side == side]
