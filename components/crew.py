"""People who work stations."""

from dataclasses import dataclass

from components.identity import Id


@dataclass(frozen=True, slots=True)
class Crew:
    members: tuple[Id, ...]


@dataclass(frozen=True, slots=True)
class Skills:
    pilot: int = 0
    tech: int = 0
    attack: int = 0


@dataclass(frozen=True, slots=True)
class Health:
    points: int
    maximum: int


@dataclass(frozen=True, slots=True)
class Duty:
    station: Id | None = None
    worked: bool = False  # has used the station in this activation
    away: bool = False  # does nothing more until the ship's next activation
    winded: bool = False  # at the station, but too short of air to work it
    shared: int = 0  # of the attack modifier, given to weapons in this activation
    reposted: bool = False  # has changed posts in this activation


@dataclass(frozen=True, slots=True)
class Seats:
    """The module is a station for this many."""

    number: int
