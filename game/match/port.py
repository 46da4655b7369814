"""What a seat has of a battle: its team's view and reports out, and its own orders in."""

from collections.abc import Callable, Sequence

from components.identity import Allegiance
from game.battle.battle import Battle, IllegalOrderError
from game.match.table_dice import TableDice
from systems.core.common_events import BotReason
from systems.core.events import Report
from systems.core.orders import Order
from systems.core.view import View
from systems.rounds.activations import Activate


class Port:
    def __init__(
        self,
        battle: Battle,
        team: int,
        sides: Sequence[int],
        changed: Callable[[], None],
        dice: TableDice | None = None,
    ) -> None:
        """`sides` are those of the team that it may give orders for. A spectator has none."""
        self._battle, self.team, self.sides, self._changed = battle, team, tuple(sides), changed
        self._dice = dice
        self._eyes = next(n for n, side in enumerate(battle.setting.sides) if side.team == team)

    @property
    def opening(self) -> View:
        return self._battle.opening_view(self._eyes)

    @property
    def reports(self) -> Sequence[Report]:
        """The one list, which grows as the battle is played."""
        return self._battle.reports(self._eyes)

    @property
    def view(self) -> View:
        return self._battle.view(self._eyes)

    def own_orders(self) -> list[tuple[int, Order]]:
        """Each with how many reports there were when it was given."""
        told, found = 0, []
        for entry in self._battle.journal:
            if entry.order and entry.side in self.sides:
                found.append((told, entry.order))
            told += len(entry.told[self.team])
        return found

    def _side_for(self, order: Order) -> int | None:
        owner = self.view.find(order.ship, Allegiance)
        return owner.side if owner and owner.side in self.sides else None

    def refusal(self, order: Order) -> str | None:
        side = self._side_for(order)
        return "That is not your ship" if side is None else self._battle.refusal(side, order)

    def give(self, order: Order, reason: BotReason | None = None) -> None:
        if (side := self._side_for(order)) is None:
            raise IllegalOrderError(f"{order}: That is not your ship")
        if self._dice and self._dice.in_use:
            self._dice.give(side, order)
        else:
            self._battle.submit(side, order, reason)
            self._changed()

    @property
    def can_undo(self) -> bool:
        return any(map(self._battle.can_undo, self.sides))

    def undo(self) -> Order:
        """An activation goes with the last of its orders."""
        side = next(filter(self._battle.can_undo, self.sides), None)
        if side is None:
            raise IllegalOrderError("There is nothing to take back")
        order = self._battle.undo(side)
        if self.can_undo and isinstance(self._battle.journal[-1].order, Activate):
            self._battle.undo(side)
        self._changed()
        return order
