"""Ways of being hidden, and what a team remembers."""

from dataclasses import dataclass

from components.hexes import Hex
from components.hull import Hull
from components.identity import Id
from components.map import Position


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


@dataclass(frozen=True, slots=True)
class Stealthy:
    """The ship has the means to cloak."""


@dataclass(frozen=True, slots=True)
class Cloaked:
    """Hidden from every ship that is not in its hex. It holds no objective."""


@dataclass(frozen=True, slots=True)
class LastCloaked:
    """The last round at whose end the ship was cloaked."""

    round: int


@dataclass(frozen=True, slots=True)
class Undiscovered:
    """Hidden from a team until the team discovers it."""


@dataclass(frozen=True, slots=True)
class Discoveries:
    """The buried things that a team has found."""

    found: tuple[Id, ...] = ()


@dataclass(frozen=True, slots=True)
class CarriesCloak:
    """The ship is known to carry a cloak, even while it is hidden."""

    blind: bool
    scanproof: bool = False


@dataclass(frozen=True, slots=True)
class SensorsOut:
    """With no sensors, the ship sees only what is alongside, even in open space."""


@dataclass(frozen=True, slots=True)
class CannotHide:
    """The ship cannot hide by any means."""


@dataclass(frozen=True, slots=True)
class Probe:
    """Sees for its team, and is hidden unless an enemy's sensors reach it."""

    sight: int
    goal: Hex | None = None
