"""Shields that cut every hit, and can be directed to one side."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from components.identity import Id
from components.map import Arc
from components.modules.numbers import GunneryNumbers, PowerNumbers
from components.modules.parts import Fittings, Role
from components.modules.shields import Deflector
from components.power import Power
from systems.core.events import Event, Namer
from systems.core.fleets import enemy_ships
from systems.core.mechanic import Mechanic, Notice, Stat
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.movement.geometry import bearing_between


class ShieldState(NamedTuple):
    """A deflector as a hit meets it."""

    strength: int = 0
    arc: Arc | None = None

    def against(self, arc: Arc) -> int:
        return self.strength if self.arc in (None, arc) else 0


def _emitter(state: State, ship: Id) -> Id | None:
    return next(iter(state.get(ship, Fittings).of(Role.SHIELDS)), None)


def shield_state(state: State, ship: Id) -> ShieldState:
    """A directed shield is doubled on one arc and absent elsewhere."""
    emitter = _emitter(state, ship)
    if emitter is None:
        return ShieldState()
    shield, points = state.get(ship, Deflector), state.get(emitter, Power).points
    if shield.down_for or shield.lowered or not points:
        return ShieldState()
    strength = shield.strength + (points - 1) // state.one(PowerNumbers).per_shield_point
    factor = state.one(GunneryNumbers).directed_shield_factor if shield.arc else 1
    return ShieldState(strength * factor, shield.arc)


@dataclass(frozen=True)
class ShieldsDirected(Event):
    arc: Arc | None

    def tell(self, name: Namer) -> str:
        deed = f"directs its shields {self.arc.label}" if self.arc else "spreads its shields"
        return f"{name(self.subject)} {deed}"


@dataclass(frozen=True)
class ShieldsRestored(Event):
    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} has its shields back"


@dataclass(frozen=True)
class DirectShields(Order):
    arc: Arc | None

    def refusal(self, view: View) -> str | None:
        emitter = _emitter(view, self.ship)
        if emitter is None:
            return "It has no shields"
        shield = view.get(self.ship, Deflector)
        if not view.get(emitter, Power).points:
            return "No power"
        if shield.turned:
            return "Already set in this activation"
        return "They are set so already" if shield.arc == self.arc else None

    def resolve(self, table: Table) -> None:
        table.update(self.ship, Deflector, arc=self.arc, turned=True)
        table.emit(ShieldsDirected(self.ship, self.arc))


def _end_activation(table: Table, ship: Id) -> None:
    if table.has(ship, Deflector):
        table.update(ship, Deflector, turned=False)


def _raise(table: Table, ship: Id) -> None:
    if table.has(ship, Deflector):
        table.update(ship, Deflector, lowered=False)


def _recharge(table: Table, ship: Id) -> None:
    shield = table.find(ship, Deflector)
    if shield and shield.down_for:
        table.update(ship, Deflector, down_for=shield.down_for - 1)
        if shield.down_for == 1:
            table.emit(ShieldsRestored(ship))


def _what_it_faces(view: View, ship: Id, arc: Arc) -> str:
    foes = [it for it in enemy_ships(view, ship) if bearing_between(view, it, ship).arc is arc]
    if foes:
        return f"faces {', '.join(map(view.name, foes))}"
    return "in a shared hex" if arc in (Arc.UP, Arc.DOWN) else ""


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    if not (shield := view.find(ship, Deflector)):
        return

    def candidates() -> Iterator[Choice]:
        for arc in Arc:
            detail = partial(_what_it_faces, view, ship, arc)
            yield Choice(DirectShields(ship, arc), arc.label.capitalize(), arc, detail)
        yield Choice(DirectShields(ship, None), "All round")

    about = "Directed shields are doubled on one arc and absent on the rest. Once an activation."
    detail = shield.arc or "all round"
    yield Offer(
        view, Group.SHIELDS, "Shields", "shields", Pick.DIRECTION, candidates, about, detail
    )


def _readout(state: State, ship: Id) -> Iterator[Stat | Notice]:
    screen = shield_state(state, ship)
    where = (
        f"from its {screen.arc.label} arc, and nothing off others"
        if screen.arc
        else "from any side"
    )
    about = f"Takes this much off each hit {where}. Torpedoes ignore it."
    yield Stat(
        f"{screen.arc.label.capitalize()} shield" if screen.arc else "Shield",
        str(screen.strength),
        about,
    )
    shield = state.find(ship, Deflector)
    if shield and shield.down_for:
        about = "Flak has overloaded them. The count falls at the end of each round."
        yield Notice("shields", f"Shields down: {shield.down_for}", about)
    elif shield and shield.lowered:
        yield Notice("shields", "Shields lowered", "They stop nothing until its next activation.")


DEFLECTORS = Mechanic(
    orders=(DirectShields,),
    offers={Group.SHIELDS: _offer},
    hooks={
        Moment.ACTIVATION_START: _raise,
        Moment.ACTIVATION_END: _end_activation,
        Moment.ROUND_END: _recharge,
    },
    readout=_readout,
)
