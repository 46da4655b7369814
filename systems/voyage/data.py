"""What every voyage reads from `data/`, and what its rules ask of the catalogue."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Protocol

from components.identity import Id
from components.ship_file import CrewEntry, ShipFile
from components.voyage import JobKind, SiteKind
from systems.core.state import Change


class Strict:
    """A table of a `voyage.toml`, in which an unknown key is an error."""

    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}


@dataclass(frozen=True)
class JobTerms(Strict):
    weight: int
    pay: tuple[int, int]
    threat: tuple[int, int] = (0, 0)  # percent of the fleet's first points
    load: tuple[int, int] = (0, 0)
    returns: tuple[int, ...] = (100,)  # percent of the pay, by the face of a die


@dataclass(frozen=True, kw_only=True)
class Prices(Strict):
    purse: int
    hire: int
    crate: int
    prize_per_10_points: int
    treatment: int = 0
    last_contract: int = 0


@dataclass(frozen=True, kw_only=True)
class Hours(Strict):
    repair: int
    survey: int
    shore_leave: int = 0


@dataclass(frozen=True, kw_only=True)
class Limits(Strict):
    board: int
    failures: int
    ships: int
    foes: int
    rounds: int
    ambush_in: int
    ambush_threat: int
    growth: int
    stock_percent: int
    resale_percent: int
    jobs: int | None = None  # before the last contract is offered, if there is one
    last_threat: int = 0
    season: int | None = None  # days


@dataclass(frozen=True, kw_only=True)
class VoyageData(Strict):
    currency: str
    jobs: Mapping[JobKind, JobTerms]
    prices: Prices
    hours: Hours
    limits: Limits
    wares: Mapping[str, Mapping[str, int]]  # prices, by the list in a ship's file and then by id
    recruits: Mapping[str, CrewEntry]
    places: Mapping[SiteKind, int]  # how common each is
    names: tuple[str, ...]
    crew_names: tuple[str, ...]
    foes: Mapping[str, int]  # with their costs

    def money(self, amount: int) -> str:
        return self.currency.format(amount)


class Foe(StrEnum):
    """Those that have a part of their own, and so are never picked at random."""

    FREIGHTER = "freighter"
    SNARE = "snare"


class Ware(NamedTuple):
    slot: str  # the list in a ship's file that it goes in
    kind: str
    name: str
    about: str
    icon: str


class ShipBuilder(Protocol):
    def wares(self, file: ShipFile) -> Sequence[Ware]: ...

    def fault(self, file: ShipFile) -> str | None:
        """Why it is not a legal ship."""

    def build(self, ship: Id, file: ShipFile) -> Iterable[Change]: ...
