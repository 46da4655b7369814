"""Two kinds of shield."""

from dataclasses import dataclass

from components.space import Arc


@dataclass(frozen=True, slots=True)
class Deflector:
    """Cuts every hit by a fixed amount."""

    strength: int
    arc: Arc | None = None
    down_for: int = 0  # rounds
    turned: bool = False  # directed or spread in this activation
    lowered: bool = False  # by its own ship, until that ship's next activation


@dataclass(frozen=True, slots=True)
class ShieldPool:
    """Soaks up damage until it is spent."""

    points: int
    maximum: int
    braced: int = 0  # extra damage stopped before the ship's next activation
    off: bool = False
