"""Where a voyage's rules act, and the seam through which each adds to it."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from components.departments import Departments
from components.hexes import Hex
from components.identity import BATTLE, Id, Name, Pedigree
from components.voyages import (
    Contract,
    Landfall,
    Logbook,
    LogLine,
    Place,
    Posted,
    Purse,
    Sector,
    Site,
    Squadron,
    Whereabouts,
)
from systems.core.chance import Roller
from systems.core.rulebook import Notice, Stat
from systems.core.state import Change, State, Store, derived
from systems.core.table import Table
from systems.crew.departments import hands
from systems.crew.roster import standing
from systems.voyage.almanac import Almanac, File, Ware, Wright

DAY = 24


class Counter(StrEnum):
    """Where a deal is offered."""

    NOW = "Now"
    COURSE = "Course"
    JOBS = "Jobs"
    REPAIR = "Repair"
    OUTFIT = "Outfit"
    CREW = "Crew"
    TRADE = "Trade"


class Purpose(Enum):
    TRAVEL = auto()
    JOB = auto()
    ADVANCE = auto()  # the job in hand, or the voyage itself
    MEND = auto()
    SUPPLY = auto()
    GAIN = auto()  # money, from what is of no other use
    IMPROVE = auto()
    SACRIFICE = auto()  # something of use, for money or for the means to move
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Deal:
    """One thing that the fleet may do, with all that a player is told of it beforehand."""

    counter: Counter
    purpose: Purpose
    label: str
    icon: str
    about: str
    resolve: Callable[[], object]
    price: int = 0  # below 0, it pays
    hours: int = 0
    odds: str = ""
    chance: float = 1  # that it goes well
    obstacle: str | None = None
    warning: str = ""
    ashore: bool = False  # it needs a port
    ship: Id | None = None
    where: Hex | None = None
    heading: str = ""  # deals with one heading are alternatives, and are shown as one
    ware: str = ""
    job: Posted | None = None
    timed: bool = False  # it pays, and lets the time pass, by itself


class Aftermath(NamedTuple):
    field: State  # the whole truth as the battle ended
    ships: Mapping[Id, Id]  # those that fought, with their ids there
    won: bool
    living: Collection[str]  # the names of those who went into it


@dataclass(frozen=True)
class Custom:
    """One mechanic of the time between battles."""

    deals: Callable[["Cruise"], Iterable[Deal]] | None = None
    begin: Callable[["Cruise"], None] | None = None
    time: Callable[["Cruise", int], None] | None = None  # after so many hours
    bar: Callable[["Cruise", Posted], str | None] | None = None  # why a job cannot be taken
    veto: Callable[["Cruise", Id, Ware], str | None] | None = None  # why a ship cannot buy that
    caution: Callable[["Cruise", Posted], str | None] | None = None
    hears: Callable[["Cruise"], Iterable[Hex]] | None = None  # ports whose boards can be read
    loaded: Callable[["Cruise", Contract], None] | None = None
    unloaded: Callable[["Cruise", Contract], None] | None = None
    job_done: Callable[["Cruise"], None] | None = None
    handicaps: Callable[["Cruise"], Iterable[Change]] | None = None  # for the coming battle
    after_battle: Callable[["Cruise", Aftermath], None] | None = None
    stats: Callable[["Cruise"], Iterable[Stat]] | None = None
    notices: Callable[["Cruise", Id], Iterable[Notice]] | None = None


class Cruise(Table):
    def __init__(
        self,
        store: Store,
        dice: Roller,
        almanac: Almanac,
        wright: Wright,
        customs: tuple[Custom, ...],
    ) -> None:
        super().__init__(store, dice)
        self.almanac, self.wright, self.customs, self._dice = almanac, wright, customs, dice

    def note(self, text: str) -> None:
        """A line of the log, with the dice that were rolled since the last."""
        line = LogLine(self.one(Whereabouts).hour, self.money, text, self._dice.collect())
        self.put(BATTLE, Logbook((*self.one(Logbook).lines, line)))

    @property
    def ships(self) -> tuple[Id, ...]:
        return self.one(Squadron).ships

    @property
    def money(self) -> int:
        return self.one(Purse).money

    def earn(self, amount: int) -> None:
        self.put(BATTLE, Purse(max(0, self.money + amount)))

    @property
    def sites(self) -> dict[Hex, Site]:
        return _by_hex(self)

    @property
    def here(self) -> Site:
        return self.sites[self.one(Whereabouts).hex]

    @property
    def in_port(self) -> bool:
        return self.here.place is Place.PORT

    @property
    def contract(self) -> Contract | None:
        return self.find(BATTLE, Contract)

    def file(self, ship: Id) -> File:
        """A copy, to read or to change."""
        file: File = json.loads(self.get(ship, Pedigree).file)
        return file

    def fitted(self, ship: Id, kind: str) -> int:
        """How many of this the ship's file lists."""
        return _listed(self, ship).count(kind)

    def with_any(self, *kinds: str) -> list[Id]:
        return [ship for ship in self.ships if any(self.fitted(ship, kind) for kind in kinds)]

    def people(self, ship: Id) -> list[Id]:
        return living(self, ship)

    def parts(self, ship: Id) -> Iterator[Id]:
        return (part for part, _ in self.each(Name) if part.startswith(f"{ship}/"))

    def end(self, won: bool, words: str) -> None:
        if not self.has(BATTLE, Landfall):
            self.put(BATTLE, Landfall(won, words))
            self.note(words)

    def pass_time(self, hours: int) -> None:
        self.update(BATTLE, Whereabouts, hour=self.one(Whereabouts).hour + hours)
        for custom in self.customs if hours else ():
            if custom.time:
                custom.time(self, hours)


def living(state: State, ship: Id) -> list[Id]:
    return hands(state, ship) if state.has(ship, Departments) else standing(state, ship)


def kind_of(entry: str | File) -> str:
    """Of an entry in one of a file's lists."""
    return entry if isinstance(entry, str) else entry.get("kind", "")


@derived
def _by_hex(state: State) -> dict[Hex, Site]:
    return {site.hex: site for site in state.one(Sector).sites}


@derived
def _listed(state: State, ship: Id) -> list[str]:
    lists = (
        it for it in json.loads(state.get(ship, Pedigree).file).values() if isinstance(it, list)
    )
    return [kind_of(entry) for entries in lists for entry in entries]


def duration(hours: int) -> str:
    number, unit = (hours // DAY, "day") if hours >= DAY and not hours % DAY else (hours, "hour")
    return counted(number, unit)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
