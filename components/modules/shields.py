"""Shields that cut every hit."""

from dataclasses import dataclass

from components.map import Arc


@dataclass(frozen=True, slots=True)
class Deflector:
    """Cuts every hit by a fixed amount."""

    strength: int
    arc: Arc | None = None
    down_for: int = 0  # rounds
    turned: bool = False  # directed or spread in this activation
    lowered: bool = False  # by its own ship, until that ship's next activation
