"""What a fleet may do between battles, described so that one screen and one bot serve all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from components.hexes import Hex
from components.identity import Id
from components.ship_file import ShipFile
from components.voyage import Job
from systems.voyage.data import WareGroup


class PortTab(StrEnum):
    """Where an option is offered."""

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
    ANSWER = auto()  # to an event
    WAIT = auto()
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class VoyageOption:
    """One thing that the fleet may do, with all that a player is told of it beforehand."""

    tab: PortTab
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
    heading: str = ""  # options with one heading are alternatives, and are shown as one
    ware: str = ""
    job: Job | None = None
    timed: bool = False  # it pays, and lets the time pass, by itself
    automatic: bool = False  # there is no reason to refuse it, so it is taken unasked
    caught: Hex | None = None  # where the rival will catch the fleet
    group: WareGroup | None = None
    outcome: ShipFile | None = None  # the ship as it would be
    effects: Mapping[str, float] = field(default_factory=dict)  # an answer's, on average
