"""What a user's own bot is given. `docs/bots.md` describes it, and it is kept stable."""

from functools import cached_property
from typing import NamedTuple

from components.hexes import Hex
from components.hull import Hull
from components.identity import Id, Ship
from components.map import Position
from components.turns import Activated, Turn
from game.ai.bot import ready_ships
from game.ai.lookahead.win_model import chances_to_win
from game.ai.officer import prospects
from systems.attacks.firing import Attack
from systems.attacks.gunnery import gunnery_of
from systems.core.beacon_places import beacons
from systems.core.fleets import fighting, on_map, team_of
from systems.core.offers import Choice, Group, Offer, offers
from systems.core.orders import Order, target_of
from systems.core.turn_order import acting_ship
from systems.core.view import View
from systems.core.what_if import on_activating
from systems.rounds.activations import Activate, EndActivation


class ShipInfo(NamedTuple):
    id: Id
    name: str
    team: int
    cost: int
    hex: Hex
    facing: int
    hull: int
    stamina: int  # about how much more damage would put it out
    has_acted: bool


class Option(NamedTuple):
    """One legal order."""

    kind: str
    label: str
    ship: Id
    target: Id | None
    hex: Hex | None
    order: Order  # the engine's own, which may change


class Odds(NamedTuple):
    hit: float
    damage: float
    out: float


_KINDS = {
    Group.ACTIVATE: "activate",
    Group.MOVE: "move",
    Group.RUN: "run",
    Group.ATTACK: "attack",
    Group.AIM: "attack",
    Group.VOLLEY: "attack",
    Group.RAM: "attack",
    Group.END: "end",
    Group.DEPLOY: "deploy",
}


class BotTurn:
    def __init__(self, view: View, side: int) -> None:
        self._view, self._side = view, side
        self.team, self.round = view.team, view.one(Turn).round
        self.rulebook = view.rules.id

    @cached_property
    def ships(self) -> dict[Id, ShipInfo]:
        view = self._view
        return {it: _ship_info(view, it) for it in fighting(view) if on_map(view, it)}

    @property
    def me(self) -> ShipInfo | None:
        return self.ships.get(acting_ship(self._view) or "")

    @property
    def enemies(self) -> list[ShipInfo]:
        return [it for it in self.ships.values() if it.team != self.team]

    @property
    def beacons(self) -> list[Hex]:
        return [it.hex for it in beacons(self._view)]

    @cached_property
    def options(self) -> list[Option]:
        view, acting = self._view, acting_ship(self._view)
        ships = [acting] if acting else ready_ships(view, self._side)
        groups = Group if acting else [Group.ACTIVATE]
        offered = (offer for ship in ships for offer in offers(view, ship, groups))
        return [_option(offer, choice) for offer in offered for choice in offer.legal]

    def forecast(self, option: Option) -> Odds:
        if not isinstance(option.order, Attack):
            return Odds(0, 0, 0)
        odds = option.order.forecast(self._view)
        return Odds(float(odds.hit), odds.wear, float(odds.out))

    def what_if(self, option: Option) -> list[tuple["BotTurn", float]]:
        """The end of an activation is not foreseen, as what follows it may be hidden."""
        if isinstance(order := option.order, Activate):
            return [(BotTurn(on_activating(self._view, order.ship), self._side), 1)]
        if isinstance(order, EndActivation) or order.deploys:
            return [(self, 1)]
        return [(BotTurn(after, self._side), it) for after, it in prospects(self._view, order)]

    def chance_to_win(self) -> float:
        return chances_to_win(self._view)[self.team]


def _ship_info(view: View, ship: Id) -> ShipInfo:
    place, stamina = view.get(ship, Position), gunnery_of(view).defender(view, ship).stamina
    listing = ship, view.name(ship), team_of(view, ship), view.get(ship, Ship).cost
    hull, acted = view.get(ship, Hull).points, view.has(ship, Activated)
    return ShipInfo(*listing, place.hex, place.facing, hull, stamina, acted)


def _option(offer: Offer, choice: Choice) -> Option:
    order, where = choice.order, choice.value if isinstance(choice.value, Hex) else None
    label = f"{offer.label}: {choice.label}" if choice.label else offer.label
    target = target_of(order)
    return Option(_KINDS.get(offer.group, "other"), label, order.ship, target, where, order)
