"""The numbers of the admiral's search. `data/bots.toml` explains each."""

from dataclasses import dataclass
from functools import cache

from game.ai.weights import bot_table


@dataclass(frozen=True, slots=True)
class PlayoutStyle:
    focus: int
    caution: int
    pressing: int
    vital: int
    beacon: tuple[int, ...]
    beacon_pull: int
    beacon_near: int
    crate: int
    errand: int
    whim: int
    damage_spread: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SearchBudget:
    ships: int
    hexes: int
    targets: int
    heats: tuple[tuple[int, int], ...]
    rounds: int
    asides: int
    trust: int


@cache
def playout_style(rulebook: str) -> PlayoutStyle:
    return bot_table(PlayoutStyle, rulebook, "playouts")


@cache
def search_budget(rulebook: str) -> SearchBudget:
    return bot_table(SearchBudget, rulebook, "search")
