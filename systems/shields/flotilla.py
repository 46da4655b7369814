"""The Shields roll, and switching the shields off."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.flotilla.departments import Skill
from components.flotilla.ship import Fault
from components.identity import Id
from components.shields import ShieldPool
from components.turns import OrdersGiven
from systems.core.events import Event, Namer
from systems.core.mechanic import Mechanic, Notice, Stat
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.flotilla.dice_pools_and_stress import DepartmentRoll, RollOffer, has_fault


@dataclass(frozen=True)
class Brace(DepartmentRoll):
    skill = Skill.SHIELDS

    def obstacle(self, state: State) -> str | None:
        shields = state.get(self.ship, ShieldPool)
        if not shields.maximum:
            return "It has no shields"
        if has_fault(state, self.ship, Fault.EMITTER):
            return "The emitter is damaged"
        return "The shields are off" if shields.off else None

    def succeed(self, table: Table, successes: int) -> str:
        table.update(
            self.ship, ShieldPool, braced=table.get(self.ship, ShieldPool).braced + successes
        )
        return f"stops {successes}"


@dataclass(frozen=True)
class ShieldsSwitched(Event):
    off: bool

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} switches its shields {'off' if self.off else 'on'}"


@dataclass(frozen=True)
class SwitchShields(Order):
    def refusal(self, view: View) -> str | None:
        return "Only as an activation's first order" if view.has(self.ship, OrdersGiven) else None

    def resolve(self, table: Table) -> None:
        off = not table.get(self.ship, ShieldPool).off
        table.update(self.ship, ShieldPool, off=off)
        table.announce(Moment.CONDITION_CHANGED, self.ship)
        table.emit(ShieldsSwitched(self.ship, off))


def _offer_switch(view: View, ship: Id) -> Iterator[Offer]:
    about = (
        "Shields that are off stop nothing. A stealth field needs them off, and the engines too."
    )
    label = f"Switch shields {'on' if view.get(ship, ShieldPool).off else 'off'}"
    yield Offer(
        view, Group.SWITCH, label, "shields", Pick.NOTHING, only(SwitchShields(ship)), about
    )


def _readout(state: State, ship: Id) -> Iterator[Stat | Notice]:
    shields = state.get(ship, ShieldPool)
    about = "They take damage before the hull does, and do not recover in battle."
    yield Stat("Shields", "off" if shields.off else f"{shields.points}/{shields.maximum}", about)
    if shields.braced:
        about = "This much damage is stopped before the ship's next activation."
        yield Notice("shields", f"Braced {shields.braced}", about)


_BRACE = RollOffer(
    Brace,
    Group.SHIELDS,
    "Shields",
    "shields",
    "Each success stops 1 damage before the ship's next activation.",
)
SHIELD_POOL = Mechanic(
    orders=(Brace, SwitchShields),
    offers={Group.SHIELDS: _BRACE, Group.SWITCH: _offer_switch},
    hooks={Moment.ACTIVATION_START: lambda table, ship: table.update(ship, ShieldPool, braced=0)},
    readout=_readout,
)
