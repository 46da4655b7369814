"""The time between battles: a sector, its jobs, and how a fleet is getting on."""

from dataclasses import dataclass

from components.dice import Roll
from components.hexes import Hex
from components.identity import Id
from components.labels import Labelled
from components.ship_file import ShipFile


class SiteKind(Labelled):
    PORT = "port"
    PLANET = "planet"
    GIANT = "gas giant"
    RELAY = "relay"
    BELT = "asteroid belt"
    SPACE = "open space"


@dataclass(frozen=True, slots=True)
class Site:
    hex: Hex
    place: SiteKind
    name: str
    gravity: int = 0  # low, standard or high
    market: int = 0  # how far its price for goods is from the usual


@dataclass(frozen=True, slots=True)
class Sector:
    seed: int
    sites: tuple[Site, ...]


@dataclass(frozen=True, slots=True)
class FleetLocation:
    hex: Hex
    hour: int = 0
    landed: bool = False


@dataclass(frozen=True, slots=True)
class ScoutedHexes:
    """Hexes whose ambush has been rolled for ahead of time."""

    clear: tuple[Hex, ...] = ()
    hostile: tuple[Hex, ...] = ()


@dataclass(frozen=True, slots=True)
class Purse:
    money: int


@dataclass(frozen=True, slots=True)
class Fleet:
    ships: tuple[Id, ...]
    standard: int  # the points that it could set out with, which its enemies are measured by


@dataclass(frozen=True, slots=True)
class Captain:
    name: str


@dataclass(frozen=True, slots=True)
class JobRecord:
    done: int = 0
    failed: int = 0
    battles: int = 0


class JobKind(Labelled):
    BOUNTY = "bounty"
    ESCORT = "escort"
    SALVAGE = "salvage"
    CARGO = "cargo"
    CONTRABAND = "contraband"
    PASSENGERS = "passengers"
    SURVEY = "survey"
    AWAY = "away"
    CLAIM = "claim"
    BLOCKADE = "blockade"
    DEFENCE = "defence"
    FINALE = "finale"

    @property
    def delivery(self) -> bool:
        return self in (JobKind.CARGO, JobKind.CONTRABAND, JobKind.PASSENGERS)


@dataclass(frozen=True, slots=True)
class Job:
    """A job, as a board shows it."""

    kind: JobKind
    title: str
    port: Hex
    goal: Hex
    pay: int
    foes: tuple[str, ...] = ()
    load: int = 0  # crates or passengers
    mission: str = ""
    haggled: bool = False
    last: bool = False
    threat: int = 0  # what its foes are picked by, again and again while it is on a board
    harms: Hex | None = None  # a port


@dataclass(frozen=True, slots=True)
class JobBoards:
    jobs: tuple[Job, ...]


@dataclass(frozen=True, slots=True)
class Contract:
    job: Job
    carrier: Id | None = None  # of its load


@dataclass(frozen=True, slots=True)
class Encounter:
    """A battle that must be fought before anything else is done."""

    title: str
    foes: tuple[str, ...]
    kind: JobKind | None = None  # None for an ambush
    rival: bool = False  # its ships are there too


@dataclass(frozen=True, slots=True)
class Prize:
    name: str
    file: ShipFile
    cost: int


@dataclass(frozen=True, slots=True)
class Loot:
    crates: int = 0
    captives: int = 0
    prizes: tuple[Prize, ...] = ()


@dataclass(frozen=True, slots=True)
class LogLine:
    hour: int
    money: int
    text: str
    rolls: tuple[Roll, ...] = ()


@dataclass(frozen=True, slots=True)
class Logbook:
    lines: tuple[LogLine, ...] = ()


@dataclass(frozen=True, slots=True)
class VoyageEnding:
    """The voyage is over."""

    won: bool
    words: str


class Difficulty(Labelled):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class VoyageTerms:
    difficulty: Difficulty = Difficulty.NORMAL
    began: int = 0  # the hour from which the season runs and enemies grow


@dataclass(frozen=True, slots=True)
class Standings:
    """What each port thinks of the fleet, if anything."""

    ports: tuple[tuple[Hex, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Frozen:
    """The mortally hurt whom a ship keeps cold, by name."""

    names: tuple[str, ...] = ()
