"""What every voyage reads from `data/`, and what its rules ask of the catalogue."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Protocol

from components.hazards import HazardKind
from components.identity import Id
from components.ship_file import CrewEntry, ShipFile
from components.voyage import Difficulty, JobKind, SiteKind
from components.voyage_history import Talent
from systems.core.state import Change


class Strict:
    """A table of a `voyage.toml`, in which an unknown key is an error."""

    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}


@dataclass(frozen=True)
class JobTerms(Strict):
    weight: int
    pay: tuple[int, int]
    threat: tuple[int, int] = (0, 0)  # percent of the points that a fleet may set out with
    load: tuple[int, int] = (0, 0)
    returns: tuple[int, ...] = (100,)  # percent of the pay, by the face of a die
    harmful: bool = False  # to the port nearest its goal


@dataclass(frozen=True, kw_only=True)
class Prices(Strict):
    purse: int
    hire: int
    crate: int
    prize_per_10_points: int
    ship_per_10_points: int
    lot: int  # what events count money in
    last_contract: int
    treatment: int = 0
    revival: int = 0


@dataclass(frozen=True, kw_only=True)
class Hours(Strict):
    repair: int
    survey: int
    rival: int  # between its steps, which the calendar is counted in
    delay: int  # what events count time in
    shore_leave: int = 0


@dataclass(frozen=True, kw_only=True)
class Limits(Strict):
    board: int
    failures: int
    ships: int
    foes: int
    rounds: int
    siege: int
    second_wave: int
    beacon_goal: int
    ambush_in: int
    ambush_threat: int
    budget: int
    season: int  # days
    growth: int
    far_threat: int
    far_pay: int
    posting: int
    resale_percent: int
    market_percent: int
    standing: int
    standing_percent: int
    trusted: int
    event_percent: int
    event_returns: int
    deeds: int
    advances: tuple[int, ...]
    last_threat: int
    jobs: int | None = None  # before the last contract is offered, if nothing else opens it


@dataclass(frozen=True, kw_only=True)
class DifficultyTerms(Strict):
    """Each is a percentage."""

    about: str
    threat: int
    purse: int
    takings: int
    score: int


class Service(StrEnum):
    YARD = "yard work"
    SHIPS = "ships"
    CREW = "trained crew"
    MARKET = "a market"


class WareGroup(StrEnum):
    WEAPONS = "Weapons"
    DEFENCE = "Defence"
    SUPPORT = "Support"
    YARD = "Yard work"
    SHIPS = "Ships"
    SELL = "Sell"


@dataclass(frozen=True, kw_only=True)
class PortKind(Strict):
    name: str
    icon: str
    services: tuple[Service, ...]
    stock: Mapping[WareGroup, int]  # how many kinds of fitting


@dataclass(frozen=True, kw_only=True)
class Battleground(Strict):
    words: str
    map: str  # a kind of generated map
    hazard: HazardKind | None = None
    station: bool = False
    fog: bool = False


@dataclass(frozen=True, kw_only=True)
class Refit(Strict):
    """A change to a ship's file: a fitting in a slot, or so much on a figure."""

    name: str
    slot: str = ""
    kind: str = ""
    figure: str = ""
    by: int = 1

    def of(self, file: ShipFile) -> ShipFile:
        return (
            file.adding(self.slot, self.kind) if self.slot else file.adjusted(self.figure, self.by)
        )


@dataclass(frozen=True, kw_only=True)
class YardWork(Refit):
    about: str
    icon: str
    price: int
    most: int  # of the figure


@dataclass(frozen=True, kw_only=True)
class RivalRefit(Refit):
    against: tuple[str, ...] = ()  # looks of weapon. With none, it answers anything


@dataclass(frozen=True, kw_only=True)
class RivalTerms(Strict):
    title: str
    names: tuple[str, ...]
    ship_names: tuple[str, ...]
    ships: int
    takings: int
    closes: int
    chases: int
    rests: int
    bounty_percent: int
    plunder_percent: int
    least_tribute: int
    refits: Mapping[str, RivalRefit]


@dataclass(frozen=True, kw_only=True)
class EventOutcome(Strict):
    words: str = ""
    later: str = ""  # an event that it leads to
    effects: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class EventChoice(Strict):
    label: str
    words: str = ""
    needs: str = ""  # a kind of aid, or a talent in which someone has advanced
    test: Talent | None = None
    who: Talent | None = None  # whom it is about, if there is no test
    odds: int = 0  # in 6, if it is left to luck
    cost: EventOutcome = EventOutcome()  # whatever happens
    good: EventOutcome = EventOutcome()
    bad: EventOutcome = EventOutcome()


class EventCue(StrEnum):
    ARRIVAL = "arrival"
    LATER = "later"
    DEATH = "death"
    CAUGHT = "caught"


@dataclass(frozen=True, kw_only=True)
class VoyageEvent(Strict):
    title: str
    text: str
    choices: tuple[EventChoice, ...]
    cue: EventCue = EventCue.ARRIVAL
    at: tuple[SiteKind, ...] = tuple(SiteKind)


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
    foe_files: Mapping[str, ShipFile]
    ships: Mapping[str, ShipFile]  # those that a yard may sell
    ship_names: tuple[str, ...]
    groups: Mapping[WareGroup, tuple[str, ...]]  # any other fitting is support
    essentials: tuple[str, ...] = ()  # every port has these, for a ship that lacks them
    singles: tuple[tuple[str, ...], ...] = ()  # in each, one adds nothing to itself or a later one
    yard: Mapping[str, YardWork]
    ports: tuple[PortKind, ...]  # home first
    terrain: Mapping[SiteKind, tuple[Battleground, ...]]
    difficulties: Mapping[Difficulty, DifficultyTerms]
    rival: RivalTerms
    events: Mapping[str, VoyageEvent]
    aids: Mapping[str, tuple[str, ...]]  # the fittings and quirks that open an event's choices
    gift: Refit  # the weapon that an event gives
    score: Mapping[str, int]

    def money(self, amount: int) -> str:
        return self.currency.format(amount)


class Foe(StrEnum):
    """Those that have a part of their own, and so are never picked at random."""

    FREIGHTER = "freighter"
    SNARE = "snare"
    FLAGSHIP = "flagship"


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

    def cost(self, file: ShipFile) -> int: ...

    def build(self, ship: Id, file: ShipFile) -> Iterable[Change]: ...
