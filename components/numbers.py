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
