"""Asking people for the dice of their orders, one die at a time."""

from collections.abc import Callable
from secrets import randbelow
from typing import NamedTuple

from components.dice import Roll
from game.battle.battle import Battle
from game.catalog.house_rules import DIE_SIDES
from systems.core.orders import Order


class DieWanted(NamedTuple):
    order: Order
    roll: Roll  # with the faces that have been given for it so far
    given: int  # for the whole order


class TableDice:
    def __init__(self, battle: Battle, changed: Callable[[], None]) -> None:
        self._battle, self._changed = battle, changed
        self._side, self._faces = 0, list[int]()
        self.wanted: DieWanted | None = None

    @property
    def in_use(self) -> bool:
        return bool(self._battle.referee and self._battle.referee.table_dice)

    def give(self, side: int, order: Order) -> None:
        """The order is carried out once it has all of its dice."""
        self._side, self._faces = side, []
        self._go_on(order)

    def answer(self, face: int) -> None:
        assert self.wanted
        self._faces.append(face)
        self._go_on(self.wanted.order)

    def roll_the_rest(self) -> None:
        assert self.wanted
        self._carry_out(self.wanted.order)

    def start_again(self) -> None:
        """With no die given, the order is dropped."""
        assert self.wanted
        order, self.wanted = self.wanted.order, None
        if self._faces:
            self.give(self._side, order)

    def _go_on(self, order: Order) -> None:
        """Nobody owns a d7, so the game rolls those."""
        while roll := self._next_roll(order):
            if roll.dice.sides in DIE_SIDES:
                self.wanted = DieWanted(order, roll, len(self._faces))
                return
            self._faces.append(1 + randbelow(roll.dice.sides))
        self._carry_out(order)

    def _next_roll(self, order: Order) -> Roll | None:
        """Found by playing the order on a copy of the battle."""
        copy, left = Battle(self._battle.snapshot()), len(self._faces)
        copy.submit_as_rolled(self._side, order, self._faces)
        for roll in copy.journal[-1].rolls:
            if left < len(roll.faces):
                return Roll(roll.purpose, roll.dice, roll.faces[:left])
            left -= len(roll.faces)
        return None

    def _carry_out(self, order: Order) -> None:
        self.wanted = None
        self._battle.submit_as_rolled(self._side, order, self._faces)
        self._changed()
