"""What the Lab and a ship's datasheet need of each rulebook."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from components.identity import Id
from components.jumps import JumpPlot
from game.registry import PerBook
from systems.core.state import State
from systems.core.table import Table

Rows = list[tuple[str, ...]]
Fields = Mapping[type, Mapping[str, object]]


class Sweep(NamedTuple):
    """A figure of a ship, with a name for each value to try."""

    title: str
    kind: type
    field: str
    values: Mapping[str, object]
    part: Callable[[State, Id], Id] = lambda state, ship: ship  # that holds it


def counting(values: range) -> dict[str, object]:
    return {str(it): it for it in values}


@dataclass(frozen=True, kw_only=True)
class BookLab:
    controls: Callable[..., Iterable[Any]]  # its `Control`s, for a `LabSetup` and a ship
    scores: Callable[[State, Id], Rows]  # besides those of its readout
    fittings: Callable[[State, Id], Rows]
    crew_member: Callable[[State, Id, Id], tuple[str, str]]  # their post and their figures
    unspent: Fields  # what an activation uses up, as it is before
    unhurried: Fields  # what changes a ship's speed for one activation, as it is without
    speed_controls: Collection[str] = ()  # the labels of the controls that bear on its speed
    speed_chart: Callable[[State, Id], tuple[Sweep, Sweep]] | None = None  # the axis, and the lines
    after_staying: Callable[[Table, Id, bool], None] = lambda table, ship, stayed: None
    tracks: Callable[[State, Id], Sequence[tuple[str, int]]] = lambda state, ship: ()  # of boxes
    jump_plots: Callable[[State], Sequence[JumpPlot]] = lambda state: ()


BOOK_LABS = PerBook[BookLab]("lab")
