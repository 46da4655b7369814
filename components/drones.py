"""What each kind of drone does."""

from dataclasses import dataclass

from components.identity import Id


@dataclass(frozen=True, slots=True)
class Flier:
    """A drone that works outside its ship."""

    speed: int
    silhouette: str


@dataclass(frozen=True, slots=True)
class Hunter:
    quarry: Id | None = None


@dataclass(frozen=True, slots=True)
class Guard:
    stops_on: int  # a d6 of this or less
    per_round: int
    tried: int = 0


@dataclass(frozen=True, slots=True)
class Repairer:
    """Repairs as a crew member does."""
