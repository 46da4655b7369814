"""The baseline that knows nothing."""

from collections.abc import Collection

from game.ai.bot import Thought, ready_ships
from systems.core.chance import Stream
from systems.core.common_events import BotReason
from systems.core.offers import Group, offers
from systems.core.orders import check
from systems.core.turn_order import acting_ship
from systems.core.view import View
from systems.rounds.activations import Activate

_KEPT_AT_DEFAULT = (
    Group.POWER,
    Group.PRESET,
    Group.CREW,
    Group.REPAIR,
    Group.LEAVE,
    Group.JUMP,
    Group.STANDING,
    Group.TRANSFER,
)


class RandomBot:
    """Picks a kind of order, then its arguments."""

    def __init__(self, stream: Stream, shunned: Collection[Group] = _KEPT_AT_DEFAULT) -> None:
        self._stream = stream
        self.reason: BotReason | None = None
        self._shunned = {*shunned, Group.ACTIVATE}
        self._groups: list[Group] | None = None

    def recall(self, view: View) -> None:
        return

    def think(self, view: View, side: int) -> Thought:
        ship = acting_ship(view)
        if ship is None:
            return Activate(self._stream.choice(ready_ships(view, side)))
        if self._groups is None:
            offered_here = (group for group in Group if view.rules.offers[group])
            self._groups = [group for group in offered_here if group not in self._shunned]
        shuffled = self._stream.shuffled
        for group in shuffled(self._groups):
            for offer in shuffled(offers(view, ship, [group])):
                for choice in shuffled(offer.hopeful):
                    if not check(view, choice.order):
                        return choice.order
            yield
        raise AssertionError(f"{ship} has no legal order")
