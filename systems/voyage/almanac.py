"""A rulebook's prices, times and jobs, and what the rules ask of the catalogue."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from components.identity import Id
from components.voyages import Errand, Expedition, Place
from systems.core.state import Change

File = dict[str, Any]  # a ship's file


@dataclass(frozen=True)
class Terms:
    weight: int
    pay: tuple[int, int]
    threat: tuple[int, int] = (0, 0)  # percent of the fleet's first points
    load: tuple[int, int] = (0, 0)
    returns: tuple[int, ...] = (100,)  # percent of the pay, by the face of a die


@dataclass(frozen=True)
class Almanac:
    currency: str
    jobs: Mapping[Errand, Terms]
    prices: Mapping[str, int]
    hours: Mapping[str, int]
    limits: Mapping[str, int]
    wares: Mapping[str, Mapping[str, int]]  # prices, by the list in a ship's file and then by id
    recruits: Mapping[str, File]
    places: Mapping[Place, int]  # how common each is
    names: tuple[str, ...]
    crew_names: tuple[str, ...]
    foes: Mapping[str, int]  # with their costs
    missions: Mapping[str, Expedition] = field(default_factory=dict)
    gear: Mapping[str, str] = field(default_factory=dict)
    flaws: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # with what stays

    def money(self, amount: int) -> str:
        return self.currency.format(amount)


class Ware(NamedTuple):
    key: str  # the list in a ship's file that it goes in
    kind: str
    name: str
    about: str
    icon: str


class Wright(Protocol):
    def wares(self, file: str) -> Sequence[Ware]: ...

    def fault(self, file: str) -> str | None:
        """Why a file, as JSON, is not that of a legal ship."""

    def build(self, ship: Id, file: str) -> Iterable[Change]: ...
