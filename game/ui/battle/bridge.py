"""A person's turn: which ship is chosen, what it is offered, and sending its orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from components.hexes import Hex
from components.identity import Id, Ship
from components.turns import Turn
from game.ai.bot import ready_ships
from game.battle.battle import Battle
from systems.attacks.exposure import Exposure
from systems.attacks.firing import Attack
from systems.core.offers import Choice, Group, Offer, offers
from systems.core.orders import Order
from systems.core.suppose import suppose
from systems.core.turns import Activate
from systems.core.view import View
from systems.movement.moves import Route, routes

GOOD_SHOT = 0.3  # the chance from which an unused shot is worth a question


@dataclass(eq=False)
class Options:
    """All that one ship may do at one moment."""

    view: View
    ship: Id

    @cached_property
    def offers(self) -> Sequence[Offer]:
        return offers(self.view, self.ship)

    @cached_property
    def routes(self) -> Mapping[Hex, Route]:
        return routes(self.view, self.ship)

    @cached_property
    def exposure(self) -> Exposure:
        return Exposure(self.view, self.ship)

    def group(self, *groups: Group) -> list[Offer]:
        return [offer for offer in self.offers if offer.group in groups]

    def about(self, group: Group, subject: Id | None = None) -> Offer | None:
        return next((offer for offer in self.group(group) if offer.subject == subject), None)

    def best_choice(self, offer: Offer) -> Choice | None:
        """The shot with the best chance, or the offer's own default."""
        shots = [choice for choice in offer.legal if isinstance(choice.order, Attack)]
        return max(shots, key=self.chance_of) if shots else offer.default

    def chance_of(self, choice: Choice) -> float:
        assert isinstance(choice.order, Attack)
        return float(choice.order.first_chance(self.view))

    def good_shot_unused(self) -> bool:
        choices = (self.best_choice(offer) for offer in self.group(Group.ATTACK))
        return any(choice and self.chance_of(choice) >= GOOD_SHOT for choice in choices)


class Bridge:
    """The chosen ship is activated by its first order, so choosing one commits to nothing."""

    def __init__(self, battle: Battle, side: int) -> None:
        self._battle, self.side = battle, side
        self._chosen: Id | None = None
        self._options: tuple[View, Options] | None = None

    @property
    def committed(self) -> bool:
        return self._battle.view(self.side).one(Turn).active is not None

    def choosable(self) -> list[Id]:
        view = self._battle.view(self.side)
        ready = [] if self.committed else ready_ships(view, self.side)
        return sorted(ready, key=lambda ship: -view.get(ship, Ship).cost)

    def choose(self, ship: Id) -> None:
        self._chosen = ship

    def choose_next(self) -> None:
        if ships := self.choosable():
            self._chosen = ships[(ships.index(self.options().ship) + 1) % len(ships)]

    def options(self) -> Options:
        """Only on the side's turn."""
        view, ready = self._battle.view(self.side), self.choosable()
        ship = view.one(Turn).active or (self._chosen if self._chosen in ready else ready[0])
        assert ship
        if self._options is None or (self._options[0], self._options[1].ship) != (view, ship):
            planning = view if self.committed else suppose(view, Activate(ship))
            self._options = view, Options(planning, ship)
        return self._options[1]

    def give(self, order: Order) -> None:
        if not self.committed:
            self._chosen = order.ship
            self._battle.submit(self.side, Activate(order.ship))
            # Activating can change what the ship sees, and with it what it may do.
            if self._battle.refusal(self.side, order):
                return
        self._battle.submit(self.side, order)

    @property
    def can_undo(self) -> bool:
        return self._battle.can_undo(self.side)

    def undo(self) -> None:
        self._chosen = self._battle.undo(self.side).ship
        if self.can_undo and isinstance(self._battle.orders[-1][1], Activate):
            self._battle.undo(self.side)
