"""What each kind of drone does."""

from dataclasses import dataclass

from components.identity import Id


@dataclass(frozen=True, slots=True)
class LaserDrone:
    quarry: Id | None = None


@dataclass(frozen=True, slots=True)
class AntiMissileDrone:
    stops_on: int  # a d6 of this or less
    per_round: int
    tried: int = 0


@dataclass(frozen=True, slots=True)
class RepairDrone:
    """Repairs as a crew member does."""
