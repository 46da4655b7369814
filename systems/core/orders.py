"""The one door into the rules: an order is checked, then resolved."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from components.identity import BATTLE, Id
from components.turns import AwaitingAnswer, Deploying, Turn
from components.victory import Lost, Outcome
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View


@dataclass(frozen=True)
class Order(ABC):
    ship: Id

    opens_activation: ClassVar[bool] = False
    counts_as_first: ClassVar[bool] = True  # for what only an activation's first order may do
    outlasts_ship: ClassVar[bool] = False  # the crew of a lost ship may give it
    deploys: ClassVar[bool] = False  # it is given before the first round, and only then
    answers: ClassVar[bool] = False  # it is given when the ship is asked something, and only then

    @abstractmethod
    def refusal(self, view: View) -> str | None:
        """Why the ship may not do this, in the player's words. Call `check` instead."""

    @abstractmethod
    def resolve(self, table: Table) -> None: ...


@dataclass(frozen=True)
class Targeted(Order):
    """An order that acts on something else."""

    target: Id


def target_of(order: Order) -> Id | None:
    """A Flotilla boarding has one too, though bots do not weigh it as they do a `Targeted`."""
    return getattr(order, "target", None)


def asked(state: State) -> Id | None:
    """The ship whose answer play is waiting for."""
    questions = state.columns[AwaitingAnswer]
    return next(iter(questions)) if questions else None


def check(view: View, order: Order) -> str | None:
    """Why the order is illegal for the view's team, or None if it is legal."""
    if view.has(BATTLE, Outcome):
        return "The battle is over"
    if type(order) not in view.rules.orders:
        return "This rulebook has no such order"
    if (questioned := asked(view)) or order.answers:
        if order.answers and order.ship == questioned:
            return order.refusal(view)
        return f"{view.name(questioned)} must answer first" if questioned else "Nothing is asked"
    turn = view.one(Turn)
    if turn.team != view.team:
        return "It is not your turn"
    if turn.active != order.ship and not (order.opens_activation and turn.active is None):
        return "Another ship is acting" if turn.active else "Activate the ship first"
    if order.deploys != view.has(order.ship, Deploying) and not order.opens_activation:
        return "It is in place" if order.deploys else "The ships are still being placed"
    if view.has(order.ship, Lost) and not order.outlasts_ship:
        return "It is not in play"
    return order.refusal(view)
