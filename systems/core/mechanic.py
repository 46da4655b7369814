"""What one mechanic gives the engine, and asking all of a rulebook's at once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from components.hexes import Hex
from components.identity import Id
from systems.core.moments import Moment
from systems.core.offers import Group, Offer
from systems.core.orders import Order
from systems.core.state import State, derived
from systems.core.table import Table
from systems.core.view import View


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

    hexes: frozenset[Hex]
    words: str
    wear: float  # to expect
    source: Id | None = None  # with none it is terrain, which bites on each entry
    once: bool = False  # or only on the first, as a mine does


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


def _mechanics(state: State) -> Sequence[Mechanic]:
    return state.rules.mechanics


def may_find_by_moving(view: View) -> bool:
    return any(mechanic.suspects(view) for mechanic in _mechanics(view) if mechanic.suspects)


def readout_of(state: State, ship: Id) -> list[Stat | Notice]:
    return [line for it in _mechanics(state) if it.readout for line in it.readout(state, ship)]


def perils_of(state: State, ship: Id) -> list[Peril]:
    return [peril for it in _mechanics(state) if it.perils for peril in it.perils(state, ship)]


@derived
def round_end_perils(state: State, ship: Id) -> tuple[Peril, ...]:
    """Those that strike a ship where it stands, and not as it passes."""
    return tuple(it for it in perils_of(state, ship) if it.source)


def fly_ordnance(table: Table, ship: Id) -> None:
    for mechanic in _mechanics(table):
        if mechanic.ordnance:
            mechanic.ordnance(table, ship)
