"""What the Lab and a ship's datasheet need of each rulebook."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from components.identity import Id
from game.registry import PerBook
from systems.core.state import State

Rows = list[tuple[str, ...]]
Fields = Mapping[type, Mapping[str, object]]


@dataclass(frozen=True, kw_only=True)
class BookLab:
    controls: Callable[..., Iterable[Any]]  # its `Control`s, for a `LabSetup` and a ship
    scores: Callable[[State, Id], Rows]  # besides those of its readout
    fittings: Callable[[State, Id], Rows]
    crew_member: Callable[[State, Id, Id], tuple[str, str]]  # their post and their figures
    unspent: Fields  # what an activation uses up, as it is before
    unhurried: Fields  # what changes a ship's speed for one activation, as it is without


BOOK_LABS = PerBook[BookLab]("lab")
