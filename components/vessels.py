"""A ship that is described by its class, its hold and its faults."""

from dataclasses import dataclass
from enum import StrEnum

from components.identity import Id


@dataclass(frozen=True, slots=True)
class Drive:
    speed: int
    floating: bool = False


class Fault(StrEnum):
    ENGINES = "engines"
    SENSORS = "sensors"
    EMITTER = "shield emitter"
    GRID = "power grid"
    COMMUNICATIONS = "communications"


@dataclass(frozen=True, slots=True)
class Faults:
    present: tuple[Fault, ...] = ()
    patched: tuple[Fault, ...] = ()  # until the battle ends


class Load(StrEnum):
    WEAPON = "weapon"
    MED_BAY = "med bay"
    CARGO = "cargo"
    ORE = "ore"
    CRAFT = "craft"


@dataclass(frozen=True, slots=True)
class Stowed:
    load: Load
    slots: int = 1
    entity: Id | None = None  # the weapon, or the craft whose berth this is


@dataclass(frozen=True, slots=True)
class Hold:
    slots: int
    contents: tuple[Stowed, ...] = ()
    launched: bool = False  # in this activation


@dataclass(frozen=True, slots=True)
class Upgrade:
    name: str
    about: str


@dataclass(frozen=True, slots=True)
class Upgrades:
    fitted: tuple[Upgrade, ...]
    med_bay: bool = False


@dataclass(frozen=True, slots=True)
class Tender:
    """A small craft that is crewed from another ship."""

    mother: Id


@dataclass(frozen=True, slots=True)
class Shuttle:
    """Boards through shields from the same hex."""
