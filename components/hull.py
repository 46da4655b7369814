"""How hard a ship is to hit and to beat."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Hull:
    points: int
    maximum: int
