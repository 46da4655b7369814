"""Cloaks, which are switched as an activation's first order."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from components.identity import Id
from components.sight import CannotHide, CarriesCloak, Cloaked
from components.turns import OrdersGiven
from systems.core.common_events import ShipActed
from systems.core.fleets import fighting, on_map
from systems.core.mechanic import Hook, Mechanic
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.sensors.sight import is_blind


def blindness(state: State, ship: Id) -> str | None:
    return "Not while cloaked" if is_blind(state, ship) else None


def set_cloak(table: Table, ship: Id, on: bool) -> None:
    if on == table.has(ship, Cloaked):
        return
    if on:
        # Told first, while the enemy can still see it happen.
        table.emit(ShipActed(ship, "cloaks", "cloak", "cloaks"))
        table.put(ship, Cloaked())
    else:
        table.drop(ship, Cloaked)
        table.emit(ShipActed(ship, "drops its cloak", "cloak", "uncloaks"))


@dataclass(frozen=True)
class CloakSwitch(Order):
    @abstractmethod
    def obstacle(self, state: State) -> str | None:
        """Why the cloak cannot be switched on."""

    def refusal(self, view: View) -> str | None:
        if not view.has(self.ship, CarriesCloak):
            return "It has no cloak"
        if view.has(self.ship, OrdersGiven):
            return "Only as the first order"
        if view.has(self.ship, Cloaked):
            return None
        return "It cannot hide" if view.has(self.ship, CannotHide) else self.obstacle(view)

    def resolve(self, table: Table) -> None:
        set_cloak(table, self.ship, not table.has(self.ship, Cloaked))


def _suspects(view: View) -> bool:
    return any(view.has(ship, CarriesCloak) and not on_map(view, ship) for ship in fighting(view))


def cloaking(
    switch: type[CloakSwitch], about: Callable[[State, Id], str], hooks: Mapping[Moment, Hook]
) -> Mechanic:
    def offer(view: View, ship: Id) -> Iterator[Offer]:
        if view.has(ship, CarriesCloak):
            label, order = "Uncloak" if view.has(ship, Cloaked) else "Cloak", only(switch(ship))
            words = f"{about(view, ship)} It is switched only as an activation's first order."
            yield Offer(
                view,
                Group.CLOAK,
                label,
                "cloak",
                Pick.NOTHING,
                order,
                words,
                "first order",
                before_move=True,
            )

    return Mechanic((switch,), {Group.CLOAK: offer}, hooks, suspects=_suspects)
