"""What a seat has of a battle: its team's view and reports out, and its own orders in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from components.identity import Allegiance
from game.battle.battle import Battle, IllegalOrderError
from game.match.table_dice import TableDice
from systems.core.common_events import BotReason
from systems.core.events import Report
from systems.core.orders import Order
from systems.core.turn_order import acting_ship
from systems.core.view import View
from systems.rounds.activations import Activate


class Port(ABC):
    team: int
    sides: tuple[int, ...]  # those of the team that it may give orders for; a spectator has none

    @property
    def waiting(self) -> bool:
        """For the answer to an order."""
        return False

    @property
    @abstractmethod
    def opening(self) -> View: ...

    @property
    @abstractmethod
    def reports(self) -> Sequence[Report]:
        """The one list, which grows as the battle is played and shrinks as orders are undone."""

    @property
    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def own_orders(self) -> list[int]:
        """How many reports there were as each was given."""

    @abstractmethod
    def give(self, order: Order, reason: BotReason | None = None) -> None:
        """It activates the ship, if none is acting."""

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @abstractmethod
    def undo(self) -> None:
        """An activation goes with the last of its orders."""


class LocalPort(Port):
    def __init__(
        self,
        battle: Battle,
        team: int,
        sides: Sequence[int],
        changed: Callable[[], None],
        dice: TableDice | None = None,
    ) -> None:
        self._battle, self.team, self.sides, self._changed = battle, team, tuple(sides), changed
        self._dice = dice
        self._eyes = next(n for n, side in enumerate(battle.setting.sides) if side.team == team)

    @property
    def opening(self) -> View:
        return self._battle.opening_view(self._eyes)

    @property
    def reports(self) -> Sequence[Report]:
        return self._battle.reports(self._eyes)

    @property
    def view(self) -> View:
        return self._battle.view(self._eyes)

    def orders_given(self) -> list[tuple[int, Order]]:
        """Each with how many reports there were when it was given."""
        told, found = 0, []
        for entry in self._battle.journal:
            if entry.order and entry.side in self.sides:
                found.append((told, entry.order))
            told += len(entry.told[self.team])
        return found

    def own_orders(self) -> list[int]:
        return [told for told, _ in self.orders_given()]

    def _side_for(self, order: Order) -> int | None:
        owner = self.view.find(order.ship, Allegiance)
        return owner.side if owner and owner.side in self.sides else None

    def refusal(self, order: Order) -> str | None:
        side = self._side_for(order)
        return "That is not your ship" if side is None else self._battle.refusal(side, order)

    def give(self, order: Order, reason: BotReason | None = None) -> None:
        if (side := self._side_for(order)) is None:
            raise IllegalOrderError(f"{order}: That is not your ship")
        first = not (order.opens_activation or acting_ship(self.view))
        if first:
            self._submit(side, Activate(order.ship))
        # Activating can change what the ship sees, and with it what it may do.
        if not (first and self.refusal(order)):
            self._submit(side, order, reason)
        self._changed()

    def _submit(self, side: int, order: Order, reason: BotReason | None = None) -> None:
        if self._dice and self._dice.in_use:
            self._dice.give(side, order)
        else:
            self._battle.submit(side, order, reason)

    @property
    def can_undo(self) -> bool:
        return any(map(self._battle.can_undo, self.sides))

    def undo(self) -> None:
        side = next(filter(self._battle.can_undo, self.sides), None)
        if side is None:
            raise IllegalOrderError("There is nothing to take back")
        self._battle.undo(side)
        if self.can_undo and isinstance(self._battle.journal[-1].order, Activate):
            self._battle.undo(side)
        self._changed()


class AllSeeingPort(LocalPort):
    """For a spectator who is allowed the whole truth."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle, 0, (), lambda: None)

    @property
    def opening(self) -> View:
        return View(super().opening.rules, 0).changed(self._battle.opening.contents)

    @property
    def reports(self) -> Sequence[Report]:
        return self._battle.history
