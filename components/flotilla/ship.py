"""A ship that is described by its class, its hold and its faults."""

from dataclasses import dataclass

from components.equipment import Upgrade
from components.identity import Id
from components.labels import Labelled


@dataclass(frozen=True, slots=True)
class Drive:
    speed: int
    floating: bool = False


class Fault(Labelled):
    ENGINES = "engines"
    SENSORS = "sensors"
    EMITTER = "shield emitter"
    GRID = "power grid"
    COMMUNICATIONS = "communications"


@dataclass(frozen=True, slots=True)
class Faults:
    present: tuple[Fault, ...] = ()
    patched: tuple[Fault, ...] = ()  # until the battle ends


class Load(Labelled):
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
class CargoHold:
    slots: int
    contents: tuple[Stowed, ...] = ()
    launched: bool = False  # in this activation


@dataclass(frozen=True, slots=True)
class Upgrades:
    fitted: tuple[Upgrade, ...]
    med_bay: bool = False


@dataclass(frozen=True, slots=True)
class Shuttle:
    """Boards through shields from the same hex."""


@dataclass(frozen=True, slots=True)
class FuelBurned:
    """By a shuttle, since it left its ship."""

    distance: int
