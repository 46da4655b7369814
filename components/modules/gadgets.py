"""Modules that act on other ships."""

from dataclasses import dataclass

from components.identity import Id
from components.labels import Labelled


@dataclass(frozen=True, slots=True)
class ShipSpace:
    space: int


@dataclass(frozen=True, slots=True)
class Intrusion:
    """The ship whose computer a hacker has entered unnoticed."""

    target: Id | None = None


@dataclass(frozen=True, slots=True)
class Hacked:
    """The ships whose hackers are known to be inside."""

    by: tuple[Id, ...]


@dataclass(frozen=True, slots=True)
class PowerCut:
    """The systems that hackers keep from power, through the ship's next activation."""

    parts: tuple[Id, ...]
    drained: int = 0  # points that they have sent where they do nothing


@dataclass(frozen=True, slots=True)
class TractorHold:
    """The ship that a tractor beam holds."""

    ship: Id


@dataclass(frozen=True, slots=True)
class InExoPod:
    """The weapon and its gunner are outside, in an ExoPod."""

    pod: Id


@dataclass(frozen=True, slots=True)
class Sabotage:
    """The module that the ship's boarders go for."""

    module: Id


@dataclass(frozen=True, slots=True)
class DoorsLocked:
    """Until they are opened again, or the boarders have gone."""


class GravityPull(Labelled):
    SIDEWAYS = "sideways"
    HEAVY = "heavy"


@dataclass(frozen=True, slots=True)
class GravitySetting:
    """Until the ship's next activation."""

    pull: GravityPull


@dataclass(frozen=True, slots=True)
class Trimmed:
    """The thrusters add to Maneuver, until the ship's next activation."""
