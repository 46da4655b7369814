"""The seams: what a mechanic gives the engine, and what a rulebook is made of."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from components.hexes import Hex
from components.identity import Id
from systems.core.offers import Group, Offer
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View

if TYPE_CHECKING:
    from systems.attacks.gunnery import Gunnery
    from systems.movement.helm import Helm


class Moment(Enum):
    __hash__ = object.__hash__

    FITTED = auto()  # the ship is made ready, with no dice, even outside a battle
    BATTLE_START = auto()
    ACTIVATION_START = auto()  # rolls no dice, so that previews can look past it
    COMMITTED = auto()  # straight after it, and only in earnest
    STEPPED = auto()  # before the step is reported
    ARRIVED = auto()  # after it
    CONDITION_CHANGED = auto()
    ORDER_RESOLVED = auto()
    ACTIVATION_END = auto()
    ROUND_END = auto()
    LOST = auto()
    STOWED = auto()  # taken into another ship, outside its own activation
    CONJECTURED = auto()  # a position is being made from a view, which lacks the secrets
    ROUND_OVER = auto()  # this and the next are announced once, for the battle as a whole
    BATTLE_OVER = auto()


class Stat(NamedTuple):
    """A headline figure on a ship's sheet."""

    label: str
    value: str
    about: str


class Notice(NamedTuple):
    """A passing state of a ship that its captain should know about."""

    icon: str
    text: str
    about: str


class Peril(NamedTuple):
    """Hexes in which a ship stands to be hurt by something other than gunfire."""

    hexes: Collection[Hex]
    words: str
    wear: float  # to expect
    source: Id | None = None  # with none it is terrain, which bites on each entry


class Senses(NamedTuple):
    scan: int  # AU into a nebula
    sight: int  # AU through fog
    shared: bool = True  # with its team
    pierce: int = 0  # AU through a cloak
    open_space: bool = True  # it sees all of it, unless there is fog


Hook = Callable[[Table, Id], None]
OfferSource = Callable[[View, Id], Iterable[Offer]]


@dataclass(frozen=True, eq=False)
class Mechanic:
    orders: tuple[type[Order], ...] = ()
    offers: Mapping[Group, OfferSource] = field(default_factory=dict)
    hooks: Mapping[Moment, Hook] = field(default_factory=dict)
    readout: Callable[[State, Id], Iterable[Stat | Notice]] | None = None
    # Flies the ordnance that is aimed at a ship.
    ordnance: Hook | None = None
    perils: Callable[[State, Id], Iterable[Peril]] | None = None
    # Whether, by what a team knows, one of the mechanic's hidden things may be anywhere at all.
    suspects: Callable[[View], bool] | None = None


@dataclass(frozen=True, eq=False)
class Rulebook:
    """Mechanics act on each moment in the order that they are listed."""

    id: str
    mechanics: tuple[Mechanic, ...]
    helm: "Helm"
    gunnery: "Gunnery[Any]"
    senses: Callable[[State, Id], Senses]

    @cached_property
    def orders(self) -> frozenset[type[Order]]:
        return frozenset(order for mechanic in self.mechanics for order in mechanic.orders)

    @cached_property
    def offers(self) -> Mapping[Group, list[OfferSource]]:
        return {g: [m.offers[g] for m in self.mechanics if g in m.offers] for g in Group}

    @cached_property
    def hooks(self) -> Mapping[Moment, list[Hook]]:
        return {at: [m.hooks[at] for m in self.mechanics if at in m.hooks] for at in Moment}

    def may_find_by_moving(self, view: View) -> bool:
        return any(mechanic.suspects(view) for mechanic in self.mechanics if mechanic.suspects)

    def readout(self, state: State, ship: Id) -> list[Stat | Notice]:
        return [line for m in self.mechanics if m.readout for line in m.readout(state, ship)]

    def perils(self, state: State, ship: Id) -> list[Peril]:
        return [peril for m in self.mechanics if m.perils for peril in m.perils(state, ship)]

    def ordnance(self, table: Table, ship: Id) -> None:
        for mechanic in self.mechanics:
            if mechanic.ordnance:
                mechanic.ordnance(table, ship)
