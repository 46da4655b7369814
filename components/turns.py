"""Whose turn it is."""

from dataclasses import dataclass

from components.hexes import Hex
from components.identity import Id


@dataclass(frozen=True, slots=True)
class Turn:
    round: int
    initiative: tuple[int, ...]  # teams, first to act first
    team: int
    active: Id | None = None


@dataclass(frozen=True, slots=True)
class OrdersGiven:
    """The active ship has been given an order."""

    orders: int = 1


@dataclass(frozen=True, slots=True)
class Activated:
    """The ship has had its activation this round."""

    place: int  # how many ships acted before it


@dataclass(frozen=True, slots=True)
class Evacuating:
    """The ship is lost, but those aboard still have an activation."""


@dataclass(frozen=True, slots=True)
class AwaitingAnswer:
    """Play waits for the ship's owner to answer, whoever's turn it is."""

    question: str


@dataclass(frozen=True, slots=True)
class Deploying:
    """The ship has yet to be placed. No round is played while any ship has this."""

    zone: frozenset[Hex]
