"""Weapons, and what they have done lately."""

from dataclasses import dataclass

from components.dice import Dice
from components.identity import Id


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


@dataclass(frozen=True, slots=True)
class Launcher:
    """The weapon's shots fly across the map."""

    speed: int
    flights: int
    reload: int  # activations sat out after a launch
    loading: int = 0
    lock: Id | None = None


@dataclass(frozen=True, slots=True)
class Warhead:
    """A shot in flight."""

    weapon: Id
    target: Id
    speed: int
    flights: int


@dataclass(frozen=True, slots=True)
class Battery:
    """A weapon that rolls the Security pool."""

    damage: int
    reach: int
    ammo: int
    capacity: int
    laser: bool = False
    mining: bool = False
    piercing: bool = False
    mine: bool = False
    speed: int = 0  # of its shots, if they fly
    damaged: bool = False
    patched: bool = False  # until the battle ends


@dataclass(frozen=True, slots=True)
class Payload:
    """What a torpedo, a missile or a mine does when it goes off."""

    damage: int
    piercing: bool
    dice: int  # the successes that a shot carries, or the pool that a mine rolls


@dataclass(frozen=True, slots=True)
class Armament:
    weapons: tuple[Id, ...]


@dataclass(frozen=True, slots=True)
class Fired:
    """The weapon has been used in this activation."""
