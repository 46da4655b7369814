"""Leaving the battle faster than light."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class JumpDrive:
    pass


@dataclass(frozen=True, slots=True)
class JumpPlot:
    """A jump in preparation. The two faces are those of a d6, and lower is worse."""

    name: str
    rounds: int
    hazard_on: int = 0
    fails_on: int = 0


@dataclass(frozen=True, slots=True)
class GravityWell:
    """No ship jumps from within this many AU."""

    reach: int
