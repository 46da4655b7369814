"""The time between battles: a sector, its jobs, and how a fleet is getting on."""

from dataclasses import dataclass
from enum import StrEnum

from components.departments import Skill
from components.dice import Roll
from components.hexes import Hex
from components.identity import Id


class Place(StrEnum):
    PORT = "port"
    PLANET = "planet"
    GIANT = "gas giant"
    RELAY = "relay"
    BELT = "asteroid belt"
    SPACE = "open space"


@dataclass(frozen=True, slots=True)
class Site:
    hex: Hex
    place: Place
    name: str
    gravity: int = 0  # low, standard or high
    market: int = 0  # how far its price for goods is from the usual


@dataclass(frozen=True, slots=True)
class Sector:
    seed: int
    sites: tuple[Site, ...]


@dataclass(frozen=True, slots=True)
class Whereabouts:
    hex: Hex
    hour: int = 0
    landed: bool = False


@dataclass(frozen=True, slots=True)
class Soundings:
    """Hexes whose ambush has been rolled for ahead of time."""

    clear: tuple[Hex, ...] = ()
    hostile: tuple[Hex, ...] = ()


@dataclass(frozen=True, slots=True)
class Purse:
    money: int


@dataclass(frozen=True, slots=True)
class Squadron:
    ships: tuple[Id, ...]
    standard: int  # the points that it set out with, which its enemies are measured by


@dataclass(frozen=True, slots=True)
class Captain:
    name: str


@dataclass(frozen=True, slots=True)
class Career:
    done: int = 0
    failed: int = 0
    battles: int = 0


class Errand(StrEnum):
    BOUNTY = "bounty"
    ESCORT = "escort"
    SALVAGE = "salvage"
    CARGO = "cargo"
    CONTRABAND = "contraband"
    PASSENGERS = "passengers"
    SURVEY = "survey"
    AWAY = "away"

    @property
    def delivery(self) -> bool:
        return self in (Errand.CARGO, Errand.CONTRABAND, Errand.PASSENGERS)


@dataclass(frozen=True, slots=True)
class Posted:
    """A job, as a board shows it."""

    errand: Errand
    title: str
    port: Hex
    goal: Hex
    pay: int
    foes: tuple[str, ...] = ()
    load: int = 0  # crates or passengers
    mission: str = ""
    haggled: bool = False
    last: bool = False


@dataclass(frozen=True, slots=True)
class Boards:
    jobs: tuple[Posted, ...]


@dataclass(frozen=True, slots=True)
class Contract:
    job: Posted
    carrier: Id | None = None  # of its load


@dataclass(frozen=True, slots=True)
class Encounter:
    """A battle that must be fought before anything else is done."""

    title: str
    foes: tuple[str, ...]
    errand: Errand | None = None  # None for an ambush


@dataclass(frozen=True, slots=True)
class Prize:
    name: str
    file: str
    cost: int


@dataclass(frozen=True, slots=True)
class Spoils:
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
class Landfall:
    """The voyage is over."""

    won: bool
    words: str


@dataclass(frozen=True, slots=True)
class Debt:
    owed: int
    months: int = 0  # that have fallen due
    arrears: int = 0
    withheld: bool = False
    doubled: bool = False


@dataclass(frozen=True, slots=True)
class Rations:
    """Days for one person that have been used since the last port."""

    used: int = 0


@dataclass(frozen=True, slots=True)
class Improvements:
    """The scores that have been raised on a ship, once for each time."""

    stats: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Unshipped:
    """The ship's shuttle has been lost."""


@dataclass(frozen=True, slots=True)
class Frozen:
    """The mortally hurt who are in a ship's cryogenics, by name."""

    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Schooled:
    """The ship has had its training for now: until this many jobs have been finished."""

    until: int


@dataclass(frozen=True, slots=True)
class Endurance:
    fuel: int  # hexes
    most_fuel: int
    food: int  # hexes of floating


@dataclass(frozen=True, slots=True)
class Reward:
    """An upgrade has been earned, and has yet to be chosen."""


@dataclass(frozen=True, slots=True)
class Locker:
    """Extra equipment for away missions."""

    gear: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Approach:
    """One way to deal with a stage of an away mission."""

    label: str
    skill: Skill
    gear: str = ""  # the equipment that helps
    hurts: bool = False  # a failure disables someone
    patrol: bool = False  # it is a fight, crew against crew


@dataclass(frozen=True, slots=True)
class Leg:
    words: str
    approaches: tuple[Approach, ...]


@dataclass(frozen=True, slots=True)
class Expedition:
    title: str
    legs: tuple[Leg, ...]


@dataclass(frozen=True, slots=True)
class Landing:
    mission: Expedition
    party: tuple[Id, ...]
    gear: tuple[str, ...] = ()
    results: tuple[bool, ...] | None = None  # None until the party has gone down
