"""A person's turn: which ship is chosen, what it is offered, and sending its orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from components.hexes import Hex
from components.identity import Allegiance, Id, Ship
from components.map import Position
from components.turns import Turn
from components.victory import Lost
from game.ai.bot import ready_ships
from game.match.seating import Seating
from game.ui.battle.playback import Playback
from systems.attacks.exposure import Exposure
from systems.attacks.firing import Attack
from systems.core.offers import Choice, Group, Offer, offers
from systems.core.orders import Order, check
from systems.core.state import Change
from systems.core.turn_order import ActivationBegan, acting_ship
from systems.core.view import View
from systems.core.what_if import on_activating
from systems.movement.moves import Route
from systems.rounds.activations import Activate, EndActivation
from systems.rounds.beacon_runs import routes_and_runs
from systems.sensors.sight import unseen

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
        return routes_and_runs(self.view, self.ship) if self.group(Group.MOVE) else {}

    @cached_property
    def exposure(self) -> Exposure:
        return Exposure(self.view, self.ship)

    def group(self, *groups: Group) -> list[Offer]:
        return [offer for offer in self.offers if offer.group in groups]

    def about(self, group: Group, subject: Id | None = None) -> Offer | None:
        return next((offer for offer in self.group(group) if offer.subject == subject), None)

    def best_choice(self, offer: Offer) -> Choice | None:
        """The likeliest shot and then the heaviest, at a ship if it can be, or the default."""
        shots = [choice for choice in offer.legal if isinstance(choice.order, Attack)]
        at_ships = [choice for choice in shots if self.view.has(str(choice.value), Ship)]
        return max(at_ships or shots, key=self._chance_and_harm) if shots else offer.default

    def _chance_and_harm(self, choice: Choice) -> tuple[float, float]:
        assert isinstance(choice.order, Attack)
        odds = choice.order.first_glance(self.view)
        return float(odds.hit), odds.wear

    def good_shot_unused(self) -> bool:
        choices = (self.best_choice(offer) for offer in self.group(Group.ATTACK))
        return any(choice and self._chance_and_harm(choice)[0] >= GOOD_SHOT for choice in choices)


def _activated(view: View, ship: Id) -> View:
    """Less the contacts that activating loses, as when last round's scan runs out."""
    after = on_activating(view, ship)
    return after.changed(Change(gone, Position, None) for gone in unseen(after, view.team))


class PlayerController:
    """The controls of one team's people, who may activate their ships in any order.

    The chosen ship is activated by its first order, so choosing one commits to nothing.
    """

    def __init__(self, match: Seating, side: int) -> None:
        self._match, self.team = match, match.team_of(side)
        self.port = match.port(self.team)
        self.playback = Playback(self.port.opening, self.port.reports)
        self._chosen: Id | None = None
        self._was_picked = False  # and is not just the first in the list
        self._passing: int | None = None  # the round
        self._options: tuple[View, Options] | None = None

    @property
    def _view(self) -> View:
        return self.port.view

    @property
    def has_turn(self) -> bool:
        return self._match.acting_side in self.port.sides

    @property
    def awaits_orders(self) -> bool:
        return self.playback.caught_up and self.has_turn and not self.port.waiting

    @property
    def mid_order(self) -> bool:
        """The person's own order is being shown, and the activation is still theirs."""
        showing = not self.playback.caught_up and self.has_turn and self.committed
        return showing or self.port.waiting

    @property
    def committed(self) -> bool:
        return acting_ship(self._view) is not None

    @property
    def newly_up(self) -> str | None:
        """Whose turn it is, if the last person to give an order was another."""
        match, side = self._match, self._view.get(self.options().ship, Allegiance).side
        return None if match.last_person in (None, side) else match.info.sides[side].name

    def choosable(self) -> list[Id]:
        sides = () if self.committed else self.port.sides
        fleets = (ready_ships(self._view, side) for side in sides)
        return [
            s
            for ships in fleets
            for s in sorted(
                ships, key=lambda s: (self._view.has(s, Lost), -self._view.get(s, Ship).cost)
            )
        ]

    def choose(self, ship: Id) -> None:
        self._chosen, self._was_picked = ship, True

    def choose_next(self) -> None:
        if ships := self.choosable():
            self.choose(ships[(ships.index(self.options().ship) + 1) % len(ships)])

    @property
    def ship_is_settled(self) -> bool:
        """The person has picked it or given it an order, or there is no other."""
        return self._was_picked or len(self.choosable()) < 2

    def options(self) -> Options:
        """Only on the team's turn."""
        view, known = self._view, self._options
        if known and known[0] is view and (self.committed or known[1].ship == self._chosen):
            return known[1]
        ready = self.choosable()
        ship = acting_ship(view) or (self._chosen if self._chosen in ready else ready[0])
        assert ship
        planning = view if self.committed else _activated(view, ship)
        self._chosen, self._options = ship, (view, Options(planning, ship))
        return self._options[1]

    def give(self, order: Order) -> None:
        """An ally elsewhere may have acted since the order was offered."""
        if not self.has_turn or check(
            self._view, order if self.committed else Activate(order.ship)
        ):
            return
        self._match.autosave.wait()
        self._chosen = None if isinstance(order, EndActivation) else order.ship
        self._was_picked = False
        self.port.give(order)

    @property
    def round(self) -> int:
        return self._view.one(Turn).round

    def pass_this_round(self) -> None:
        self._passing = self.round

    def pass_if_told_to(self) -> None:
        """A question, or a crew that could abandon ship, still waits for the person."""
        if self._passing == self.round and self.awaits_orders:
            options = self.options()
            if options.group(Group.END) and not options.group(Group.ABANDON):
                self.give(EndActivation(options.ship))

    @property
    def can_undo(self) -> bool:
        return self.port.can_undo

    def undo(self) -> None:
        self._match.autosave.wait()
        self._passing = None
        last = (it.event for it in reversed(self.port.reports))
        self._chosen = next((it.subject for it in last if isinstance(it, ActivationBegan)), None)
        self.playback.follow_undo()
        if self.port.can_undo:
            self.port.undo()
        self.playback.follow_undo()
