"""What is left adrift: cargo, and people."""

from dataclasses import dataclass

from components.hexes import Hex
from components.identity import Id


@dataclass(frozen=True, slots=True)
class Salvage:
    """Crates on the map. A hex is listed once for each."""

    crates: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Castaways:
    members: tuple[Id, ...]
    safe: bool  # they count as saved even if nobody picks them up


@dataclass(frozen=True, slots=True)
class Survivors:
    """What became of a lost ship's crew."""

    crew: int
    escaped: int = 0
    saved: int = 0  # of those that escaped
