"""Placing ships in their zones before the first round. Each is activated, and then placed."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.hexes import Hex
from components.identity import Allegiance, Craft, Id
from components.map import HexMap, Position
from components.turns import Deploying
from systems.core.events import Event, Namer
from systems.core.fleets import fighting, on_map
from systems.core.mechanic import Mechanic
from systems.core.offers import Choice, Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.table import Table
from systems.core.view import View
from systems.movement.moves import occupy
from systems.rounds.activations import pass_deployment


@dataclass(frozen=True)
class Deployed(Event):
    label: str

    notable = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} starts at {self.label}"


@dataclass(frozen=True)
class Deploy(Order):
    where: Hex

    deploys = True
    counts_as_first = False

    def refusal(self, view: View) -> str | None:
        if self.where == view.get(self.ship, Position).hex:
            return None
        if self.where not in view.get(self.ship, Deploying).zone:
            return "Only in its zone"
        others = (it for it in fighting(view) if on_map(view, it))
        taken = any(view.get(it, Position).hex == self.where for it in others)
        return "Another ship is there" if taken else None

    def resolve(self, table: Table) -> None:
        here = table.get(self.ship, Position)
        if self.where != here.hex:
            occupy(table, self.ship, self.where, here.facing)
            for craft, launched in table.each(Craft):
                if launched.owner == self.ship and on_map(table, craft):
                    table.update(craft, Position, hex=self.where)
        table.drop(self.ship, Deploying)
        table.emit(Deployed(self.ship, table.one(HexMap).label(self.where)))
        pass_deployment(table)


@dataclass(frozen=True)
class KeepPlaces(Order):
    """Every ship that its side has yet to place starts where it stands."""

    deploys = True
    counts_as_first = False

    def refusal(self, view: View) -> str | None:
        return None

    def resolve(self, table: Table) -> None:
        side = table.get(self.ship, Allegiance).side
        for ship, _ in table.each(Deploying):
            if table.get(ship, Allegiance).side == side:
                table.drop(ship, Deploying)
        pass_deployment(table)


def _offer_places(view: View, ship: Id) -> Iterator[Offer]:
    if deploying := view.find(ship, Deploying):
        hexes = [*dict.fromkeys((view.get(ship, Position).hex, *sorted(deploying.zone)))]
        label = view.one(HexMap).label

        def places() -> Iterator[Choice]:
            return (Choice(Deploy(ship, where), label(where), where) for where in hexes)

        about = "Teams take turns to place one ship in its zone."
        yield Offer(view, Group.DEPLOY, "Place", "move", Pick.HEX, places, about)


def _offer_keeping(view: View, ship: Id) -> Iterator[Offer]:
    if view.has(ship, Deploying):
        about = "The ships that you have not placed start where they stand."
        keep = only(KeepPlaces(ship))
        yield Offer(view, Group.READY, "Start as placed", "check", Pick.NOTHING, keep, about)


DEPLOYMENT = Mechanic(
    orders=(Deploy, KeepPlaces), offers={Group.DEPLOY: _offer_places, Group.READY: _offer_keeping}
)
