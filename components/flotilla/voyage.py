"""Fuel, upgrades and away missions."""

from dataclasses import dataclass

from components.flotilla.departments import Skill
from components.identity import Id


@dataclass(frozen=True, slots=True)
class FuelAndFood:
    fuel: int  # hexes
    most_fuel: int
    food: int  # hexes of floating


@dataclass(frozen=True, slots=True)
class UpgradeEarned:
    """An upgrade has been earned, and has yet to be chosen."""


@dataclass(frozen=True, slots=True)
class AwayGear:
    """Extra equipment for away missions."""

    gear: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Approach:
    """One way to deal with a stage of an away mission."""

    label: str
    skill: Skill
    gear: str = ""  # the equipment that helps
    hurts: bool = False  # a failure disables someone
    patrol: bool = False  # it is a fight, crew against crew


@dataclass(frozen=True, slots=True)
class MissionStage:
    words: str
    approaches: tuple[Approach, ...]


@dataclass(frozen=True, slots=True)
class AwayMission:
    title: str
    legs: tuple[MissionStage, ...]


@dataclass(frozen=True, slots=True)
class AwayParty:
    mission: AwayMission
    party: tuple[Id, ...]
    gear: tuple[str, ...] = ()
    results: tuple[bool, ...] | None = None  # None until the party has gone down
