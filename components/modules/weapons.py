"""Guns that roll a d20 against Maneuver."""

from dataclasses import dataclass

from components.dice import Dice


@dataclass(frozen=True, slots=True)
class Cannon:
    """A weapon that rolls a d20 against Maneuver."""

    damage: Dice | None = None
    range_penalty: int = 0  # per AU
    reach: int | None = None
    ignores_shields: bool = False
    breach_on: int | None = None
    overload: Dice | None = None  # rounds for which a hit drops the shields
    point_defence: int | None = None  # AU within which it fires on craft with no penalty
    overpower_aims: bool = False  # extra power adds to the attack roll, not to damage
