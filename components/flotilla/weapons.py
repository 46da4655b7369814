"""Weapons that roll the Security pool."""

from dataclasses import dataclass

from components.identity import Id


@dataclass(frozen=True, slots=True)
class PoolWeapon:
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
