"""What a team has come to do, besides breaking the enemy."""

from dataclasses import dataclass

from components.hexes import Hex
from components.identity import Id
from components.labels import Labelled
from components.map import Position


class Goal(Labelled):
    DESTROY = "destroy"
    CAPTURE = "capture"
    ESCORT = "escort"
    BLOCKADE = "blockade"
    SALVAGE = "salvage"
    SURVIVE = "survive"


@dataclass(frozen=True, slots=True)
class Mission:
    team: int
    aim: Goal
    ships: tuple[Id, ...] = ()  # those to destroy, capture or get through
    number: int = 0  # of those ships, or of crates
    goal: Hex | None = None  # a blockade with none is run by jumping
    reach: int = 0


@dataclass(frozen=True, slots=True)
class Missions:
    all: tuple[Mission, ...]


@dataclass(frozen=True, slots=True)
class GotThrough:
    """The ship has left the map as its mission asked, so it is no loss to its team."""


@dataclass(frozen=True, slots=True)
class Reinforcement:
    """The ship joins the battle as this round begins."""

    round: int
    position: Position
    ambush: bool = False  # the enemy is not told where or when


@dataclass(frozen=True, slots=True)
class Stations:
    """Places to dock at or to fight over. They block nothing."""

    hexes: tuple[Hex, ...]
