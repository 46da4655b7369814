"""What has happened on a voyage, as its events and its logbook need to know."""

from dataclasses import dataclass

from components.hexes import Hex
from components.labels import Labelled


class Talent(Labelled):
    PILOT = "pilot"
    GUNNER = "gunner"
    TECH = "tech", "technician"
    TALK = "talk", "talker"


@dataclass(frozen=True, slots=True)
class ServiceRecord:
    name: str
    battles: int = 0
    experience: int = 0
    advances: tuple[Talent, ...] = ()
    died: int | None = None  # the hour
    grave: Hex | None = None


@dataclass(frozen=True, slots=True)
class ServiceRecords:
    """Of all who serve in the fleet, and all who have died in it."""

    all: tuple[ServiceRecord, ...] = ()


@dataclass(frozen=True, slots=True)
class FoughtBattle:
    title: str
    hex: Hex
    hour: int
    won: bool


@dataclass(frozen=True, slots=True)
class Itinerary:
    hexes: tuple[Hex, ...] = ()  # every one that the fleet has entered, in order
    battles: tuple[FoughtBattle, ...] = ()


@dataclass(frozen=True, slots=True)
class OpenEvent:
    """It must be answered before anything else is done."""

    id: str


@dataclass(frozen=True, slots=True)
class PastEvents:
    seen: tuple[str, ...] = ()
    coming: tuple[tuple[str, int], ...] = ()  # each with the hour from which it may come back
