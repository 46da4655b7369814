"""What a bot is."""

from collections.abc import Generator
from typing import Protocol

from components.identity import Allegiance, Id
from systems.core.news import Reasoned
from systems.core.orders import Order
from systems.core.turns import waiting
from systems.core.view import View
from systems.core.work import finish

# A bot yields between short pieces of work, so that the screen can draw while it thinks.
Thought = Generator[None, None, Order]


class Bot(Protocol):
    reason: Reasoned | None  # for the last order, if it is the one that explains the activation

    def think(self, view: View, side: int) -> Thought:
        """Arrives at one legal order."""


def decide(bot: Bot, view: View, side: int) -> Order:
    return finish(bot.think(view, side))


def ready_ships(view: View, side: int) -> list[Id]:
    return [ship for ship in waiting(view, view.team) if view.get(ship, Allegiance).side == side]
