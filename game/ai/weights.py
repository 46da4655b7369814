"""The weights behind a bot's judgement."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import Field

from components.flotilla.departments import Department
from components.solar.ship import Harm
from components.void.ship import System
from game.catalog.books import book_info
from game.catalog.fields import FileModel, Text
from game.catalog.files import DATA, read_toml, validate


@dataclass(frozen=True, slots=True)
class Weights:
    """Most are in points of expected damage. `data/bots.toml` explains each."""

    caution: float
    drawing_fire: float
    foresight: float
    pressing: float
    focus: float
    sitting: float
    dash: float
    behind: float
    tunnel: float
    lapses: float
    beacon: float
    beacon_next: float
    beacon_endgame: float
    beacon_pull: float
    peril: float
    for_shots: float
    for_safety: float
    for_objective: float
    errand: float
    sharing: float
    closing: float
    searching: float
    standoff: float
    boost_cost: float
    critical: float
    torpedo: float
    drone: float
    module_damage: float
    fire: float
    breach: float
    life_support: float
    crew_dice: tuple[tuple[Department, float], ...]
    fault: float
    stranded: float
    ammunition: float
    haste: float
    advice: float
    scan: float
    mine: float
    craft: float
    prize: float
    guarding: float
    hiding: float
    objective_point: float
    life: float
    escape: float
    access: float
    durability: float
    outages: tuple[tuple[System, float], ...]
    harms: tuple[tuple[Harm, float], ...]
    commitment: float
    least_gain: float
    least_chance: float
    fights_on: bool = False
    last_move: int | None = None

    def scaled(self, factors: Mapping[str, float]) -> "Weights":
        return replace(self, **{name: getattr(self, name) * by for name, by in factors.items()})


class Temperament(FileModel):
    """A temperament, which bends the weights of any rank."""

    about: Text
    times: dict[str, float]
    sets: dict[str, float] = Field(default_factory=dict)


def priority(weights: Weights, stamina: int) -> float:
    """Damage counts for more on a ship that is nearly out. This is what concentrates fire."""
    return 1 + weights.focus / max(stamina, weights.focus / 3)


T = TypeVar("T")
_FILE = DATA / "bots.toml"


@cache
def _tables() -> dict[str, Any]:
    return read_toml(_FILE)


@cache
def temperaments() -> dict[str, Temperament]:
    return validate(dict[str, Temperament], _tables()["temperaments"], _FILE)


def mission_factors(role: str) -> Mapping[str, float]:
    factors: Mapping[str, float] = _tables()["missions"][role]
    return factors


def bot_table(kind: type[T], rulebook: str, *layers: str) -> T:
    """Each layer over the last, with what it changes under these rules."""
    content: dict[str, Any] = {}
    for layer in layers:
        content |= _tables()[layer] | book_info(rulebook).bots.get(layer, {})
    return validate(kind, content, _FILE)


@cache
def weights_for(rank: str, manner: str | None, rulebook: str) -> Weights:
    weights = bot_table(Weights, rulebook, "officer", rank)
    if manner is None:
        return weights
    sets: dict[str, Any] = temperaments()[manner].sets
    return replace(weights.scaled(temperaments()[manner].times), **sets)
