"""Whose turn it is."""

from dataclasses import dataclass

from components.identity import Id


@dataclass(frozen=True, slots=True)
class Turn:
    round: int
    initiative: tuple[int, ...]  # teams, first to act first
    team: int
    active: Id | None = None


@dataclass(frozen=True, slots=True)
class Activated:
    """The ship has had its activation this round."""

    place: int  # how many ships acted before it
