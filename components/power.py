"""Where a ship's power comes from and where it goes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Power:
    limit: int
    wanted: int = 1  # the setting, which outlives damage and loans
    points: int = 0  # what the system really has
    used: int = 0  # spent in this activation, and so not free to move
