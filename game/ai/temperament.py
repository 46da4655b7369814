"""The weights behind a bot's judgement."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import Field

from components.departments import Department
from components.frames import Harm
from components.starships import System
from game.catalog.fields import FileModel, Text
from game.catalog.files import DATA, read_toml, validate


@dataclass(frozen=True, slots=True)
class Temperament:
    """Most are in points of expected damage. `data/bots.toml` explains each."""

    caution: float
    foresight: float
    pressing: float
    focus: float
    menace: float
    concentration: float
    finish: float
    plan: float
    sitting: float
    dash: float
    behind: float
    tunnel: float
    lapses: float
    reply: float
    guess: float
    haste_to_act: float
    beacon: float
    beacon_pull: float
    errand: float
    closing: float
    searching: float
    standoff: float
    boost_cost: float
    torpedo: float
    drone: float
    module_damage: float
    fire: float
    breach: float
    life_support: float
    crew_dice: tuple[tuple[Department, float], ...]
    fault: float
    ammunition: float
    haste: float
    advice: float
    scan: float
    mine: float
    craft: float
    prize: float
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

    def scaled(self, factors: Mapping[str, float]) -> "Temperament":
        return replace(self, **{name: getattr(self, name) * by for name, by in factors.items()})


class Manner(FileModel):
    """A temperament, which bends the weights of any rank."""

    about: Text
    times: dict[str, float]
    sets: dict[str, float] = Field(default_factory=dict)


def priority(weights: Temperament, stamina: int) -> float:
    """Damage counts for more on a ship that is nearly out. This is what concentrates fire."""
    return 1 + weights.focus / max(stamina, weights.focus / 3)


_FILE = DATA / "bots.toml"


@cache
def _tables() -> dict[str, Any]:
    return read_toml(_FILE)


@cache
def manners() -> dict[str, Manner]:
    return validate(dict[str, Manner], _tables()["temperaments"], _FILE)


def mission_factors(role: str) -> Mapping[str, float]:
    factors: Mapping[str, float] = _tables()["missions"][role]
    return factors


@cache
def temperament(rank: str, manner: str | None, rulebook: str) -> Temperament:
    """The officer's weights and then the rank's, each with what it changes under these rules."""
    tables = _tables()
    content: dict[str, Any] = {}
    for layer in ("officer", rank):
        content |= tables[layer] | tables.get(f"{layer}-under", {}).get(rulebook, {})
    weights = validate(Temperament, content, _FILE)
    if manner is None:
        return weights
    sets: dict[str, Any] = manners()[manner].sets
    return replace(weights.scaled(manners()[manner].times), **sets)
