"""The numbers of the admiral's search. `data/bots.toml` explains those that are not learned."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

from game.ai.weights import Weights, bot_table
from game.catalog.files import DATA, read_toml

ONE = 256  # shares, factors and weights are in these parts
POINT = 16  # damage and stamina are in these parts of a point

Heats = tuple[tuple[int, int], ...]  # so many plans, and the playouts of each

WIN_MODEL = "win_model.toml"
PLAYOUT_MODEL = "playout_model.toml"
TACTICS_MODEL = "tactics_model.toml"


@dataclass(frozen=True, slots=True)
class PlayoutNumbers:
    focus: int
    pressing: int
    vital: int
    whims: tuple[int, int]
    crate: int
    errand: int
    torpedoes: int
    inbound: tuple[int, int]
    spread: tuple[int, ...]
    haste: int
    evading: int
    boosting: int
    crippling: int
    least_capture: int
    kill: int


@dataclass(frozen=True, slots=True)
class SearchBudget:
    ships: int
    hexes: int
    targets: int
    good_roll: float
    heats: Heats
    later_heats: Heats
    waiting: int
    patience: int
    work: int
    least_work: int
    rounds: int
    asides: int
    trust: int
    replies: int
    confidence: int
    wariness: int
    allies: int
    surprises: float
    forgetting: float


@dataclass(frozen=True, slots=True)
class Style:
    """A way of flying. The first three multiply an officer's reasons to move."""

    shots: float
    safety: float
    objective: float
    likelihood: int  # before any move has been seen
    slack: float
    shrewd: bool = False

    def applied_to(self, weights: Weights) -> Weights:
        return weights.scaled(
            {"for_shots": self.shots, "for_safety": self.safety, "for_objective": self.objective}
        )


@cache
def playout_numbers(rulebook: str) -> PlayoutNumbers:
    return bot_table(PlayoutNumbers, rulebook, "playouts")


@cache
def search_budget(rulebook: str) -> SearchBudget:
    return bot_table(SearchBudget, rulebook, "search")


@cache
def styles(rulebook: str) -> tuple[Style, ...]:
    """The first is the officer's."""
    return tuple(bot_table(dict[str, Style], rulebook, "styles").values())


@cache
def learned(model: str, rulebook: str) -> dict[str, Any]:
    """A rulebook that has not been trained on gets what was learned from all the rest together."""
    tables = read_toml(DATA / model)
    found: dict[str, Any] = tables.get(rulebook, tables["any"])
    return found


def whole(figure: float) -> int:
    """Rounded down, though an error in the last bit does not turn a 5 into a 4."""
    return math.floor(figure + 1e-6)
