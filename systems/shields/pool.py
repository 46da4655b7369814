"""Shields that soak up damage until they are spent."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from components.departments import Department
from components.identity import Id
from components.shields import ShieldPool
from systems.core.events import Event, Namer
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.rulebook import Mechanic, Moment, Notice, Stat
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.departments import count_roll, pool_of, roll_refusal, stress


def absorb(shields: ShieldPool, damage: int) -> tuple[ShieldPool, int]:
    """The shields after a hit, and the damage that gets past them."""
    stopped = min(damage, shields.braced)
    soaked = min(damage - stopped, shields.points)
    after = replace(shields, points=shields.points - soaked, braced=shields.braced - stopped)
    return after, damage - stopped - soaked


@dataclass(frozen=True)
class Braced(Event):
    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} works its shields"


@dataclass(frozen=True)
class Brace(Order):
    def refusal(self, view: View) -> str | None:
        return roll_refusal(view, self.ship, Department.SECURITY)

    def resolve(self, table: Table) -> None:
        tally = pool_of(table, self.ship, Department.SECURITY).roll(table.chance)
        count_roll(table, self.ship, Department.SECURITY)
        braced = table.get(self.ship, ShieldPool).braced + tally.successes
        table.update(self.ship, ShieldPool, braced=braced)
        table.emit(Braced(self.ship))
        stress(table, self.ship, Department.SECURITY, tally)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    about = "A Security roll. Each success stops 1 damage before the ship's next activation."
    detail = pool_of(view, ship, Department.SECURITY).outlook()
    yield Offer(
        view, Group.SHIELDS, "Shields", "shields", Pick.NOTHING, only(Brace(ship)), about, detail
    )


def _readout(state: State, ship: Id) -> Iterator[Stat | Notice]:
    shields = state.get(ship, ShieldPool)
    about = "They take damage before the hull does, and do not recover in battle."
    yield Stat("Shields", f"{shields.points}/{shields.maximum}", about)
    if shields.braced:
        about = "This much damage is stopped before the ship's next activation."
        yield Notice("shields", f"Braced: {shields.braced}", about)


SHIELD_POOL = Mechanic(
    orders=(Brace,),
    offers={Group.SHIELDS: _offer},
    hooks={Moment.ACTIVATION_START: lambda table, ship: table.update(ship, ShieldPool, braced=0)},
    readout=_readout,
)
