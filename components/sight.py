"""What a team remembers of ships that it cannot see."""

from dataclasses import dataclass

from components.hull import Hull
from components.identity import Id
from components.space import Position


@dataclass(frozen=True, slots=True)
class Marker:
    ship: Id
    position: Position
    hull: Hull


@dataclass(frozen=True, slots=True)
class LostContacts:
    markers: tuple[Marker, ...] = ()


@dataclass(frozen=True, slots=True)
class Revealed:
    """Cannot hide until these enemy ships have activated."""

    waiting: tuple[Id, ...]
