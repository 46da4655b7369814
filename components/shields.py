"""Two kinds of shield."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ShieldPool:
    """Soaks up damage until it is spent."""

    points: int
    maximum: int
    braced: int = 0  # extra damage stopped before the ship's next activation
    off: bool = False
