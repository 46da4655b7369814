"""Who an entity is and whom it belongs to."""

from dataclasses import dataclass
from typing import TypeAlias

# Ids are words ("kestrel/blaster-1") rather than serial numbers, so they betray no count.
Id: TypeAlias = str

# The entity that holds what belongs to the whole battle: the map, the turn, the score.
BATTLE: Id = "battle"


@dataclass(frozen=True, slots=True)
class Name:
    text: str


@dataclass(frozen=True, slots=True)
class Ship:
    """A line of a fleet list."""

    hull_class: str
    silhouette: str
    cost: int


@dataclass(frozen=True, slots=True)
class Craft:
    """Something small on the map. Unless it has a hull, any damage destroys it."""

    silhouette: str
    owner: Id


@dataclass(frozen=True, slots=True)
class Allegiance:
    side: int
    team: int


@dataclass(frozen=True, slots=True)
class Aboard:
    """Carried inside a ship, and hidden with it."""

    ship: Id


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    team: int


@dataclass(frozen=True, slots=True)
class BattleInfo:
    """What is being fought, and by whom."""

    title: str
    rulebook: str
    sides: tuple[Side, ...]
    scenario: str = ""  # its id, if it is played just as it is written

    @property
    def teams(self) -> tuple[int, ...]:
        return tuple(sorted({side.team for side in self.sides}))

    def team_name(self, team: int) -> str:
        return " and ".join(side.name for side in self.sides if side.team == team)


@dataclass(frozen=True, slots=True)
class Secret:
    """Known to one team alone."""

    team: int
