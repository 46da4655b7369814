"""A rulebook's numbers. They are loaded from `data/` and saved with each battle."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TableNumbers:
    asteroid_cost: int
    cover_beyond: int
    nebula_sight: int
    astern_within: int
    break_percent: int
    beacon_reach: int
    beacon_goal: int
    beacon_percent: int
    # Battles of format 1 may have been saved without these.
    gravity_well: int = 2
    saved_crew_percent: int = 25
    crate_points: int = 2
    beacon_by_force: bool = False  # or else a team must be alone there
    beacon_first_round: int = 1
    beacon_jump: int = 3
    beacon_ring: tuple[int, int] = (2, 4)
    flare_scatter: int = 2
    drift_speed: int = 2
    beacon_lead: int = 1


@dataclass(frozen=True, slots=True)
class CrossfireNumbers:
    """A battle without this has no crossfire."""

    within: int


@dataclass(frozen=True, slots=True)
class BeaconRunNumbers:
    """A battle without this has no beacon runs."""

    further: int
    least_speed: int
