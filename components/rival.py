"""The captain who hunts a voyage's fleet, and is its last contract."""

from dataclasses import dataclass

from components.hexes import Hex


@dataclass(frozen=True, slots=True)
class RivalShip:
    kind: str  # one of the voyage's foes
    damage: int = 0  # to its hull


@dataclass(frozen=True, slots=True)
class Rival:
    name: str
    lair: Hex
    hex: Hex
    next: Hex
    due: int  # the hour of that step
    ships: tuple[RivalShip, ...]  # the flagship first
    refits: tuple[str, ...] = ()  # of the flagship
    takings: int = 0  # points that it has yet to spend
    raids: int = 0
    grudge: int = 0  # hexes added to the distance from which it gives chase
    resting: int = 0  # steps for which it seeks no fight
    closed: tuple[tuple[Hex, int], ...] = ()  # ports, each with the hour at which it opens
